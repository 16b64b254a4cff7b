import { Task } from '@lit/task';
import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { formatTime, plural } from '../../core/text.ts';
import type { PostFilter } from '../../posts/query.ts';
import type { PostRow } from '../../posts/rows.ts';
import { PageElement } from '../parts/element.ts';
import { answer, pager, swatch } from '../parts/lists.ts';
import { results } from '../session.ts';
import type { Browse } from './state.ts';

const PAGE_LENGTH = 20;
const LONGEST_SHOWN = 2000;

/** The posts that pass the filter, a page at a time. A label can be corrected in place. Emits `correct` and `retrain`. */
@customElement('f-post-table')
export class PostTable extends PageElement {
  @property({ attribute: false }) state!: Browse;
  @property({ attribute: false }) filter!: PostFilter;
  @property({ attribute: false }) edits = 0;
  @state() private page = 0;

  private readonly rows = new Task(this, {
    args: () => [this.filter, this.page, this.edits] as const,
    task: async ([filter, page]) => ({ page, ...(await results.posts.page(filter, page * PAGE_LENGTH, PAGE_LENGTH)) }),
  });

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('filter')) this.page = 0;
  }

  private async correct(post: number, { target }: Event): Promise<void> {
    const { value } = target as HTMLSelectElement;
    await this.state.correct(post, value === '' ? undefined : Number(value));
    this.emit('correct', undefined);
  }

  private renderSentiment({ post, mood, label, verdict, because }: PostRow & { because: string[] }) {
    const { moods, posts } = this.state;
    const judged = posts.classes.find((category) => category.label === verdict)?.name;
    const basis = label === undefined ? '' : judged ? `Labelled. Judged ${judged}` : 'Labelled';
    return html`<div class="verdict-cell">
        ${swatch(moods[mood ?? moods.length - 1]!.color)}
        <select aria-label="Label of post ${post + 1}" @change=${(event: Event) => this.correct(post, event)}>
          <option value="" .selected=${live(label === undefined)}>
            ${label === undefined ? (judged ? `${judged}?` : 'not scored') : 'no label'}
          </option>
          ${posts.classes.map(({ name }, at) => html`<option value=${at} .selected=${live(label !== undefined && mood === at)}>${name}</option>`)}
        </select>
      </div>
      <small>${basis}${because.length > 0 ? `${basis ? ', from' : 'From'}: ${because.join(', ')}` : ''}</small>`;
  }

  private renderRow(row: PostRow & { because: string[] }) {
    const { state } = this;
    const { post, text, author, time, group, grade } = row;
    return html`<tr>
      <td>
        <p dir="auto">${text.slice(0, LONGEST_SHOWN)}</p>
        <small class="about">
          ${author && html`<button class="link" @click=${() => state.openAuthor(author)}>${author}</button>`}
          ${time && html`<span>${formatTime(Date.parse(time) / 1000, true)}</span>`}
          ${group && html`<button class="link" @click=${() => state.show({ group })}>Group ${group}</button>`}
          ${grade === undefined ? nothing : html`<span>Grade ${grade.toFixed(1)} of 4</span>`}
          <button class="link" @click=${() => state.show({ like: post })}>More like this</button>
        </small>
      </td>
      <td>${this.renderSentiment(row)}</td>
    </tr>`;
  }

  override render() {
    const { state, filter } = this;
    const unlearnt = this.rows.value?.unlearnt ?? 0;
    const search = ({ target }: Event) =>
      state.set({ filter: { ...filter, search: (target as HTMLInputElement).value || undefined } });
    return html`<div class="stack">
      <div class="row">
        <input
          class="grow"
          type="text"
          aria-label="Search the posts"
          placeholder="Search the posts"
          .value=${live(filter.search ?? '')}
          @input=${search}
        />
        ${unlearnt > 0 ? html`<button class="button primary" @click=${() => this.emit('retrain', undefined)}>Train again with ${plural(unlearnt, 'correction')}</button>` : nothing}
      </div>
      <small
        >A question mark shows a verdict on a post that has no label. Choose from its menu to confirm or correct
        it.</small
      >
      ${answer(this.rows, ({ page, total, rows }) =>
        total === 0
          ? html`<p class="empty">No post passes the filter.</p>`
          : html`<table class="posts">
                <thead>
                  <tr>
                    <th scope="col">Post</th>
                    <th scope="col">Sentiment</th>
                  </tr>
                </thead>
                <tbody>
                  ${rows.map((row) => this.renderRow(row))}
                </tbody>
              </table>
              ${pager({ page, total, length: PAGE_LENGTH }, (next) => (this.page = next))}`,
      )}
    </div>`;
  }
}
