import { passing, topOf } from '../core/columns.ts';
import type { Field, NumericField } from '../core/fields.ts';
import { fold } from '../core/search.ts';
import type { Bins } from './bins.ts';
import { Calendar } from './calendar.ts';
import { type Classes, classesOf, countClasses } from './classes.ts';
import { type Condition, parseCondition } from './condition.ts';
import type { Count, Crossfilter, Located } from './crossfilter.ts';
import { spansOf } from './matching.ts';
import type { RowSelection } from './selection.ts';

export interface Bar {
  value: string;
  /** Its rows that pass the conditions on the other columns. */
  count: number;
  isChosen: boolean;
}

/** A column as the filter's panel shows it. */
export interface Facet
  extends
    Pick<Field, 'name' | 'type' | 'role' | 'isResult' | 'isMinor'>,
    Partial<Pick<Bins, 'ends' | 'unit' | 'units'>> {
  noun: string;
  /** The selection's conditions on it, as they were written. */
  conditions: string[];
  /** Every bin, or the chosen and the commonest values. A text has none. */
  bars: Bar[];
  /** How many more values have rows. */
  more: number;
}

export interface Facets {
  counts: Count[];
  facets: Facet[];
}

/** What a column's listed values must contain, and how many to list. */
export interface Listing {
  search?: string;
  length?: number;
}

/** By the column's name. */
export type Listings = Map<string, Listing>;

const HISTOGRAM_BINS = 24;
const LISTED_VALUES = 6;

function valueBars({ names }: Classes, counts: Uint32Array, conditions: Condition[], listing: Listing = {}) {
  const { search = '', length = LISTED_VALUES } = listing;
  const nameOf = (at: number) => names[at] ?? '';
  const wanted = conditions.flatMap(({ operator, values }) => (operator === '=' ? values : []));
  const chosen = wanted.map((value) => (value ? names.indexOf(value) : names.length)).filter((at) => at >= 0);
  const plain = fold(search.trim());
  const candidates = passing(counts.length, (at) => counts[at]! > 0 && (!plain || fold(nameOf(at)).includes(plain)));
  const listed = [...new Set([...topOf(counts, length, candidates), ...chosen])];
  return {
    bars: listed.map((at) => ({ value: nameOf(at), count: counts[at]!, isChosen: chosen.includes(at) })),
    more: candidates.length - listed.filter((at) => candidates.includes(at)).length,
  };
}

/** A bin is chosen if it overlaps what each condition lets through. */
function binBars(field: NumericField, classes: Classes, counts: Uint32Array, conditions: Condition[], zone?: string) {
  const { ends, unit, units } = classes.bins!;
  const calendar = new Calendar(zone);
  const ranges = conditions.filter(({ operator }) => operator !== '!=').map((own) => spansOf(field, own, calendar));
  const bars = classes.names.map((value, bin) => {
    const [start, end] =
      field.type === 'time'
        ? [classes.bins!.bounds[bin]!, classes.bins!.bounds[bin + 1]!]
        : spansOf(field, { column: field.name, operator: '=', values: [value] }, calendar)[0]!;
    const isChosen =
      ranges.length > 0 && ranges.every((spans) => spans.some(([from, until]) => from < end && until > start));
    return { value, count: counts[bin]!, isChosen };
  });
  return { bars, more: 0, ends, unit, units };
}

/** A column with one value in every row can filter nothing, and has no facet. */
function facetOf(filter: Crossfilter, column: Located, selection: RowSelection, listings: Listings): Facet[] {
  const { field, table } = column;
  const { name, type, role, isResult, isMinor } = field;
  const conditions = (selection.conditions ?? []).filter((text) => filter.columnOf(text) === column);
  const about = { name, type, role, isResult, isMinor, noun: filter.tables[table]!.noun, conditions };
  if (type === 'text') return [{ ...about, bars: [], more: 0 }];
  const classes = classesOf(filter, field, selection, HISTOGRAM_BINS);
  const counts = countClasses(classes, filter.select(selection, name), table);
  const { length } = filter.tables[table]!;
  if (conditions.length === 0 && !classes.lists && countClasses(classes, filter.select(), table).includes(length))
    return [];
  const parsed = conditions.map(parseCondition);
  return [
    {
      ...about,
      ...('codes' in field
        ? valueBars(classes, counts, parsed, listings.get(name))
        : binBars(field, classes, counts, parsed, selection.timeZone)),
    },
  ];
}

/** Every column with its counts under a selection. */
export function facetsOf(filter: Crossfilter, selection: RowSelection, listings: Listings = new Map()): Facets {
  return {
    counts: filter.select(selection).counts,
    facets: filter.columns.flatMap((column) => facetOf(filter, column, selection, listings)),
  };
}
