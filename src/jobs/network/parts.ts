import type { Compute } from '../../compute/compute.ts';
import { gather, NONE } from '../../core/columns.ts';
import type { Field, NumericField } from '../../core/fields.ts';
import { memoized } from '../../core/memoized.ts';
import { formatCondition } from '../../filter/condition.ts';
import type { Crossfilter, Selected } from '../../filter/crossfilter.ts';
import { groupRows } from '../../filter/groups.ts';
import type { RowSelection } from '../../filter/selection.ts';
import { rescore } from '../../network/analysis.ts';
import { Explorer } from '../../network/explorer.ts';
import { compareGroups, type Comparison } from '../../network/mixing.ts';
import { partOf } from '../../network/part.ts';
import { LINKS, NODES } from './columns.ts';

const timeOf = ({ tables }: Crossfilter) =>
  tables[LINKS]!.fields.filter((field): field is Field & NumericField => field.type === 'time').toSorted(
    (a, b) => +(b.role === 'time') - +(a.role === 'time'),
  )[0];

/** The parts of an analysis that selections and periods leave. Each is made once, while its selection is remembered. */
export class NetworkParts {
  private readonly periods = memoized<Selected, Map<string | undefined, Promise<Explorer>>>(() => new Map());

  constructor(
    readonly whole: Explorer,
    private readonly compute: Compute,
  ) {}

  readonly selected = memoized((selected: Selected) => {
    const nodes = selected.rows(NODES);
    return new Explorer(partOf(this.whole.analysis, nodes, selected.rows(LINKS)), { explorer: this.whole, nodes });
  });

  /** The links of one period among those of `outer`, with the score `size` computed on them alone. */
  inPeriod(columns: Crossfilter, selection: RowSelection, outer: Explorer, period: string, size?: string) {
    const condition = formatCondition({ column: timeOf(columns)!.name, operator: '=', values: [period] });
    const selected = columns.select({ ...selection, conditions: [...(selection.conditions ?? []), condition] });
    const explore = async () => {
      const part = partOf(this.whole.analysis, selected.rows(NODES), selected.rows(LINKS));
      const nodes = Uint32Array.from(part.content.nodes.ids, (id) => outer.analysis.content.nodes.indexOf(id));
      return new Explorer(await rescore(this.compute, part, size), { explorer: outer, nodes, isPeriod: true });
    };
    const bySize = this.periods(selected);
    return (bySize.has(size) ? bySize : bySize.set(size, explore())).get(size)!;
  }
}

/** The periods from the first selected link to the last, if links have times. */
export function timelineOf(columns: Crossfilter, selection: RowSelection) {
  const time = timeOf(columns);
  if (!time) return undefined;
  const { ends, codes, unit, units } = columns.bins(time, selection, 0);
  const counts = new Uint32Array(ends.length);
  for (const row of columns.select(selection).rows(LINKS)) if (codes[row] !== NONE) counts[codes[row]!]!++;
  const periods = ends.map((own, at) => ({ ends: own, rows: counts[at]! }));
  return {
    unit: unit!,
    units: units!,
    periods: periods.slice(counts.findIndex(Boolean), counts.findLastIndex(Boolean) + 1),
  };
}

/** By a column of the links, a group is the nodes that its links join, and `links` counts its rows. */
export function compareBy(
  columns: Crossfilter,
  selection: RowSelection & { by: string },
  { analysis }: Explorer,
): Comparison & { column: string; isOrdered: boolean } {
  const { column, table, isOrdered, overlaps, groups } = groupRows(columns, selection);
  const placeOf = new Uint32Array(columns.tables[NODES]!.length);
  columns
    .select(selection)
    .rows(NODES)
    .forEach((node, place) => (placeOf[node] = place));
  const [source, target] = columns.tables[LINKS]!.joins!;
  const endsOf = (rows: Uint32Array) =>
    Uint32Array.from(new Set([...gather(source!.rows, rows), ...gather(target!.rows, rows)]));
  const members = groups.map(({ value, rows }) => ({
    value,
    nodes: gather(placeOf, table === NODES ? rows : endsOf(rows)),
  }));
  const compared = compareGroups(analysis, members, overlaps || table === LINKS);
  if (table === LINKS) compared.by.forEach((group, at) => (group.links = groups[at]!.rows.length));
  return { column, isOrdered, ...compared };
}
