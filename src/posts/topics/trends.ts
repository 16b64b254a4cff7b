// Topics over time.
import { normalCdf } from '../../algorithms/stats/normal.ts';
import { gather, NONE } from '../../core/columns.ts';
import { binTimes, rangeOf } from '../../filter/bins.ts';
import { Calendar } from '../../filter/calendar.ts';
import type { RowSelection } from '../../filter/selection.ts';
import type { PostQuery } from '../query.ts';
import { groupOfPost } from '../rows.ts';

/** The latest posts are this share of those with a time. */
const LATEST = 0.25;
/** The chance that any topic is said to rise or fall when none does. */
const FALSE_ALARM = 0.05;

export interface Trend {
  /** The topic's share of the earlier posts, and of the latest quarter. */
  earlier: number;
  latest: number;
  direction: 'rising' | 'falling' | 'steady';
}

/**
 * Each topic's share of the latest posts beside its share of the others, by a two-proportion z-test with Bonferroni's
 * correction. `from` is when the latest begin.
 */
export function trendsOf({ study }: PostQuery, posts: Uint32Array): { from: number; topics: Trend[] } | undefined {
  const { time } = study.posts;
  const dated = posts.filter((post) => Number.isFinite(time?.[post]));
  if (dated.length === 0) return undefined;
  const times = gather(time!, dated).sort();
  const from = times.find((own, at) => at >= (1 - LATEST) * times.length && own > times[0]!);
  if (from === undefined) return undefined;
  const { count } = study.groups!;
  const totals: [number, number] = [0, 0];
  const counts = Array.from({ length: count + 1 }, (): [number, number] => [0, 0]);
  for (const post of dated) {
    const part = time![post]! >= from ? 1 : 0;
    totals[part]++;
    counts[Math.min(count, groupOfPost(study, post))]![part]++;
  }
  const topics = counts.slice(0, count).map(([before, after]): Trend => {
    const earlier = before / totals[0];
    const latest = after / totals[1];
    const pooled = (before + after) / dated.length;
    const z = (latest - earlier) / Math.sqrt(pooled * (1 - pooled) * (1 / totals[0] + 1 / totals[1]));
    const isClear = 2 * normalCdf(-Math.abs(z)) * count < FALSE_ALARM;
    return { earlier, latest, direction: !isClear ? 'steady' : z > 0 ? 'rising' : 'falling' };
  });
  return { from, topics };
}

/** The posts of each topic in each calendar period, and the trends. */
export function topicsOverTime(query: PostQuery, posts: Uint32Array, selection: RowSelection = {}) {
  const { study } = query;
  const trends = trendsOf(query, posts);
  if (!trends) return undefined;
  const calendar = new Calendar(selection.timeZone);
  const values = gather(study.posts.time!, posts);
  const { bounds, ends, codes, unit } = binTimes({ type: 'time', name: 'time', values }, calendar, selection.unit);
  const periods = ends.map((own, at) => ({
    wall: [calendar.toWall(bounds[at]!), calendar.toWall(bounds[at + 1]!)] as [number, number],
    value: rangeOf(own),
    posts: 0,
    counts: Array<number>(study.groups!.count).fill(0),
  }));
  codes.forEach((code, at) => {
    const group = groupOfPost(study, posts[at]!);
    if (code === NONE) return;
    periods[code]!.posts++;
    if (group !== NONE) periods[code]!.counts[group]!++;
  });
  return {
    unit: unit!,
    timeZone: calendar.timeZone,
    periods,
    from: calendar.toWall(trends.from),
    trends: trends.topics,
  };
}
