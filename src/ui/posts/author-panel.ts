import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { formatScore, plural } from '../../core/text.ts';
import { type PostsOverview, PostsResults } from '../../jobs/posts/results.ts';
import type { AuthorRow } from '../../posts/authors/authors.ts';
import { PageElement } from '../parts/element.ts';
import { answer, listRow } from '../parts/lists.ts';
import { results } from '../session.ts';
import { moodBar } from './charts.ts';
import type { Browse } from './state.ts';
import '../parts/search.ts';

const record = ({ posts, mentions }: AuthorRow) => `${plural(posts, 'post')}, mentioned in ${plural(mentions, 'post')}`;

/** The influential accounts, and one author beside those most like them. Emits `network` to open the mentions. */
@customElement('f-author-panel')
export class AuthorPanel extends PageElement {
  @property({ attribute: false }) state!: Browse;
  @property({ attribute: false }) posts!: PostsOverview;
  @property() author?: string;

  private readonly detail = new Task(this, {
    args: () => [this.author, this.posts] as const,
    task: ([author, { influential }]) =>
      results.posts.author(author ?? (influential!.find(({ posts }) => posts > 1) ?? influential![0]!).id),
  });

  private readonly findAuthors = async (query: string) =>
    (await results.posts.searchAuthors(query)).map((row) => ({ value: row.id, label: row.id, detail: record(row) }));

  private nameButton(id: string) {
    return html`<button class="link plain" @click=${() => this.state.openAuthor(id)}>${id}</button>`;
  }

  private renderAuthor(found: ReturnType<PostsResults['author']>) {
    const { state } = this;
    const { id, posts, mentions, moods, words, similar, influence } = found;
    return html`<header>
        <h3>${id}</h3>
        <small>${record(found)}. Influence ${formatScore(influence!)}.</small>
      </header>
      ${
        posts > 0
          ? html`${moodBar(state, moods)}
              <p>${words.length > 0 ? `Writes about ${words.join(', ')}.` : nothing}</p>`
          : html`<p class="muted">This account wrote none of the posts, so it is like no one.</p>`
      }
      <div class="row">
        ${posts > 0 ? html`<button class="button" @click=${() => state.show({ author: id })}>Read their posts</button>` : nothing}
        ${mentions > 0 ? html`<button class="button" @click=${() => state.show({ word: `@${id.replace(/^@/, '').toLowerCase()}` })}>Read the mentions</button>` : nothing}
      </div>
      ${
        similar.length > 0
          ? html`<div>
              <header class="heading">
                <h3>Similar authors</h3>
                <small>Similarity, 0 to 1</small>
              </header>
              <ol class="list ranked" aria-label="Similar authors">
                ${similar.map((other) => listRow(this.nameButton(other.id), `Both use: ${other.words.join(', ')}`, html`<span class="figure quiet">${other.similarity.toFixed(2)}</span>`))}
              </ol>
            </div>`
          : nothing
      }`;
  }

  override render() {
    const { influential, mentions } = this.posts;
    return html`
      <f-search
        label="Find an author"
        .find=${this.findAuthors}
        @pick=${({ detail }: CustomEvent<string>) => this.state.openAuthor(detail)}
      ></f-search>
      <div class="columns">
        <section>
          <header class="heading">
            <h3>Most influential</h3>
            <small>1 is the average</small>
          </header>
          <ol class="list ranked" aria-label="Most influential">
            ${influential!.map((row) => listRow(this.nameButton(row.id), record(row), html`<span class="figure">${formatScore(row.influence!)}</span>`))}
          </ol>
          <p class="footnote">
            Influence comes from being mentioned or answered, most of all by the influential, and a little from posts
            that others echo.${mentions === 0 ? ' No post here mentions anyone.' : ''}
          </p>
        </section>
        <section class="stack">${answer(this.detail, (found) => this.renderAuthor(found))}</section>
      </div>
    `;
  }
}
