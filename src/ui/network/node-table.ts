import { Task } from '@lit/task';
import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { plural } from '../../core/text.ts';
import { shorten } from '../../draw/labels.ts';
import type { Shown } from '../../jobs/network/results.ts';
import type { NodeRow, Sorting } from '../../network/explorer.ts';
import { scoreTitle } from '../../network/measures/measure.ts';
import { PageElement } from '../parts/element.ts';
import { answer, pager, swatch } from '../parts/lists.ts';
import { type Column, table } from '../parts/table.ts';
import { results } from '../session.ts';
import { answered, nameOf, NO_NODES, nodeButton, scoreOf } from './names.ts';
import { type Explore, PICTURE } from './state.ts';

const PAGE_LENGTH = 15;
const MOST_ATTRIBUTES = 30;
const LONGEST_CELL = 60;

type SortedColumn = Column<NodeRow> & { by: Sorting['by']; about?: string };

/** The nodes that pass the filter, a page at a time. It turns to the selected node, and a name opens the picture. */
@customElement('f-node-table')
export class NodeTable extends PageElement {
  @property({ attribute: false }) explore!: Explore;
  @property({ attribute: false }) shown!: Shown;
  @property({ attribute: false }) selected?: string;
  /** Until the user picks a column, it is the score that sizes the nodes. */
  @state() private sorting!: Sorting;
  @state() private wanted: { page: number; id?: string } = { page: 0 };
  private leading?: string;

  private readonly page = new Task(this, {
    args: () => [this.shown, this.sorting, this.wanted] as const,
    task: ([shown, sorting, wanted]) => results.network.page(shown, sorting, { ...wanted, length: PAGE_LENGTH }),
  });

  override willUpdate(changed: PropertyValues<this>): void {
    const leading = this.shown.view?.size ?? this.explore.run.network!.lead!.measure;
    if (leading !== this.leading) this.sorting = { by: (this.leading = leading), descending: true };
    if (changed.has('shown') || changed.has('selected')) this.wanted = { page: 0, id: this.selected };
  }

  private get columns(): SortedColumn[] {
    const { explore } = this;
    const { rankings, attributes } = explore.run.network!;
    function open({ id }: NodeRow): void {
      explore.select(id);
      explore.workspace.turnTo(PICTURE);
    }
    const scores = answered(rankings).sort((a, b) => +(b.id === this.leading) - +(a.id === this.leading));
    return [
      { by: 'name', name: 'Node', value: nameOf, show: (row) => [swatch(row.color), nodeButton(row, () => open(row))] },
      { by: 'community', name: 'Community', value: ({ community }) => community },
      ...scores.map((score): SortedColumn => ({
        by: score.id,
        name: scoreTitle(score),
        about: score.about,
        value: (row) => row.scores[score.id] ?? '',
        show: (row) => scoreOf(row, score),
      })),
      ...attributes.slice(0, MOST_ATTRIBUTES).map((name, by): SortedColumn => ({
        by,
        name,
        value: (row) => shorten(row.attributes[by] ?? '', LONGEST_CELL),
      })),
    ];
  }

  /** A score is sorted from its highest first. */
  private withSorting({ by, about, ...column }: SortedColumn): Column<NodeRow> {
    const descending = this.sorting.by === by ? this.sorting.descending : undefined;
    const sort = () => {
      this.sorting = { by, descending: descending === undefined ? !!about : !descending };
      this.wanted = { page: 0 };
    };
    return {
      ...column,
      heading: html`<button class="link plain" title=${about ?? nothing} @click=${sort}>${column.name}</button>`,
      sorted: descending === undefined ? undefined : descending ? 'descending' : 'ascending',
    };
  }

  override render() {
    const { columns, shown, sorting } = this;
    return answer(this.page, ({ page, total, rows }) => {
      if (total === 0) return NO_NODES;
      return table(this.explore.run, {
        name: 'nodes',
        title: `${plural(total, 'node')}, by ${columns.find(({ by }) => by === sorting.by)?.name ?? 'score'}`,
        method: 'A node gains from the links that point at it, and a weight is a strength.',
        label: 'Nodes',
        rows,
        columns: columns.map((column) => this.withSorting(column)),
        isMarked: ({ id }) => id === this.selected,
        after: pager({ page, total, length: PAGE_LENGTH }, (next) => (this.wanted = { page: next })),
        all: (format) => results.network.sortedNodes(shown, sorting, format),
      });
    });
  }
}
