import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { formatScore, plural } from '../../core/text.ts';
import type { PostsResults } from '../../jobs/posts/results.ts';
import type { AuthorRow } from '../../posts/authors/authors.ts';
import { answer, listRow } from '../parts/lists.ts';
import { table } from '../parts/table.ts';
import { results } from '../session.ts';
import { moodBar } from './mood-bar.ts';
import { NO_POSTS } from './overview.ts';
import { moodsIn, read, type Scene } from './scene.ts';
import { SceneElement } from './scene-element.ts';
import '../parts/search.ts';

const record = ({ posts, mentions }: AuthorRow) => `${plural(posts, 'post')}, mentioned in ${plural(mentions, 'post')}`;

const nameButton = ({ workspace }: Scene, author: string) =>
  html`<button class="link plain" @click=${() => workspace?.choose({ author }, { amends: true })}>${author}</button>`;

export function authorsTable(scene: Scene, rows: AuthorRow[]) {
  return table<AuthorRow>(scene.run, {
    name: 'influential-accounts',
    title: `${rows[0]!.id} is the most influential account`,
    label: 'Most influential',
    method:
      'Influence is PageRank in the mention network of all the posts, scaled so that the average is 1. It comes from being mentioned or answered, most of all by the influential.',
    columns: [
      { name: 'Account', value: ({ id }) => id, show: ({ id }) => nameButton(scene, id) },
      { name: 'Posts', value: ({ posts }) => posts },
      { name: 'Mentions', value: ({ mentions }) => mentions },
      { name: 'Influence', value: ({ influence }) => influence!, show: ({ influence }) => formatScore(influence!) },
    ],
    rows,
  });
}

/** The influential accounts, and one author beside those most like them. */
@customElement('f-author-panel')
export class AuthorPanel extends SceneElement {
  private readonly accounts = new Task(this, {
    args: () => [this.scene.overview, this.scene.run.project.choices.author] as const,
    task: async ([, author]) => {
      const leaders = await results.posts.accounts(this.selection);
      const name = author ?? leaders[0]?.id;
      return { leaders, chosen: name === undefined ? undefined : await results.posts.author(name, 10, this.selection) };
    },
  });

  private readonly findAuthors = async (query: string) =>
    (await results.posts.accounts(this.selection, query, 8)).map((row) => ({
      value: row.id,
      label: row.id,
      detail: record(row),
    }));

  private renderAuthor(found: Awaited<ReturnType<PostsResults['author']>>) {
    const { scene } = this;
    const { id, posts, mention, moods, words, similar, influence } = found;
    const alike = (other: (typeof similar)[number]) =>
      listRow(
        nameButton(scene, other.id),
        `Both use: ${other.words.join(', ')}`,
        html`<span class="figure quiet">${other.similarity.toFixed(2)}</span>`,
      );
    return html`<header>
        <h3>${id}</h3>
        <small>${record(found)}. Influence ${formatScore(influence!)}.</small>
      </header>
      ${
        posts > 0
          ? html`${moodBar(moodsIn(scene), moods)}
              <p>${words.length > 0 ? `Writes about ${words.join(', ')}.` : nothing}</p>`
          : html`<p class="muted">This account wrote none of these posts.</p>`
      }
      <div class="row">
        ${posts > 0 ? html`<button class="button" @click=${() => read(scene, { author: id })}>Read their posts</button>` : nothing}
        ${mention ? html`<button class="button" @click=${() => read(scene, { mention })}>Read the mentions</button>` : nothing}
      </div>
      ${
        similar.length > 0
          ? html`<div>
              <header class="heading">
                <h3>Similar authors</h3>
                <small>Similarity, 0 to 1</small>
              </header>
              <ol class="list ranked" aria-label="Similar authors">
                ${similar.map(alike)}
              </ol>
            </div>`
          : nothing
      }`;
  }

  override render() {
    const { scene } = this;
    const pick = ({ detail: author }: CustomEvent<string>) => scene.workspace.choose({ author }, { amends: true });
    return html`<f-search label="Find an author" .find=${this.findAuthors} @pick=${pick}></f-search> ${answer(
        this.accounts,
        ({ leaders, chosen }) =>
          leaders.length === 0
            ? NO_POSTS
            : html`<div class="tiles level">
                ${authorsTable(scene, leaders)}
                <section class="card stack">${this.renderAuthor(chosen!)}</section>
              </div>`,
      )}`;
  }
}
