import { gather, NONE } from '../core/columns.ts';
import { binTimes, rangeOf } from '../filter/bins.ts';
import { Calendar } from '../filter/calendar.ts';
import type { RowSelection, TimeUnit } from '../filter/selection.ts';
import type { PostQuery } from './query.ts';

export interface Period {
  /** Unix seconds. */
  start: number;
  /** Its start and end on the clocks of the time zone, as the Unix seconds that would show the same in UTC. */
  wall: [number, number];
  /** As a condition writes it. */
  value: string;
  /** The posts of each class, and last those that are not scored. */
  counts: number[];
}

export interface Timeline {
  unit: TimeUnit;
  timeZone: string;
  periods: Period[];
}

/** Some posts by calendar period, if any has a time. */
export function timelineOf(query: PostQuery, posts: Uint32Array, selection: RowSelection = {}): Timeline | undefined {
  const { time } = query.study.posts;
  const values = time && gather(time, posts);
  if (!values?.some(Number.isFinite)) return undefined;
  const calendar = new Calendar(selection.timeZone);
  const { bounds, ends, codes, unit } = binTimes({ type: 'time', name: 'time', values }, calendar, selection.unit);
  const periods = ends.map((own, at): Period => ({
    start: bounds[at]!,
    wall: [calendar.toWall(bounds[at]!), calendar.toWall(bounds[at + 1]!)],
    value: rangeOf(own),
    counts: query.countMoods(new Uint32Array()),
  }));
  codes.forEach((code, at) => code !== NONE && periods[code]!.counts[query.sentimentOf(posts[at]!)]!++);
  return { unit: unit!, timeZone: calendar.timeZone, periods };
}
