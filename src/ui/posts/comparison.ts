import { html, nothing } from 'lit';
import { wilson } from '../../algorithms/stats/wilson.ts';
import { largestAt, sum } from '../../core/columns.ts';
import { capitalize, percent, plural } from '../../core/text.ts';
import { valueLabel } from '../../filter/describe.ts';
import type { PostsComparison } from '../../jobs/posts/results.ts';
import type { ComparedPosts } from '../../posts/compare.ts';
import type { Share } from '../../posts/sentiment/shares.ts';
import { describeShares, formatInterval } from '../../posts/sentiment/verdicts.ts';
import { figure } from '../parts/figure.ts';
import { type Column, table } from '../parts/table.ts';
import { session } from '../session.ts';
import { heightFor, nameAxis, TOPIC_METHOD } from './figures.ts';
import { moodsIn, type Scene } from './scene.ts';

const MOST_GROUPS = 20;
const MOST_ROWS = 60;
const TOPICS = 8;

/** The largest groups, in their own order. */
function largest(groups: ComparedPosts[], count: number): ComparedPosts[] {
  const kept = new Set(groups.toSorted((a, b) => b.count - a.count).slice(0, count));
  return groups.filter((group) => kept.has(group));
}

const ofAll = (shown: unknown[], { groups }: PostsComparison) =>
  shown.length < groups.length ? `The ${shown.length} largest of ${plural(groups.length, 'group')}` : undefined;

/** A difference is claimed only where the two intervals lie apart. */
function findingOf(groups: ComparedPosts[], mood: number, name: string, column: string): string {
  const bound = (group: ComparedPosts, end: 0 | 1) => group.shares[mood]!.interval[end];
  const high = groups[largestAt(groups.map((group) => bound(group, 0)))]!;
  const low = groups[largestAt(groups.map((group) => -bound(group, 1)))]!;
  if (bound(high, 0) <= bound(low, 1)) return `The ${name} share does not clearly differ by ${column}`;
  const shareOf = (group: ComparedPosts) => `${percent(group.shares[mood]!.share)} for ${valueLabel(group.value)}`;
  return `${capitalize(name)} posts are ${shareOf(high)}, against ${shareOf(low)}`;
}

function sharesFigure(scene: Scene, found: PostsComparison) {
  const moods = moodsIn(scene).slice(0, -1);
  const groups = largest(
    found.groups.filter(({ shares }) => shares.length > 0),
    MOST_GROUPS,
  );
  if (groups.length === 0) return nothing;
  const main = largestAt(moods.map((_, mood) => sum(groups.map(({ shares, count }) => count * shares[mood]!.share))));
  const names = groups.map(({ value }) => valueLabel(value));
  const points = groups.map(({ shares }, at) => shares.map((share, mood) => ({ ...share, mood, name: names[at]! })));
  type Point = Share & { mood: number; name: string };
  return figure(scene.run, {
    name: `sentiment-by-${found.column}`,
    title: findingOf(groups, main, moods[main]!.name, found.column),
    subtitle: ofAll(groups, found),
    x: 'Share of the posts, with its 95% interval',
    y: found.column,
    legend: moods.map(({ name, color }) => ({ label: name, color })),
    method: describeShares(scene.found.sentiment!, found.basis),
    drawing: (plot, width) => ({
      height: 24 + heightFor(groups.length * Math.max(1, moods.length / 3)),
      ...nameAxis(names, width),
      x: { domain: [0, 1], tickFormat: '%', grid: true, ticks: 5 },
      marks: moods.flatMap(({ color }, mood) => {
        const own = points.map((shares) => shares[mood]!);
        const shared = { y: 'name', dy: 5 * (mood - (moods.length - 1) / 2) };
        const ends = { x1: ({ interval }: Point) => interval[0], x2: ({ interval }: Point) => interval[1] };
        const title = ({ name, share, interval }: Point) =>
          `${name}: ${percent(share)} ${moods[mood]!.name} (${formatInterval(interval)})`;
        return [
          plot.ruleY(own, { ...shared, ...ends, stroke: color, strokeWidth: 2 }),
          plot.dot(own, { ...shared, x: 'share', fill: color, r: 4.5, title }),
        ];
      }),
    }),
  });
}

const withInterval = ({ share, interval }: Pick<Share, 'share' | 'interval'>) =>
  html`${percent(share)} <small class="interval">${formatInterval(interval)}</small>`;

const valueColumn = ({ column }: PostsComparison): Column<ComparedPosts> => ({
  name: column,
  value: ({ value }) => valueLabel(value),
});

const wholeTable =
  ({ run }: Scene, name: string) =>
  (format: 'csv' | 'xlsx') =>
    session.table(name, format, run.project.choices);

function groupsTable(scene: Scene, found: PostsComparison) {
  const rows = largest(found.groups, MOST_ROWS);
  const shares = scene.found.classes.map(({ name }, mood): Column<ComparedPosts> => ({
    name: capitalize(name),
    value: (row) => row.shares[mood]?.share ?? '',
    show: (row) => (row.shares[mood] ? withInterval(row.shares[mood]) : ''),
  }));
  const checked: Column<ComparedPosts>[] =
    found.basis === 'sample' ? [{ name: 'Checked', value: (row) => row.checked! }] : [];
  return table(scene.run, {
    name: `posts-by-${found.column}`,
    title: `Sentiment, and the words that set each ${found.column} apart`,
    subtitle: ofAll(rows, found),
    label: 'Comparison',
    method: `${describeShares(scene.found.sentiment!, found.basis)} Words are those that clearly more of a group's posts have than of the others' (weighted log odds).`,
    columns: [
      valueColumn(found),
      { name: 'Posts', value: ({ count }) => count },
      ...checked,
      ...shares,
      {
        name: 'Words',
        value: ({ words }) => words.join(', '),
        show: ({ words }) => html`<span class="telling">${words.slice(0, 6).join(', ')}</span>`,
      },
    ],
    rows,
    all: wholeTable(scene, 'by'),
  });
}

/** A row for each large topic and a column for each large group, since topics have the longer names. */
function topicsTable(scene: Scene, found: PostsComparison) {
  const groups = largest(found.groups, 6);
  const rows = scene.overview.topics.slice(0, TOPICS);
  const cellOf = ({ topics }: ComparedPosts, topic: number) => topics.find(({ group }) => group === topic);
  if (rows.length === 0) return nothing;
  return table(scene.run, {
    name: `topics-by-${found.column}`,
    title: `The share of the largest topics in each ${found.column}`,
    subtitle: ofAll(groups, found),
    label: 'Topics compared',
    method: `${TOPIC_METHOD} The 95% intervals (Wilson) show what chance alone could do.`,
    columns: [
      { name: 'Topic', value: ({ name }) => name },
      ...groups.map((own): Column<(typeof rows)[number]> => ({
        name: valueLabel(own.value),
        value: ({ group }) => cellOf(own, group)?.share ?? 0,
        show: ({ group }) => withInterval(cellOf(own, group) ?? { share: 0, interval: wilson(0, own.count) }),
      })),
    ],
    rows,
    all: wholeTable(scene, 'topics-by'),
  });
}

/** Sentiment, words and topics by the values of a column. */
export function comparisonView(scene: Scene, found: PostsComparison) {
  const overlap = html`<p class="muted">A post can have several values of ${found.column}, and counts for each.</p>`;
  return html`${found.overlaps ? overlap : nothing} ${sharesFigure(scene, found)} ${groupsTable(scene, found)}
  ${topicsTable(scene, found)}`;
}
