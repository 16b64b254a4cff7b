import type { WeightedRows } from '../../algorithms/text/vectors.ts';
import { gather, largestAt, tally } from '../../core/columns.ts';
import { timed } from '../../core/job.ts';
import { plural } from '../../core/text.ts';
import type { Tools } from '../../posts/context.ts';
import { collect } from '../../posts/f-fmcr/collector.ts';
import { layPheromone, USUAL_ROUNDS } from '../../posts/hdao-pfec/colony.ts';
import { samplePosts } from '../../posts/sample.ts';
import { type PostSplit, scoreVerdicts, splitPosts } from '../../posts/sentiment/sentiment.ts';
import { checkStudy } from '../../posts/study.ts';
import { findGroups, type Groups, linkMessages } from '../../posts/topics/groups.ts';
import { growingSamples, type PostSample, requireLabels } from './growing-samples.ts';
import { definePaper } from './paper.ts';
import { formatFigure, sideBySide } from './table.ts';

/** The paper's tables 2, 3 and 4. It gives the memory in thousands of kilobytes. */
const MS = [2500, 2635, 2655, 2690, 2735, 2755, 2780, 2855, 2950, 3035];
const MEGABYTES = [30, 32, 33, 35, 38, 42, 45, 46, 48, 50];
const ACCURACY = [0.8, 0.7885, 0.77, 0.7625, 0.75, 0.7435, 0.7386, 0.7325, 0.728, 0.7];
const CLAIMS = ACCURACY.map((claimedAccuracy, at) => ({
  posts: 10_000 + 5000 * at,
  claimedAccuracy,
  claimedMs: MS[at]!,
  claimedMegabytes: MEGABYTES[at]!,
}));

/** The size of the typed arrays in some objects, at any depth. One that several hold counts once. */
export function megabytesOf(...holders: unknown[]): number {
  const arrays = new Set<ArrayBufferView>();
  function visit(value: unknown): void {
    if (ArrayBuffer.isView(value)) arrays.add(value);
    else if (value && typeof value === 'object' && !Array.isArray(value)) Object.values(value).forEach(visit);
  }
  holders.forEach(visit);
  return [...arrays].reduce((total, { byteLength }) => total + byteLength, 0) / 1e6;
}

/**
 * Each held-out post takes the label with most weight among the training posts that it is linked to, or with none, the
 * commonest. A message's repeats share one vote. No sample is so large that a message is left out of the links.
 */
export function scoreVotes(
  { start, columns, weights }: WeightedRows,
  { messageOf }: Pick<Groups, 'messageOf'>,
  { training, test }: PostSplit,
  classes: number,
) {
  const { classOf } = test;
  const repeats = tally(gather(messageOf, training), start.length - 1);
  const ballots = new Float32Array(repeats.length * classes);
  for (const post of training) ballots[messageOf[post]! * classes + classOf[post]!]! += 1 / repeats[messageOf[post]!]!;
  const commonest = largestAt(tally(gather(classOf, training), classes));
  return scoreVerdicts(test, classes, (post) => {
    const message = messageOf[post]!;
    const votes = new Float64Array(classes);
    for (let at = start[message]!; at < start[message + 1]!; at++)
      for (let label = 0; label < classes; label++)
        votes[label]! += weights[at]! * ballots[columns[at]! * classes + label]!;
    return votes.some(Boolean) ? largestAt(votes) : commonest;
  });
}

async function measure({ posts, labels }: PostSample, tools: Tools) {
  const settings = checkStudy({ settings: { rounds: USUAL_ROUNDS } }).settings;
  const ms = { links: 0, groups: 0 };
  const collection = await timed(ms, 'links', () => collect({ ...posts, vector: undefined }, tools));
  const linking = await timed(ms, 'links', () => linkMessages(collection, tools, { most: Infinity }));
  const groups = await timed(ms, 'groups', () => findGroups(collection, settings, tools, linking));

  const { links, index, topics } = linking;
  const undated = posts.time
    ? await layPheromone(links, index.rows, topics.terms.length, settings.rounds, tools)
    : groups.trails;
  const split = splitPosts(collection, labels, tools.seed);
  const vote = (over: WeightedRows) => scoreVotes(over, topics, split, labels.classes.length);
  const plain = vote(links);
  return {
    accuracy: vote(groups.trails)?.accuracy,
    undatedAccuracy: vote(undated)?.accuracy,
    neighboursAccuracy: plain?.accuracy,
    baselineAccuracy: plain?.baseline,
    ms: ms.links + ms.groups,
    neighboursMs: ms.links,
    megabytes: megabytesOf(collection.corpus.tokens, linking, groups),
    neighboursMegabytes: megabytesOf(collection.corpus.tokens, linking),
  };
}

export const hdaoPfec = definePaper({
  id: 'hdao-pfec',
  title: 'HDAO-PFEC',
  reads: 'posts',
  sample: () => [samplePosts(84_000)],
  axis: 'posts',
  columns: [
    { key: 'posts', title: 'Posts', unit: 'count' },
    ...sideBySide('Accuracy', 'share', [
      ['claimedAccuracy', 'Claimed', 'claimed'],
      ['accuracy', 'Measured', 'measured'],
      ['undatedAccuracy', 'Without dates', 'measured'],
      ['baselineAccuracy', 'Commonest label', 'baseline'],
      ['neighboursAccuracy', 'Plain links', 'baseline'],
    ]),
    ...sideBySide('Time (ms)', 'ms', [
      ['claimedMs', 'Claimed', 'claimed'],
      ['ms', 'Measured', 'measured'],
      ['neighboursMs', 'Plain links', 'baseline'],
    ]),
    ...sideBySide('Memory (MB)', 'megabytes', [
      ['claimedMegabytes', 'Claimed', 'claimed'],
      ['megabytes', 'Measured', 'measured'],
      ['neighboursMegabytes', 'Plain links', 'baseline'],
    ]),
  ],

  async plan(posts, tools) {
    const { trials, notes } = await growingSamples(posts, await requireLabels(posts), CLAIMS, tools.seed, (sample) =>
      measure(sample, tools),
    );
    const own = [
      'A held-out post’s linked posts vote on its label. Plain links stop before the ants, and weigh each vote by the cosine alone.',
      'Links fade with time. Where the date gives a label away that raises the accuracy, so it is also measured without dates.',
      'Memory is the arrays that the stages hand on: tokens, weights, index, links, pheromone and groups. The whole program needs more.',
      'The claims are for Sentiment140, and their times for a Hadoop cluster of Core 2 Duo machines.',
    ];
    return { trials, notes: [...notes, ...own] };
  },

  conclude(rows) {
    const last = rows.at(-1)!;
    const share = (key: string) => formatFigure(last[key], 'share');
    if (last.accuracy === null) return ['The posts are too much alike for any to be held out.'];
    return [
      `On ${plural(last.posts as number, 'post')}, the ants’ links vote for the right label of ${share('accuracy')} of the held-out posts, or ${share('undatedAccuracy')} without dates.`,
      `Plain links score ${share('neighboursAccuracy')}, and the commonest label ${share('baselineAccuracy')}.`,
    ];
  },
});
