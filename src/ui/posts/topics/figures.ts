// Figures of topics, which the report has too.
import { html, nothing } from 'lit';
import { largest, largestAt, sum } from '../../../core/columns.ts';
import { capitalize, formatCount, formatTime, percent, plural } from '../../../core/text.ts';
import type { PostsResults } from '../../../jobs/posts/results.ts';
import { figure } from '../../parts/figure.ts';
import { table } from '../../parts/table.ts';
import { countsMethod, heightFor, nameAxis, periodName, TOPIC_METHOD } from '../figures.ts';
import { moodsIn, narrow, type Scene } from '../scene.ts';

export type OverTime = NonNullable<Awaited<ReturnType<PostsResults['exploring']['overTime']>>>;

/** A topic with fewer scored posts has no share worth showing. */
const FEWEST_SCORED = 5;
const LETTER_WIDTH = 6.2;
const LINE_HEIGHT = 14;
const MOST_ROWS = 24;

/** Of some labels, the most important first, those that cover no earlier one. */
export function uncovered<Label extends { left: number; top: number; width: number }>(labels: Label[], height: number) {
  const kept: Label[] = [];
  for (const label of labels) {
    const covers = ({ left, top, width }: Label) =>
      Math.abs(left - label.left) < (width + label.width) / 2 && Math.abs(top - label.top) < height;
    if (!kept.some(covers)) kept.push(label);
  }
  return kept;
}

/** Each topic by its size and its share of the first class, which for feelings is the most negative. */
export function moodFigure(scene: Scene, choose?: (group: number) => void) {
  const { name: mood, color } = moodsIn(scene)[0]!;
  const shareOf = (moods: number[]) => moods[0]! / sum(moods.slice(0, -1));
  const topics = scene.overview.topics
    .filter(({ moods }) => sum(moods.slice(0, -1)) >= FEWEST_SCORED)
    .map((topic) => ({ ...topic, share: shareOf(topic.moods) }));
  if (topics.length < 2) return nothing;
  type Dot = (typeof topics)[number];
  const overall = shareOf(scene.overview.moods);
  const worst = topics[largestAt(topics.map(({ share, posts }) => (share - overall) * posts))]!;
  const [low, high] = [topics.at(-1)!.posts / 1.3, 1.3 * topics[0]!.posts];
  const top = Math.min(1, 1.1 * largest(topics.map(({ share }) => share))) || 1;
  const height = 360;
  return figure(scene.run, {
    name: 'topics-by-size-and-sentiment',
    title: `“${worst.name}” has the most ${mood} posts beyond the average`,
    subtitle: `Each dot is a topic. The line is the share among all these posts, ${percent(overall)}.`,
    x: 'Posts, on a log scale',
    y: `Share ${mood}`,
    method: `${TOPIC_METHOD} ${countsMethod(scene)}`,
    onPick: ({ group }: Dot) => choose?.(group),
    drawing(plot, width) {
      const labels = topics.map((topic) => {
        const text = topic.name.split(', ')[0]!.slice(0, 22);
        const left = ((width - 88) * Math.log(topic.posts / low)) / Math.log(high / low);
        return {
          ...topic,
          text,
          left,
          top: ((height - 86) * topic.share) / top,
          width: LETTER_WIDTH * text.length + 8,
        };
      });
      const title = ({ name, posts, share }: Dot) => `${name}\n${plural(posts, 'post')}, ${percent(share)} ${mood}`;
      return {
        height,
        marginTop: 44,
        marginRight: 40,
        x: { type: 'log', domain: [low, high], ticks: Math.floor(width / 120), tickFormat: ',~f' },
        y: { domain: [0, top], grid: true, ticks: 5, tickFormat: '%' },
        marks: [
          plot.ruleY([overall], { strokeDasharray: '4 3' }),
          plot.text(uncovered(labels, LINE_HEIGHT), { x: 'posts', y: 'share', text: 'text', dy: -11 }),
          plot.dot(topics, { x: 'posts', y: 'share', r: 4.5, fill: color, title, tip: true }),
        ],
      };
    },
  });
}

const moversOf = ({ overview }: Scene, { trends }: OverTime) =>
  overview.topics
    .map((topic) => ({ ...topic, ...trends[topic.group - 1]! }))
    .filter(({ direction }) => direction !== 'steady')
    .sort((a, b) => b.latest - b.earlier - (a.latest - a.earlier));

/** The topics whose share has changed. */
export function trendsTable(scene: Scene, overTime: OverTime) {
  const rows = moversOf(scene, overTime);
  const since = formatTime(overTime.from, overTime.unit === 'hour' || overTime.unit === 'day');
  const [first] = rows;
  const share = (name: string, key: 'earlier' | 'latest') => ({
    name,
    value: (row: (typeof rows)[number]) => Number(row[key].toFixed(4)),
    show: (row: (typeof rows)[number]) => percent(row[key]),
  });
  if (!first) return html`<p class="empty card">No topic's share has clearly risen or fallen since ${since}.</p>`;
  return table<typeof first>(scene.run, {
    name: 'rising-topics',
    label: 'Rising and falling topics',
    title: first.direction === 'rising' ? `“${first.name}” is rising most` : `“${rows.at(-1)!.name}” is falling most`,
    subtitle: `Each topic's share of the latest quarter of the posts, from ${since}, beside its share of the earlier ones.`,
    method: 'A topic is listed if a two-proportion test, with Bonferroni’s correction, finds a change at the 5% level.',
    columns: [
      { name: 'Topic', value: ({ name }) => name },
      {
        name: 'Trend',
        value: ({ direction }) => direction,
        show: ({ direction }) => `${direction === 'rising' ? '↗' : '↘'}\u00a0${direction}`,
      },
      share('Earlier', 'earlier'),
      share('Latest', 'latest'),
      { name: 'Posts', value: ({ posts }) => posts },
    ],
    rows,
  });
}

/** A row of bars for each topic that moves, and then for the largest. */
export function overTimeFigure(scene: Scene, overTime: OverTime, asShares = true, most = MOST_ROWS) {
  const { periods, unit, timeZone } = overTime;
  const movers = moversOf(scene, overTime);
  const steady = scene.overview.topics.filter(({ group }) => movers.every((mover) => mover.group !== group));
  const topics = [...movers, ...steady].slice(0, most);
  // A period with a handful of posts has shares that say nothing.
  const fewest = largest(periods.map(({ posts }) => posts)) / 20;
  const cells = topics.flatMap(({ group, name }, row) => {
    const own = periods
      .map((period) => ({ period, count: period.counts[group - 1]! }))
      .filter(({ count }) => count > 0);
    const values = own.map(({ period, count }) => (asShares ? count / Math.max(fewest, period.posts) : count));
    const { direction } = overTime.trends[group - 1]!;
    return own.map((cell, at) => ({ ...cell, name, row, direction, height: values[at]! / largest(values) }));
  });
  type Cell = (typeof cells)[number];
  const colors = { rising: 'var(--highlight)', falling: 'var(--accent)', steady: 'var(--edge)' };
  return figure(scene.run, {
    name: 'topics-over-time',
    title: `When ${plural(topics.length, 'topic')} came up, by ${unit}`,
    subtitle: `Bars show ${asShares ? `a topic's share of each ${unit}'s posts` : 'numbers of posts'}. Each row has its own scale.`,
    x: `${capitalize(unit)} (${timeZone})`,
    y: null,
    legend: Object.entries(colors).flatMap(([label, color]) =>
      cells.some((cell) => cell.direction === label) ? [{ label, color }] : [],
    ),
    method: TOPIC_METHOD,
    onPick: ({ name, period }: Cell) => narrow(scene, { group: name, time: period.value }),
    drawing(plot, width) {
      const { marginLeft, y } = nameAxis(
        topics.map(({ name }) => name),
        width,
      );
      const dateOf = (wall: number) => new Date(1000 * wall);
      const inset = (width - marginLeft) / periods.length > 6 ? 1 : 0;
      return {
        height: heightFor(topics.length),
        marginTop: 6,
        marginLeft,
        x: {
          type: 'utc',
          domain: [periods[0]!.wall[0], periods.at(-1)!.wall[1]].map(dateOf),
          ticks: Math.floor((width - marginLeft) / 80),
        },
        y: {
          domain: [topics.length, 0],
          ticks: topics.map((_, row) => row + 0.6),
          tickFormat: (row: number) => y.tickFormat(topics[Math.floor(row)]!.name),
          tickSize: 0,
        },
        marks: [
          plot.ruleY(
            topics.map((_, row) => row + 1),
            { stroke: 'var(--line)' },
          ),
          plot.rect(cells, {
            x1: ({ period }: Cell) => dateOf(period.wall[0]),
            x2: ({ period }: Cell) => dateOf(period.wall[1]),
            y1: ({ row }: Cell) => row + 1,
            y2: ({ row, height }: Cell) => row + 1 - 0.85 * height,
            fill: ({ direction }: Cell) => colors[direction],
            insetLeft: inset,
            title: ({ name, count, period }: Cell) =>
              `${name}\n${formatCount(count)} of ${plural(period.posts, 'post')} ${periodName(period, unit)}`,
            tip: true,
          }),
        ],
      };
    },
  });
}
