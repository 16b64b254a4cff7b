import { timed } from '../../core/job.ts';
import type { Ratings } from '../../core/ratings.ts';
import { formatCount } from '../../core/text.ts';
import type { Tools } from '../../posts/context.ts';
import { findMembership, isInside, type Membership, ratingsInside } from '../../recommend/cbmf/communities.ts';
import type { Round } from '../../recommend/evaluation/experiment.ts';
import type { Fitted } from '../../recommend/model.ts';
import { sampleFiles } from '../../recommend/sample.ts';
import { retrain } from '../../recommend/training/training.ts';
import { rootMeanSquare } from '../../recommend/training/tuning.ts';
import { definePaper } from './paper.ts';
import { holdOut, predictWith, trainModel } from './rating-trials.ts';
import { formatFigure, type PaperRow, sideBySide } from './table.ts';

const BASES = { 'SVD++': 'svdpp', MF: 'mf', FANMF: 'fanmf' };
const FEW_TESTS = 1000;
const COUNTS = [1, 2, 5, 10, 25];
/** The abstract's only figures, by base model and number of communities. They are for MovieLens 100K. */
const CLAIMS: Record<string, Record<number, number>> = { 'SVD++': { 1: 1.26, 25: 0.21 } };
/** The abstract gives no settings, so each model is also fitted with nothing to stop it from learning the noise. */
const UNPENALIZED = { penalty: 0, epochs: 20 };

async function errorOn(ratings: Ratings, fitted: Fitted, tools: Tools): Promise<number | undefined> {
  if (ratings.value.length === 0) return undefined;
  return rootMeanSquare((await predictWith(fitted, ratings, tools)).values, ratings);
}

/** One community is the whole file, and takes no time to find. */
async function divide({ training: { ratings } }: Round, wanted: number, { seed, job }: Tools) {
  const ms = { louvainMs: 0 };
  const whole = { count: 1, users: new Uint32Array(ratings.users), items: new Uint32Array(ratings.items) };
  const membership: Membership =
    wanted > 1 ? await timed(ms, 'louvainMs', () => findMembership(ratings, wanted, seed, job)) : whole;
  return { membership, ...ms };
}

/** The steps of the model `cbmf`, without its blend: a pair inside a community gets that community's model alone. */
async function measure(model: string, { training, test }: Round, membership: Membership, tools: Tools) {
  const ms = { ms: 0 };
  const tested = ratingsInside(membership, test);
  const inside =
    membership.count > 1 ? await retrain(training, ratingsInside(membership, training.ratings), tools) : training;
  // The untimed fit goes first, so that the first row does not pay for compiling.
  const loose = await trainModel(model, inside, tools, UNPENALIZED);
  const local = await timed(ms, 'ms', () => trainModel(model, inside, tools));
  // Fits are remembered, so this is the one that the first row timed.
  const global = await trainModel(model, training, tools);
  const own = await predictWith(local, test, tools);
  const others = await predictWith(global, test, tools);
  const merged = own.values.map((value, row) =>
    isInside(membership, test.user[row]!, test.item[row]!) ? value : others.values[row]!,
  );
  return {
    communities: membership.count,
    inside: tested.value.length / test.value.length,
    trainingRmse: await errorOn(inside.ratings, local, tools),
    heldOutRmse: await errorOn(tested, local, tools),
    oneModelRmse: await errorOn(tested, global, tools),
    unpenalizedTrainingRmse: await errorOn(inside.ratings, loose, tools),
    unpenalizedHeldOutRmse: await errorOn(tested, loose, tools),
    mergedRmse: rootMeanSquare(merged, test),
    ...ms,
  };
}

function conclude(rows: PaperRow[]): string[] {
  function change(key: string, base: string): string {
    const own = rows.filter((row) => row.base === base).map((row) => formatFigure(row[key], 'error'));
    return `from ${own[0]} to ${own.at(-1)}`;
  }
  const merged = Object.keys(BASES).map((base) => `${change('mergedRmse', base)} for ${base}`);
  return [
    `From 1 community to ${rows.at(-1)!.communities}, the RMSE of all held-out ratings goes ${merged.join(', ')}.`,
    `SVD++’s training RMSE goes ${change('trainingRmse', 'SVD++')}, or with no penalty ${change('unpenalizedTrainingRmse', 'SVD++')}.`,
  ];
}

export const cbmf = definePaper({
  id: 'cbmf',
  title: 'CBMF',
  reads: 'ratings',
  sample: () => sampleFiles().slice(0, 1),
  axis: 'communities',
  series: 'base',
  columns: [
    { key: 'base', title: 'Base model', unit: 'name' },
    { key: 'communities', title: 'Communities', unit: 'count' },
    { key: 'inside', title: 'Inside', unit: 'share' },
    ...sideBySide('RMSE inside communities', 'error', [
      ['claimedRmse', 'Claimed', 'claimed'],
      ['heldOutRmse', 'Held out', 'measured'],
      ['trainingRmse', 'Training', 'measured'],
      ['oneModelRmse', 'One model', 'baseline'],
    ]),
    ...sideBySide('RMSE inside, no penalty', 'error', [
      ['unpenalizedHeldOutRmse', 'Held out', 'measured'],
      ['unpenalizedTrainingRmse', 'Training', 'measured'],
    ]),
    ...sideBySide('RMSE of all held out', 'error', [
      ['mergedRmse', 'Merged', 'measured'],
      ['baselineRmse', 'Averages', 'baseline'],
    ]),
    ...sideBySide('Time (ms)', 'ms', [
      ['ms', 'Fit', 'measured'],
      ['louvainMs', 'Louvain', 'measured'],
    ]),
  ],

  async plan(data, tools) {
    const round = await holdOut(data, 'random', tools);
    const { training, test } = round;
    const baselineRmse = await errorOn(test, await trainModel('baseline', training, tools), tools);
    const divisions: ReturnType<typeof divide>[] = [];
    const trials = Object.entries(BASES).flatMap(([base, model]) =>
      COUNTS.map((communities) => ({
        label: `${base}, ${communities === 1 ? 'one model' : `${communities} communities`}`,
        given: { base, communities, claimedRmse: CLAIMS[base]?.[communities] ?? null },
        async measure() {
          const { membership, louvainMs } = await (divisions[communities] ??= divide(round, communities, tools));
          return { ...(await measure(model, round, membership, tools)), baselineRmse, louvainMs };
        },
      })),
    );
    const notes = [
      `The models learn from ${formatCount(training.ratings.value.length)} ratings, and are tested on a random ${formatCount(test.value.length)} others.`,
      '“Inside” is the share of held-out ratings whose user and item are in one community. “One model” is the undivided model on those same ratings. “Merged” leaves the other ratings to it.',
      `Validation rows choose each model’s penalty and epochs. “No penalty” is ${UNPENALIZED.epochs} epochs with the penalty at 0.`,
      'The two claims are for MovieLens 100K, undivided and in 25 communities. The abstract does not say which ratings they were measured on.',
    ];
    if (test.value.length < FEW_TESTS)
      notes.push('The file is small, so the figures inside many communities rest on a handful of ratings.');
    return { trials, notes };
  },

  conclude,
});
