// The figures of the overview, which the report has too.
import { largestAt, sum } from '../../core/columns.ts';
import { capitalize, formatCount, formatTime, percent, plural } from '../../core/text.ts';
import type { Period, Timeline } from '../../posts/timeline.ts';
import { describeCounts } from '../../posts/sentiment/verdicts.ts';
import { figure } from '../parts/figure.ts';
import { legendFor, moodsIn, narrow, type Scene } from './scene.ts';

const BARS = 8;
const ROW_HEIGHT = 26;
const LETTER_WIDTH = 6.4;

export const TOPIC_METHOD = 'Topics are groups of similar posts. A post that fits none clearly is in none.';

export const countsMethod = ({ found, overview }: Scene) =>
  describeCounts(found.sentiment!, overview.basis === 'labels' ? 'labels' : 'model');

/** The room at the left for some names, and an axis of them that cuts the longest short. */
export function nameAxis(names: string[], width: number) {
  const most = Math.floor(Math.min(200, 0.4 * width) / LETTER_WIDTH);
  const longest = Math.min(most, Math.max(...names.map(({ length }) => length)));
  const tickFormat = (name: string) => (name.length > most ? `${name.slice(0, most - 1)}…` : name);
  return { marginLeft: 14 + LETTER_WIDTH * longest, y: { domain: names, tickFormat, tickSize: 0 } };
}

export const heightFor = (rows: number) => 52 + ROW_HEIGHT * rows;

export function periodName({ wall: [start] }: Pick<Period, 'wall'>, unit: Timeline['unit']): string {
  const day = formatTime(start, unit === 'hour');
  if (unit === 'month' || unit === 'year')
    return `in ${day
      .split(' ')
      .slice(unit === 'month' ? 1 : 2)
      .join(' ')}`;
  return `${unit === 'week' ? 'in the week from' : 'on'} ${day}`;
}

export function timelineFigure(scene: Scene, { periods, unit, timeZone }: Timeline, asShares = false) {
  const moods = moodsIn(scene);
  const totals = moods.map((_, mood) => sum(periods.map(({ counts }) => counts[mood]!)));
  const main = largestAt(totals);
  const peak = periods[largestAt(periods.map(({ counts }) => counts[main]!))]!;
  const cells = periods.flatMap((period) =>
    period.counts.flatMap((count, mood) =>
      count > 0 ? [{ period, count, mood, share: count / sum(period.counts) }] : [],
    ),
  );
  type Cell = (typeof cells)[number];
  return figure(scene.run, {
    name: asShares ? 'sentiment-shares-over-time' : 'sentiment-over-time',
    title: asShares
      ? `The share of each class, by ${unit}`
      : `${capitalize(moods[main]!.name)} posts peaked ${periodName(peak, unit)}, with ${formatCount(peak.counts[main]!)}`,
    x: `${capitalize(unit)} (${timeZone})`,
    y: asShares ? 'Share of the posts' : 'Posts',
    legend: legendFor(scene, totals),
    method: countsMethod(scene),
    onPick: ({ period }: Cell) => narrow(scene, { time: period.value }),
    drawing: (plot, width) => ({
      height: 230,
      x: { type: 'utc', ticks: Math.min(periods.length, Math.floor(width / 80)) },
      y: {
        grid: true,
        ticks: 4,
        tickFormat: asShares ? '%' : (count: number) => (Number.isInteger(count) ? formatCount(count) : ''),
      },
      marks: [
        plot.rectY(cells, {
          x1: ({ period }: Cell) => new Date(1000 * period.wall[0]),
          x2: ({ period }: Cell) => new Date(1000 * period.wall[1]),
          y: asShares ? 'share' : 'count',
          fill: ({ mood }: Cell) => moods[mood]!.color,
          insetLeft: width / periods.length > 6 ? 1 : 0,
          insetRight: width / periods.length > 6 ? 1 : 0,
          title: ({ period, count, mood, share }: Cell) =>
            `${formatCount(count)} ${moods[mood]!.name} (${percent(share)}) ${periodName(period, unit)}`,
          tip: true,
        }),
        plot.ruleY([0]),
      ],
    }),
  });
}

export function topicsFigure(scene: Scene, shown = BARS) {
  const moods = moodsIn(scene);
  const { posts, topics: all } = scene.overview;
  const topics = all.slice(0, shown);
  const cells = topics.flatMap(({ name, moods: counts }) => counts.map((count, mood) => ({ name, count, mood })));
  type Cell = (typeof cells)[number];
  const totals = moods.map((_, mood) => sum(topics.map((topic) => topic.moods[mood]!)));
  return figure(scene.run, {
    name: 'largest-topics',
    title: `The largest of ${plural(all.length, 'topic')} has ${percent(topics[0]!.posts / posts)} of the posts`,
    x: 'Posts',
    y: null,
    legend: legendFor(scene, totals),
    method: `${TOPIC_METHOD} ${countsMethod(scene)}`,
    onPick: ({ name }: Cell) => narrow(scene, { group: name }),
    drawing: (plot, width) => ({
      height: heightFor(topics.length),
      marginTop: 6,
      ...nameAxis(
        topics.map(({ name }) => name),
        width,
      ),
      x: { grid: true, ticks: 4 },
      marks: [
        plot.barX(cells, {
          x: 'count',
          y: 'name',
          fill: ({ mood }: Cell) => moods[mood]!.color,
          title: ({ name, count, mood }: Cell) => `${name}: ${formatCount(count)} ${moods[mood]!.name}`,
          tip: true,
        }),
      ],
    }),
  });
}

export function wordsFigure(scene: Scene, noun: 'word' | 'hashtag') {
  const words = scene.overview[`${noun}s`].slice(0, BARS);
  type Word = (typeof words)[number];
  return figure(scene.run, {
    name: `top-${noun}s`,
    title: `“${words[0]!.word}” is the commonest ${noun}`,
    x: 'Posts that have it',
    y: null,
    method: noun === 'word' ? 'Stop words, such as “the”, are left out.' : 'A post counts once for each hashtag.',
    onPick: ({ word }: Word) => narrow(scene, { word }),
    drawing: (plot, width) => ({
      height: heightFor(words.length),
      marginTop: 6,
      ...nameAxis(
        words.map(({ word }) => word),
        width,
      ),
      x: { grid: true, ticks: 4 },
      marks: [
        plot.barX(words, {
          x: 'posts',
          y: 'word',
          fill: 'var(--accent)',
          title: ({ word, posts }: Word) => `${word}: ${plural(posts, 'post')}`,
          tip: true,
        }),
      ],
    }),
  });
}
