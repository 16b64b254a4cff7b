import { Task } from '@lit/task';
import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { NetworkOverview } from '../../jobs/network/results.ts';
import type { NodeRow, Sorting, View } from '../../network/explorer.ts';
import { PageElement } from '../parts/element.ts';
import { answer, pager, swatch } from '../parts/lists.ts';
import { results } from '../session.ts';
import { nameOf, scoreOf } from './names.ts';

const PAGE_LENGTH = 15;
const MOST_ATTRIBUTES = 30;

interface Column {
  by: Sorting['by'];
  title: string;
  about?: string;
  isScore?: boolean;
  cell(row: NodeRow): unknown;
}

/** The nodes that pass the filter, a page at a time. It turns to the selected node, and emits `pick` with a clicked one. */
@customElement('f-node-table')
export class NodeTable extends PageElement {
  @property({ attribute: false }) network!: NetworkOverview;
  @property({ attribute: false }) view!: View;
  @property({ attribute: false }) selected?: number;
  /** The score to sort by until the user picks a column. */
  @property() leading = '';
  @state() private sorting!: Sorting;
  @state() private wanted: { page: number; node?: number } = { page: 0 };

  private readonly page = new Task(this, {
    args: () => [this.view, this.sorting, this.wanted, this.network] as const,
    task: ([view, sorting, wanted]) => results.network.page(view, sorting, { ...wanted, length: PAGE_LENGTH }),
  });

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('leading') || changed.has('network')) this.sorting = { by: this.leading, descending: true };
    if (changed.has('view')) this.wanted = { page: 0, node: this.selected };
    else if (changed.has('selected')) this.wanted = { page: this.page.value?.page ?? 0, node: this.selected };
  }

  private get columns(): Column[] {
    const { rankings, attributes } = this.network;
    const scores = rankings
      .filter(({ top }) => top.length > 0)
      .sort((a, b) => +(b.id === this.leading) - +(a.id === this.leading));
    return [
      ...scores.map(({ id, label, about }) => ({
        by: id,
        title: label,
        about,
        isScore: true,
        cell: (row: NodeRow) => scoreOf(row, id),
      })),
      { by: 'community', title: 'Community', cell: ({ community }) => community },
      ...attributes
        .slice(0, MOST_ATTRIBUTES)
        .map((title, by) => ({ by, title, cell: (row: NodeRow) => row.attributes[by]?.slice(0, 200) })),
    ];
  }

  private heading({ by, title, about, isScore = false }: Omit<Column, 'cell'>) {
    const descending = this.sorting.by === by ? this.sorting.descending : undefined;
    const sort = () => {
      this.sorting = { by, descending: descending === undefined ? isScore : !descending };
      this.wanted = { page: 0 };
    };
    return html`<th
      scope="col"
      class=${isScore ? 'number' : ''}
      aria-sort=${descending === undefined ? nothing : descending ? 'descending' : 'ascending'}
    >
      <button class="link plain" title=${about ?? nothing} @click=${sort}>${title}</button>
    </th>`;
  }

  private renderRow(row: NodeRow, columns: Column[]) {
    const isSelected = row.node === this.selected;
    return html`<tr
      class=${isSelected ? 'selected' : ''}
      @click=${() => this.emit('pick', isSelected ? undefined : row.node)}
    >
      <th scope="row">
        ${swatch(row.color)}<button class="link plain" aria-pressed=${isSelected}>${nameOf(row)}</button>
      </th>
      ${columns.map(({ cell, isScore }) => html`<td class=${isScore ? 'number' : ''}>${cell(row)}</td>`)}
    </tr>`;
  }

  override render() {
    const { columns } = this;
    return answer(this.page, ({ page, total, rows }) => {
      if (total === 0) return html`<p class="empty">No node passes the filter.</p>`;
      return html`<div class="stack">
        <div class="scroller" tabindex="0" role="group" aria-label="Nodes">
          <table class="preview nodes">
            <thead>
              <tr>
                ${this.heading({ by: 'name', title: 'Node' })} ${columns.map((column) => this.heading(column))}
              </tr>
            </thead>
            <tbody>
              ${rows.map((row) => this.renderRow(row, columns))}
            </tbody>
          </table>
        </div>
        ${pager({ page, total, length: PAGE_LENGTH }, (next) => (this.wanted = { page: next }))}
      </div>`;
    });
  }
}
