import { gather, NONE, sequence, sum, tally, where } from '../../core/columns.ts';
import { checkpoint } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import { gatherRatings } from '../../core/ratings.ts';
import { ListTest } from '../evaluation/list-test.ts';
import { holdOutItems } from '../evaluation/split.ts';
import { fitModel, step } from '../fit.ts';
import type { FitContext, Trial } from '../model.ts';
import { PickScorer } from '../scorers/pick-scorer.ts';
import type { Scorer } from '../scorers/scorer.ts';
import { blendWeights } from '../training/blend-weights.ts';
import { retrain, type Training, withoutValidation } from '../training/training.ts';
import { rootMeanSquare } from '../training/tuning.ts';
import type { Candidate } from './candidates.ts';

/** An item with this many ratings is half new. */
const HALF_COLD = 5;
const COLD_ITEM_SHARE = 0.12;
const WARM_EVENNESS = 0.001;
const COLD_EVENNESS = 0.005;
/** A model with less weight than this is not worth its time. */
const LEAST_WEIGHT = 0.04;
const MOST_VALIDATION_PAIRS = 2e7;
/** The shares at which a further ranking model is tried. */
const MIXES = [0.25, 0.5];

export const coldness = (ratings: number) => 1 / (1 + (ratings / HALF_COLD) ** 4);

const toTrial = ({ model, settings }: Candidate, measure: Trial['measure']): Trial => ({
  model: model.id,
  label: model.label,
  settings,
  measure,
  weight: 1,
});

/** Fits candidates in turn, each with a part of the progress bar that suits its work. */
export async function fitEach(
  training: Training,
  candidates: Pick<Candidate, 'model' | 'settings' | 'work'>[],
  verb: string,
  context: FitContext,
): Promise<Scorer[]> {
  const all = sum(candidates.map(({ work }) => work)) || 1;
  const scorers: Scorer[] = [];
  let done = 0;
  for (const { model, settings, work } of candidates) {
    const own = step(context, done / all, (done += work) / all, false, `${verb} ${model.label}`);
    own.job.onProgress!({ stage: 'fit', fraction: 0 });
    scorers.push((await fitModel(model, training, settings, own)).scorer);
  }
  return scorers;
}

/** Where items have content, some also lose all or nearly all of their ratings, so that new items are tested too. */
function ratingValidation(training: Training, seed: number) {
  const { ratings, aside, content } = training;
  const cold =
    content.items && holdOutItems(ratings, COLD_ITEM_SHARE, (item) => 3 * (item % 2), new Random(seed, 'cold items'));
  const held = cold ? aside.map((isAside, row) => isAside | cold[row]!) : aside;
  const used = held.includes(0) ? held : aside;
  const tested = where(used, 1);
  return {
    rows: gatherRatings(ratings, where(used, 0)),
    validation: gatherRatings(ratings, tested),
    wasMadeCold: (row: number) => used === held && cold?.[tested[row]!] === 1,
  };
}

export async function tryRaters(training: Training, candidates: Candidate[], context: FitContext): Promise<Trial[]> {
  const trials = candidates.map((candidate) => toTrial(candidate, 'rmse'));
  if (trials.length < 2) return trials;
  const { rows, validation, wasMadeCold } = ratingValidation(training, context.seed);
  const quick = candidates.map((candidate) => ({
    ...candidate,
    settings: candidate.trialSettings,
  }));
  const predictions: Float32Array[] = [];
  for (const scorer of await fitEach(await retrain(training, rows, context), quick, 'Trying', context))
    predictions.push((await scorer.predict(context.k, validation)).values);

  const counts = tally(rows.item, rows.items);
  const coldnessOf = (row: number) => (training.content.items ? coldness(counts[validation.item[row]!]!) : 0);
  function weigh(emphasis: (row: number) => number, evenness: number): number[] {
    const kept = blendWeights(predictions, validation.value, emphasis, evenness).map((weight) =>
      weight < LEAST_WEIGHT ? 0 : weight,
    );
    return kept.map((weight) => weight / sum(kept));
  }
  const warm = weigh((row) => (wasMadeCold(row) ? 0 : 1 - coldnessOf(row)), WARM_EVENNESS);
  const cold = training.content.items && weigh(coldnessOf, COLD_EVENNESS);
  const usual = sequence(validation.value.length).filter((row) => !wasMadeCold(row));
  return trials.map((trial, at) => ({
    ...trial,
    score: rootMeanSquare(gather(predictions[at]!, usual), gatherRatings(validation, usual)),
    weight: warm[at]!,
    coldWeight: cold?.[at],
  }));
}

/** The scorers of the ranking trials that have a weight, as one. */
export function mixRankers(trials: Trial[], scorers: Scorer[]): PickScorer {
  return PickScorer.mix(
    trials.flatMap(({ weight, unit }, at) =>
      weight ? [{ scorer: scorers[at] as PickScorer, weight: weight / unit! }] : [],
    ),
  );
}

/** Starts from the best, and mixes in each of the others if that ranks the validation rows better. */
export async function tryRankers(training: Training, candidates: Candidate[], context: FitContext): Promise<Trial[]> {
  const { k, seed } = context;
  const trials = candidates.map((candidate) => toTrial(candidate, 'ndcg10'));
  const rest = await retrain(training, withoutValidation(training), context);
  const test = new ListTest(
    rest.byUser,
    training.validation,
    MOST_VALIDATION_PAIRS,
    new Random(seed, 'validation users'),
  );
  const models = await fitEach(rest, candidates, 'Trying', context);
  for (const [at, trial] of trials.entries()) {
    const lists = await test.lists(k, models[at]!);
    const listed = lists.scores.filter((_, place) => lists.ids[place] !== NONE);
    Object.assign(trial, {
      score: sum(test.score(lists).ndcg) / test.users.length,
      weight: 0,
      unit: Math.max(1e-9, sum(listed) / listed.length || 0),
    });
  }

  const [first, ...others] = trials.toSorted((a, b) => b.score! - a.score!);
  let best = { score: first!.score!, weights: trials.map((trial) => +(trial === first)) };
  for (const other of others) {
    const before = best.weights;
    for (const share of MIXES) {
      const weights = trials.map((trial, at) => (trial === other ? share : (1 - share) * before[at]!));
      const mixed = mixRankers(
        trials.map((trial, at) => ({ ...trial, weight: weights[at]! })),
        models,
      );
      await checkpoint(context.job);
      const score = await test.meanNdcg(k, mixed);
      if (!(score > best.score)) break;
      best = { score, weights };
    }
  }
  return trials.map((trial, at) => ({ ...trial, weight: best.weights[at]! }));
}
