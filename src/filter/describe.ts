import { formatCount, plural } from '../core/text.ts';
import { type Condition, parseCondition, TO } from './condition.ts';
import type { Count } from './crossfilter.ts';
import type { RowFilter, RowSelection } from './selection.ts';

const VERBS: Record<Condition['operator'], string> = {
  '=': 'is',
  '!=': 'is not',
  '<': 'is below',
  '<=': 'is at most',
  '>': 'is above',
  '>=': 'is at least',
  '~': 'contains',
  '!~': 'does not contain',
};
const DATE_VERBS: typeof VERBS = { ...VERBS, '<': 'is before', '<=': 'is up to', '>': 'is after', '>=': 'is from' };
const DATE = /^\d{4}-\d\d(-\d\d([T ]\d\d(:\d\d){0,2})?)?$/;
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/;
const MOST_LISTED = 6;

/** An hour is shown by its first minute, or as the end of a range by its last. */
function dateLabel(iso: string, isEnd = false): string {
  const [date = '', clock] = iso.split(/[T ]/);
  const day = date.length > 7 ? 'numeric' : undefined;
  const shown = new Date(date).toLocaleDateString('en-GB', { day, month: 'short', year: 'numeric', timeZone: 'UTC' });
  return clock ? `${shown}, ${clock.length > 2 ? clock : `${clock}:${isEnd ? 59 : '00'}`}` : shown;
}

/** A long fraction is cut. Whole numbers may be years or ids, and stay as they are. */
const numberLabel = (text: string) => (/\.\d{5}/.test(text) ? String(Number(Number(text).toPrecision(4))) : text);

/** A value of a condition or a group, for people: "22 Feb 2015", "1 to 4" or "(blank)". */
export function valueLabel(value: string): string {
  const ends = value.split(TO);
  const given = ends.filter(Boolean);
  const label = given.every((end) => DATE.test(end))
    ? dateLabel
    : given.every((end) => NUMBER.test(end)) && numberLabel;
  if (given.length === 0 || ends.length > 2 || !label) return value || '(blank)';
  if (given.length === ends.length) return given.map((end, at) => label(end, at > 0)).join(' to ');
  return `${ends[0] ? 'from' : 'up to'} ${label(given[0]!, !ends[0])}`;
}

export function hasDates(text: string): boolean {
  const { operator, values } = parseCondition(text);
  return !operator.endsWith('~') && values.some((value) => value.split(TO).some((end) => DATE.test(end)));
}

/** "Country is France or Spain", "time is 22 Feb 2015 (UTC)". */
export function describeCondition(text: string, timeZone = 'UTC'): string {
  const { column, operator, values } = parseCondition(text);
  const isSearch = operator.endsWith('~');
  const isDate = hasDates(text);
  const labels = values.map((value) => (isSearch ? `“${value}”` : valueLabel(value)));
  const listed =
    labels.length > MOST_LISTED
      ? [...labels.slice(0, MOST_LISTED - 1), `${labels.length - MOST_LISTED + 1} others`]
      : labels;
  return `${column} ${(isDate ? DATE_VERBS : VERBS)[operator]} ${listed.join(' or ')}${isDate ? ` (${timeZone})` : ''}`;
}

const listConditions = ({ conditions = [], timeZone }: RowFilter = {}) =>
  conditions.map((text) => describeCondition(text, timeZone)).join(', and ');

/** What every figure, table and report says of the filter, if there is one. */
export function describeFilter(
  recipe: { filter?: RowFilter },
  choices: { selection?: RowSelection },
): string | undefined {
  const computed = listConditions(recipe.filter);
  const selected = listConditions(choices.selection);
  const sentences = [
    computed && `Computed only from the rows where ${computed}.`,
    selected && `Filtered to where ${selected}, without computing again.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** "1,741 of 14,640 posts". */
export const describeCount = ({ noun, count, total }: Count) => `${formatCount(count)} of ${plural(total, noun)}`;
