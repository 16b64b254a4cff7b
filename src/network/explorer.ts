import { orderDescending, sequence, shortest, topOf } from '../core/columns.ts';
import { hasEntry, rowOf } from '../core/csr.ts';
import { latest } from '../core/latest.ts';
import { search } from '../core/search.ts';
import { type Analysis, leadingValues } from './analysis.ts';
import { colorNodes } from './picture/coloring.ts';
import { Picture } from './picture/picture.ts';
import { type Filter, passingNodes, selectDrawn } from './picture/selection.ts';

/** What the picture and the table show. */
export interface View {
  /** The id of a score. The default is the leading one. */
  size?: string;
  /** The name of an attribute. The default is the community. */
  color?: string;
  filter?: Filter;
}

export interface NodeRow {
  node: number;
  id: string;
  label?: string;
  community: number;
  color?: string;
  scores: Record<string, number>;
  attributes: (string | undefined)[];
}

/** `by` is `name`, `community`, a score's id, or the index of an attribute. */
export interface Sorting {
  by: string | number;
  descending: boolean;
}

const collator = new Intl.Collator('en', { numeric: true });

/** Answers questions about a finished analysis. */
export class Explorer {
  constructor(readonly analysis: Analysis) {}

  private readonly coloring = latest(({ color }: View) => colorNodes(this.analysis, color));
  private readonly kept = latest(({ color, filter = {} }: View) =>
    passingNodes(this.analysis, this.coloring({ color }), filter),
  );
  private readonly ranking = latest((view: View) => orderDescending(this.scoreOf(view).values));
  private readonly sorted = latest((sorting: Sorting) => this.sort(sorting));

  readonly picture = latest((view: View) => {
    const { size, color, filter } = view;
    const kept = this.kept({ color, filter });
    const selection = selectDrawn(this.analysis, this.ranking({ size }), kept);
    return new Picture(this.analysis, this.scoreOf(view).values, this.coloring({ color }), selection, kept);
  });

  scoreOf({ size = this.analysis.lead?.measure }: View): { label: string; values: ArrayLike<number> } {
    const { label = 'Degree', values = leadingValues(this.analysis) } =
      this.analysis.scores.find(({ id }) => id === size) ?? {};
    return { label, values };
  }

  row(node: number, { color }: View): NodeRow {
    const { content, communities, scores } = this.analysis;
    const { categoryOf, count, category } = this.coloring({ color });
    return {
      node,
      id: content.nodes.ids[node]!,
      label: content.labels[node],
      community: communities!.partOf[node]! + 1,
      color: categoryOf[node]! < count ? category(categoryOf[node]!).color : undefined,
      scores: Object.fromEntries(scores.flatMap(({ id, values }) => (values ? [[id, shortest(values[node]!)]] : []))),
      attributes: content.attributes.map(({ values }) => values[node]),
    };
  }

  /** One page of the nodes that pass the filter: the one that holds `node` if it passes, or else page `page`. */
  page(view: View, sorting: Sorting, { page, node, length }: { page: number; node?: number; length: number }) {
    const kept = this.kept({ color: view.color, filter: view.filter });
    const order = this.sorted(sorting).filter((other) => kept[other]);
    const place = node === undefined ? -1 : order.indexOf(node);
    const shown = Math.max(
      0,
      Math.min(place < 0 ? page : Math.floor(place / length), Math.ceil(order.length / length) - 1),
    );
    const rows = Array.from(order.subarray(shown * length, (shown + 1) * length), (other) => this.row(other, view));
    return { page: shown, total: order.length, rows };
  }

  /** The most central matches first. */
  search(query: string, view: View, limit = 8): NodeRow[] {
    const { nodes, labels } = this.analysis.content;
    const found = search(
      query,
      nodes,
      this.ranking({ size: view.size }),
      (node) => labels[node] ?? nodes.ids[node]!,
      limit,
    );
    return found.map((node) => this.row(node, view));
  }

  /** A node, its rank, and its most central neighbours. */
  detail(node: number, view: View, listed: number) {
    const { either, outgoing, directed } = this.analysis.graph;
    const { values } = this.scoreOf(view);
    const all = rowOf(either, node);
    const neighbours = topOf(values, listed, all).map((other) => {
      const to = hasEntry(outgoing, node, other);
      const from = hasEntry(outgoing, other, node);
      const way = !directed ? undefined : to && from ? ('both' as const) : to ? ('out' as const) : ('in' as const);
      return { ...this.row(other, view), way };
    });
    const rank = 1 + this.ranking({ size: view.size }).findIndex((other) => values[other] === values[node]);
    return { ...this.row(node, view), rank, neighbourCount: all.length, neighbours };
  }

  /** Nodes with no value come last either way. */
  private sort({ by, descending }: Sorting): Uint32Array {
    const { content, communities, scores, graph } = this.analysis;
    const attribute = typeof by === 'number' ? content.attributes[by] : undefined;
    const texts = by === 'name' ? content.nodes.ids.map((id, node) => content.labels[node] ?? id) : attribute?.values;
    const isText = by === 'name' || attribute?.type === 'text' || attribute?.type === 'boolean';
    const numbers =
      by === 'community'
        ? communities!.partOf
        : (scores.find(({ id }) => id === by)?.values ?? (isText ? undefined : texts?.map(Number)));
    const compare = (a: number, b: number) =>
      numbers ? numbers[a]! - numbers[b]! : collator.compare(texts?.[a] ?? '', texts?.[b] ?? '');
    const lacks = (node: number) => +(!!texts && texts[node] === undefined);
    const leading = leadingValues(this.analysis);
    const sign = descending ? -1 : 1;
    return sequence(graph.nodes).sort(
      (a, b) => lacks(a) - lacks(b) || sign * compare(a, b) || leading[b]! - leading[a]! || a - b,
    );
  }
}
