import { Calendar } from '../../filter/calendar.ts';
import { gather } from '../../core/columns.ts';
import { rowOf, toPattern } from '../../core/csr.ts';
import { binTimes, rangeOf } from '../../filter/bins.ts';
import { parseCondition } from '../../filter/condition.ts';
import type { Crossfilter } from '../../filter/crossfilter.ts';
import { groupRows } from '../../filter/groups.ts';
import type { RowSelection } from '../../filter/selection.ts';
import type { RatingsData } from '../../io/content/file-data.ts';
import { wordsFor } from '../../io/content/ratings/words.ts';
import type { ExportTable } from '../../io/export/csv.ts';
import type { Scope } from '../../recommend/scope.ts';
import { totaller, type Totals } from '../../recommend/totals.ts';
import { ITEMS, ROWS, USERS } from './columns.ts';

const TOP_ITEMS = 5;

export type GroupTotals = { value: string } & Totals;

/** A condition on what items are narrows the lists. Any other picks rows, and with them the people who are shown. */
export function scopeOf(columns: Crossfilter, { described }: RatingsData, selection: RowSelection): Scope {
  const { conditions = [], timeZone } = selection;
  if (conditions.length === 0) return {};
  const traits = described.items.flatMap(({ isOwn, columns: own }) => (isOwn ? own.map(({ name }) => name) : []));
  function isOnItems(text: string): boolean {
    const { field, table } = columns.find(parseCondition(text).column);
    return (
      table === ITEMS ||
      (table === ROWS && (field.role === 'item' || field.role === 'title' || traits.includes(field.name)))
    );
  }
  const part = (wanted: boolean) =>
    columns.select({ conditions: conditions.filter((text) => isOnItems(text) === wanted), timeZone });
  const others = part(false);
  return {
    rows: columns.select(selection).rows(ROWS),
    users: others.masks[USERS],
    items: part(true).masks[ITEMS],
    basketRows: others.isAll ? undefined : others.rows(ROWS),
  };
}

/** The selected rows, added up for each value of a column. */
export function totalsBy(columns: Crossfilter, data: RatingsData, selection: RowSelection & { by: string }) {
  const { groups, ...grouping } = groupRows(columns, selection, ROWS);
  const addUp = totaller(data);
  return { ...grouping, groups: groups.map(({ value, rows }): GroupTotals => ({ value, ...addUp(rows, TOP_ITEMS) })) };
}

export function totalsTable(
  data: RatingsData,
  { column, groups }: { column: string; groups: GroupTotals[] },
): ExportTable {
  const { user, item } = wordsFor(data);
  const keys = (['count', 'users', 'items', 'orders', 'units', 'revenue', 'mean'] as const).filter((key) =>
    groups.some((group) => key in group),
  );
  const names: Record<string, string> = { users: `${user}s`, items: `${item}s` };
  const ends = data.implicit ? [] : ['mean_low', 'mean_high'];
  const places = Array.from({ length: TOP_ITEMS }, (_, place) => place);
  return {
    header: [column, ...keys.map((key) => names[key] ?? key), ...ends, ...places.map((place) => `top_${place + 1}`)],
    rows: groups.map((group) => [
      group.value,
      ...keys.map((key) => group[key]!),
      ...ends.map((_, end) => group.interval?.[end] ?? ''),
      ...places.map((place) => group.top[place]?.title ?? group.top[place]?.id ?? ''),
    ]),
  };
}

/** Some rows, added up for each period. It needs no column of the file, so an export of revenue reads nothing again. */
export function totalsOverTime(
  data: RatingsData,
  values: Float64Array,
  rows: Uint32Array | undefined,
  { timeZone, unit }: RowSelection,
) {
  const field = { type: 'time' as const, name: 'period', values: rows ? gather(values, rows) : values };
  if (!field.values.some(Number.isFinite)) return { column: field.name, unit, groups: [] };
  const calendar = new Calendar(timeZone);
  const bins = binTimes(field, calendar, unit);
  const periods = toPattern(
    bins.ends.length + 1,
    bins.codes.map((code) => Math.min(code, bins.ends.length)),
    rows,
  );
  const addUp = totaller(data);
  const groups = [...bins.ends.map(rangeOf), ''].map((value, bin) => ({
    value,
    // As the zone's clocks show them.
    span: value ? bins.bounds.slice(bin, bin + 2).map((bound) => calendar.toWall(bound)) : undefined,
    ...addUp(rowOf(periods, bin), TOP_ITEMS),
  }));
  return { column: bins.unit!, unit: bins.unit, groups: groups.filter(({ count }) => count > 0) };
}
