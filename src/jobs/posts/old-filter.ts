// The filter of projects that were saved before there were conditions on columns.
import { formatCondition, type Operator, TO } from '../../filter/condition.ts';
import type { PostQuery } from '../../posts/query.ts';
import type { OldPostFilter } from '../../projects/workspaces/posts.ts';
import { type ColumnNames, moodNames } from './columns.ts';

const DAY = 86_400;
const SECONDS = [60, 600, 3600, 6 * 3600, DAY, 7 * DAY];
const MONTHS = [1, 3, 12];
const MOST_PERIODS = 80;
/** Weeks start on Monday, and 1970 on a Thursday. */
const FIRST_MONDAY = 4 * DAY;

/** The times of the timeline's bar with this number, as a range. */
function rangeOfPeriod(times: Float64Array, period: number): string {
  const sorted = times.filter((time) => Math.abs(time) < 8e12).sort();
  const at = (share: number) => sorted[Math.round(share * (sorted.length - 1))] ?? 0;
  const reach = 3 * (at(0.99) - at(0.01)) + DAY;
  const first = sorted.find((time) => time >= at(0.01) - reach) ?? 0;
  const last = sorted.findLast((time) => time <= at(0.99) + reach) ?? 0;
  const seconds = SECONDS.find((length) => (last - first) / length < MOST_PERIODS);
  const months = MONTHS.find((length) => (last - first) / (length * 30.5 * DAY) < MOST_PERIODS) ?? 1200;
  const start = new Date(1000 * first);
  const month = months * Math.floor((12 * start.getUTCFullYear() + start.getUTCMonth()) / months);
  const bound = (index: number) =>
    seconds
      ? FIRST_MONDAY + seconds * (Math.floor((first - FIRST_MONDAY) / seconds) + index)
      : new Date(0).setUTCFullYear(0, month + months * index, 1) / 1000;
  const write = (time: number) => new Date(1000 * time).toISOString().slice(0, seconds && seconds < DAY ? 16 : 10);
  return [...new Set([write(bound(period)), write(bound(period + 1) - 1)])].join(TO);
}

/** The conditions that say the same. */
export function toConditions(filter: OldPostFilter, query: PostQuery, names: ColumnNames): string[] {
  const { search = '', mood, group, word, author, period, relevant, confused } = filter;
  const { time } = query.study.posts;
  const moods = moodNames(query);
  const searched = search.match(/[^\s"“”]+/g) ?? [];
  const wanted: [column: string | undefined, value: string | false | undefined, operator?: Operator][] = [
    [names.text, searched.length > 0 && searched.join(' '), '~'],
    [names.sentiment, moods[mood ?? confused?.[0] ?? -1]],
    [names.predicted, confused && moods[confused[1]]],
    [names.group, query.topicNames[(group ?? 0) - 1]],
    [word?.startsWith('@') ? names.mention : names.word, word],
    [names.author, author],
    [names.time, period !== undefined && time && rangeOfPeriod(time, period)],
    [names.relevant, relevant !== undefined && (relevant ? 'yes' : 'no')],
  ];
  return wanted.flatMap(([column, value, operator = '=']) =>
    column && value ? [formatCondition({ column, operator, values: [value] })] : [],
  );
}
