import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { NewItem } from '../../recommend/lists/new-item.ts';
import { answer } from '../parts/lists.ts';
import { results } from '../session.ts';
import { ListPanel } from './list-panel.ts';
import { describeLists, prospectList, ranksOnly, similarList } from './lists.ts';
import { wordsOf } from './run.ts';

/** Describe an item that no one has yet, and see what it resembles and who would like it. */
@customElement('f-new-item-panel')
export class NewItemPanel extends ListPanel {
  @state() private description = '';

  private readonly placed = new Task(this, {
    args: () => [this.description, ...this.shown] as const,
    task: ([description, lists, selection]) =>
      description ? results.ratings.newItem(description, { lists, selection }) : undefined,
  });

  private submit(event: SubmitEvent): void {
    event.preventDefault();
    this.description = String(new FormData(event.target as HTMLFormElement).get('description')).trim();
  }

  private renderItem({ understood, average, resembles, users }: NewItem) {
    const { run } = this;
    const alike = similarList(run, {
      name: 'resembles',
      title: 'It resembles',
      method: `By shared words and attributes. ${describeLists(run)}`,
      label: 'Items that it resembles',
      rows: resembles,
      empty: 'The filters leave nothing.',
    });
    const people = prospectList(run, {
      name: 'who-would-like-it',
      title: 'Who would like it most',
      label: 'Users who would like it',
      rows: users,
      empty: 'No one passes the filter, or this model learns no tastes. Implicit ALS, under Advanced, does.',
    });
    return html` <p role="status">
        ${average === undefined ? nothing : html`<b>Its expected average rating is ${average.toFixed(1)}.</b>`}
        <span class="muted"
          >Understood as: ${understood.map(({ column, terms }) => `${terms.join(', ')} (${column})`).join('; ')}.</span
        >
      </p>
      <div class="tiles">${alike} ${run.inspection!.anonymous ? nothing : people}</div>`;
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
      <form class="card row ends" @submit=${this.submit}>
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
