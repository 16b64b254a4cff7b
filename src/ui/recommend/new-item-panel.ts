import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { capitalize } from '../../core/text.ts';
import type { NewItem } from '../../recommend/lists/new-item.ts';
import { PageElement } from '../parts/element.ts';
import { answer, listRow } from '../parts/lists.ts';
import { results } from '../session.ts';
import { figure, ranksOnly, similarList } from './lists.ts';
import { type Run, wordsOf } from './run.ts';

/** Describe an item that no one has yet, and see what it resembles and who would like it. */
@customElement('f-new-item-panel')
export class NewItemPanel extends PageElement {
  @property({ attribute: false }) run!: Run;
  @state() private description = '';

  private readonly placed = new Task(this, {
    args: () => [this.description, this.run] as const,
    task: ([description]) => (description ? results.ratings.newItem(description) : undefined),
  });

  private submit(event: SubmitEvent): void {
    event.preventDefault();
    this.description = String(new FormData(event.target as HTMLFormElement).get('description')).trim();
  }

  private renderItem({ understood, average, resembles, users }: NewItem) {
    const isRanked = ranksOnly(this.run);
    return html` <p role="status">
        ${average === undefined ? nothing : html`<b>Its expected average rating is ${average.toFixed(1)}.</b>`}
        <span class="muted"
          >Understood as: ${understood.map(({ column, terms }) => `${terms.join(', ')} (${column})`).join('; ')}.</span
        >
      </p>
      <div class="columns">
        <section>
          <header class="heading">
            <h3>It resembles</h3>
            <small>Shared words and attributes</small>
          </header>
          ${similarList(resembles, this.run, 'Items that it resembles')}
        </section>
        <section>
          <header class="heading">
            <h3>Who would like it most</h3>
            <small>${isRanked ? 'Match' : 'Predicted rating'}</small>
          </header>
          ${
            users.length > 0
              ? html`<ol class="list ranked" aria-label="Users who would like it">
                  ${users.map(({ id, score }) => listRow(`${capitalize(wordsOf(this.run).user)} ${id}`, '', figure(score.toFixed(isRanked ? 2 : 1))))}
                </ol>`
              : html`<p class="empty">
                  This model learns no tastes, so it cannot tell. Choose Implicit ALS under Advanced.
                </p>`
          }
        </section>
      </div>`;
  }

  override render() {
    const { hasContent, filters } = this.run.offers!;
    if (!hasContent)
      return html`<p class="empty">
        A new item is placed by what it shares with others. Add a file with the items' titles, descriptions or
        attributes.
      </p>`;
    const example = filters
      .filter(({ isNumber, values }) => !isNumber && values[0]!.length < 30)
      .slice(0, 3)
      .map(({ values }) => values[0])
      .join(', ');
    return html`<div class="stack">
      <form class="row ends" @submit=${this.submit}>
        <label class="field grow">
          <span
            >Describe ${wordsOf(this.run).anItem} that no one has
            ${ranksOnly(this.run) ? wordsOf(this.run).chosen : 'rated'} yet</span
          >
          <input
            type="text"
            name="description"
            required
            placeholder="Its title, and what it is${example && `, such as ${example}`}"
          />
        </label>
        <button class="button primary">Place it</button>
      </form>
      ${this.description ? answer(this.placed, (item) => this.renderItem(item!)) : nothing}
    </div>`;
  }
}
