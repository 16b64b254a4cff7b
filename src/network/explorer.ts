import type { Positions } from '../algorithms/graph/forces.ts';
import { orderDescending, sequence, shortest, topOf } from '../core/columns.ts';
import { hasEntry, rowOf } from '../core/csr.ts';
import { latest } from '../core/latest.ts';
import { search } from '../core/search.ts';
import { type Analysis, attributesOf, leadingValues, startsOf } from './analysis.ts';
import type { Score } from './measures/measure.ts';
import { nameCommunities, nodeName } from './names.ts';
import { type Coloring, colorNodes, colorPart } from './picture/coloring.ts';
import { Picture } from './picture/picture.ts';
import { selectDrawn } from './picture/selection.ts';
import type { View } from './view.ts';

export interface NodeRow {
  id: string;
  label?: string;
  /** Its community's name. */
  community: string;
  color?: string;
  scores: Record<string, number>;
  attributes: (string | undefined)[];
}

/** `by` is `name`, `community`, a score's id, or the index of an attribute. */
export interface Sorting {
  by: string | number;
  descending: boolean;
}

/** What an analysis is a part of. */
interface Origin {
  explorer: Explorer;
  /** Each node's place there. */
  nodes: Uint32Array;
  /** It is one of a series, which is drawn over the whole with the same frame and colours. */
  isPeriod?: boolean;
}

const collator = new Intl.Collator('en', { numeric: true });

/** Answers questions about a finished analysis, or about a part of one. */
export class Explorer {
  constructor(
    readonly analysis: Analysis,
    private readonly origin?: Origin,
  ) {}

  readonly communityNames: (view: View) => string[] = ({ names }) =>
    this.origin?.explorer.communityNames({ names }) ?? this.named({ names });

  readonly coloring: (view: View) => Coloring = ({ color, palette, names }) => this.colored({ color, palette, names });

  readonly picture: (view: View, hidesLabels?: boolean) => Picture = (view, hidesLabels) => {
    const { size, color, palette, pins, dotScale, labelScale } = view;
    return this.drawn({
      size,
      color,
      palette,
      pins,
      dotScale,
      labelScale: hidesLabels ? 0 : labelScale,
      names: view.names,
    });
  };

  private readonly named = latest(({ names }: View) => nameCommunities(this.analysis, names));
  private readonly ranking = latest((view: View) => orderDescending(this.scoreOf(view).values));
  private readonly selection = latest((view: View) => selectDrawn(this.analysis, this.ranking(view)));
  readonly sorted = latest((sorting: Sorting) => this.sort(sorting));

  private readonly colored = latest((view: View): Coloring => {
    const { origin, analysis } = this;
    if (origin) return colorPart(origin.explorer.coloring(view), origin.nodes, !origin.isPeriod);
    return colorNodes(analysis, this.communityNames(view), view.color, view.palette);
  });

  private readonly drawn = latest((view: View): Picture => {
    const { analysis, origin } = this;
    const { size, dotScale = 1, labelScale = 1 } = view;
    return new Picture({
      analysis,
      positions: this.positions(view)!,
      values: this.scoreOf(view).values,
      coloring: this.coloring(view),
      selection: this.selection({ size }),
      starts: this.startsOf(view),
      dotScale,
      labelScale,
      backdrop: origin?.isPeriod ? origin.explorer.picture(view) : undefined,
    });
  });

  /** With each dragged node where it was left. */
  positions({ pins = [] }: View): Positions | undefined {
    const { positions, content } = this.analysis;
    if (!positions || pins.length === 0) return positions;
    const moved = { x: positions.x.slice(), y: positions.y.slice() };
    for (const { node, x, y } of pins.filter((pin) => content.nodes.indexOf(pin.node) >= 0)) {
      moved.x[content.nodes.indexOf(node)] = x;
      moved.y[content.nodes.indexOf(node)] = y;
    }
    return moved;
  }

  /** The score that sizes the nodes: the chosen one if it has an answer, and otherwise the leading one. */
  scoreOf({ size }: View): Omit<Score, 'values'> & { values: ArrayLike<number> } {
    const { scores, lead } = this.analysis;
    const usable = (id?: string) => scores.find((score) => score.id === id && score.values);
    const found = usable(size) ?? usable(lead?.measure) ?? { id: 'degree', label: 'Degree', about: 'Has many links.' };
    return { ...found, values: found.values ?? leadingValues(this.analysis) };
  }

  /** The nodes that the score starts from. They would lead by their own doing. */
  startsOf(view: View): number[] {
    return this.scoreOf(view).id === 'personalized' ? startsOf(this.analysis) : [];
  }

  /** The most central nodes. */
  leaders(view: View, count: number): NodeRow[] {
    const starts = this.startsOf(view);
    return Array.from(this.ranking({ size: view.size }).subarray(0, count + starts.length))
      .filter((node) => !starts.includes(node))
      .slice(0, count)
      .map((node) => this.row(node, view));
  }

  row(node: number, view: View): NodeRow {
    const { content, communities, scores } = this.analysis;
    const { categoryOf, colors } = this.coloring(view);
    return {
      id: content.nodes.ids[node]!,
      label: content.labels[node],
      community: this.communityNames(view)[communities!.partOf[node]!]!,
      color: colors[categoryOf[node]!],
      scores: Object.fromEntries(scores.flatMap(({ id, values }) => (values ? [[id, shortest(values[node]!)]] : []))),
      attributes: attributesOf(this.analysis).map(({ values }) => values[node]),
    };
  }

  /** One page of the nodes: the one that holds the node `id` if there is one, or else page `page`. */
  page(view: View, sorting: Sorting, { page, id = '', length }: { page: number; id?: string; length: number }) {
    const order = this.sorted(sorting);
    const node = this.analysis.content.nodes.indexOf(id);
    const wanted = node < 0 ? page : Math.floor(order.indexOf(node) / length);
    const shown = Math.max(0, Math.min(wanted, Math.ceil(order.length / length) - 1));
    const rows = Array.from(order.subarray(shown * length, (shown + 1) * length), (other) => this.row(other, view));
    return { page: shown, total: order.length, rows };
  }

  /** The most central matches first. */
  search(query: string, view: View, limit = 8): NodeRow[] {
    const { content } = this.analysis;
    const order = this.ranking({ size: view.size });
    return search(query, content.nodes, order, (node) => nodeName(content, node), limit).map((node) =>
      this.row(node, view),
    );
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
    const attribute = typeof by === 'number' ? attributesOf(this.analysis)[by] : undefined;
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
