import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { formatCount, plural, quote } from '../../../core/text.ts';
import type { PostsResults } from '../../../jobs/posts/results.ts';
import type { ContextOrder } from '../../../posts/topics/contexts.ts';
import { exhibit, type Export } from '../../parts/exhibit.ts';
import { answer, pager, swatch } from '../../parts/lists.ts';
import { results } from '../../session.ts';
import { moodBar } from '../mood-bar.ts';
import { SceneElement } from '../scene-element.ts';
import { legendFor, moodsIn, type Scene, VIEW } from '../scene.ts';
import { edit } from './editing.ts';

type Found = Awaited<ReturnType<PostsResults['exploring']['contexts']>>;

export const WORDS = 'Words';
const PAGE_LENGTH = 20;
const SHOWN_FORMS = 8;
const ORDERS: [ContextOrder, string][] = [
  ['file', 'As in the file'],
  ['before', 'By the word before'],
  ['after', 'By the word after'],
];

export function showWord({ workspace }: Required<Scene>, word: string): void {
  workspace.choose({ word }, { amends: true });
  workspace.turnTo(WORDS);
}

/** Any word or phrase, with what stands on either side of each use. */
@customElement('f-words')
export class WordsView extends SceneElement {
  @state() private order: ContextOrder = 'file';
  @state() private page = 0;
  /** What the list was last of. Another list starts at its first page. */
  private listed?: string;

  private readonly found = new Task(this, {
    args: () => [this.word, this.order, this.page, this.scene.overview] as const,
    task: async ([word, order, page]) => ({
      page,
      ...(await results.posts.exploring.contexts(word, this.selection, {
        order,
        first: page * PAGE_LENGTH,
        length: PAGE_LENGTH,
      })),
    }),
  });

  private get word(): string {
    return this.scene.run.project.choices.word ?? this.scene.overview.words[0]?.word ?? '';
  }

  override willUpdate(): void {
    const listed = JSON.stringify([this.word, this.order, this.selection.conditions]);
    if (listed !== this.listed) this.page = 0;
    this.listed = listed;
  }

  private openPost(post: number): void {
    this.scene.workspace.choose({ likePost: post });
    this.scene.workspace.turnTo(VIEW.posts);
  }

  private renderCompany({ word, forms, moods, companions }: Found) {
    const { scene } = this;
    const chip = (own: Found['companions'][number]) =>
      html`<li>
        <button dir="auto" @click=${() => showWord(scene, own.word)}>
          ${own.word} <small>${formatCount(own.posts)}</small>
        </button>
      </li>`;
    return html`<div class="tiles">
      <section class="card stack">
        <h3>The posts that have it</h3>
        ${moodBar(moodsIn(scene), moods)}
        <p class="legend">
          ${legendFor(scene, moods).map(({ label, color }) => html`<span>${swatch(color)}${label}</span>`)}
        </p>
        <div class="row">
          <small class="grow" dir="auto">Written as ${forms.slice(0, SHOWN_FORMS).join(', ')}</small>
          <button class="button small" @click=${() => edit(scene, { kind: 'ignore', words: [word] })}>
            Ignore in topics
          </button>
        </div>
      </section>
      <section class="card stack">
        <h3>Words that go with it</h3>
        <ul class="word-chips" aria-label="Words that go with it">
          ${companions.map(chip)}
        </ul>
      </section>
    </div>`;
  }

  private renderContexts({ word, uses, posts, contexts, page }: Found & { page: number }) {
    const { run } = this.scene;
    const line = ({ post, before, word: form, after }: Found['contexts'][number]) =>
      html`<li dir="auto">
        <span><span>${before}</span></span>
        <button class="link" title="Read this post" @click=${() => this.openPost(post)}>${form}</button>
        <span>${after}</span>
      </li>`;
    const order = ([value, label]: (typeof ORDERS)[number]) =>
      html`<button aria-pressed=${this.order === value} @click=${() => (this.order = value)}>${label}</button>`;
    const content = html`<div class="switch">${ORDERS.map(order)}</div>
      <ol class="contexts" aria-label="Contexts">
        ${contexts.map(line)}
      </ol>
      ${pager({ page, total: uses, length: PAGE_LENGTH }, (next) => (this.page = next))}`;
    const exports: Export[] = [
      ['CSV', 'csv', () => results.posts.exploring.contextsFile(word, run.project.choices, this.order, 'csv')],
      ['Excel', 'xlsx', () => results.posts.exploring.contextsFile(word, run.project.choices, this.order, 'xlsx')],
    ];
    const caption = {
      name: 'contexts',
      title: `${quote(word)} has ${plural(uses, 'use')} in ${plural(posts, 'post')}`,
      method: 'A single word is found in all the forms that share its stem.',
    };
    return exhibit(run, caption, content, exports);
  }

  override render() {
    const type = ({ target }: Event) =>
      this.scene.workspace.choose({ word: (target as HTMLInputElement).value }, { amends: true });
    const view = (found: Found & { page: number }) =>
      found.uses > 0
        ? html`${this.renderCompany(found)} ${this.renderContexts(found)}`
        : html`${found.word.trim() ? html`<p class="empty card">None of these posts has ${quote(found.word)}.</p>` : nothing}`;
    return html`<input
        type="text"
        dir="auto"
        aria-label="Word or phrase"
        placeholder="Type a word or phrase"
        .value=${this.word}
        @input=${type}
      />
      ${answer(this.found, view)}`;
  }
}
