import type { Compute, DeviceInfo } from '../compute/compute.ts';
import { shortest, sum } from '../data/columns.ts';
import type { Epoch, Job } from '../data/job.ts';
import { Random } from '../data/random.ts';
import { formatCount } from '../data/text.ts';
import type { ExportTable } from '../io/csv.ts';
import type { RatingsContent } from '../io/ratings.ts';
import { bootstrap, type Estimate } from '../stats/bootstrap.ts';
import { type Choice, chooseModel, fit } from './choice.ts';
import { type Errors, meanErrors, predict, Scorer } from './metrics.ts';
import type { Fitted } from './model.ts';
import { type Split, splitAtRandom, splitByFile } from './split.ts';
import { prepareTraining, refuseUnlearnable } from './training.ts';
import { rankingVerdict, ratingVerdict, type Verdict } from './verdict.ts';

/** `null` where a measure does not apply or is not taken. */
export interface Metrics {
  rmse: number | null;
  mae: number | null;
  ndcg10: number | null;
}

export interface Evaluation {
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
  model: string;
  label: string;
  settings: Record<string, number>;
  seed: number;
  split: { train: number; test: number; testUsers: number; rankedUsers: number };
  verdict: Verdict;
  metrics: Metrics;
  /** 95% intervals, from a bootstrap over users. */
  intervals: Partial<Record<keyof Metrics, [low: number, high: number]>>;
  baselines: { label: string; metrics: Metrics }[];
  epochs: Epoch[];
  warnings: string[];
  /** `prepare` splits and groups the rows, `fit` trains the model, and `score` includes the baselines. */
  ms: { prepare: number; fit: number; score: number };
}

/** The share by which `model` exceeds `baseline`. Against a baseline of zero, any excess counts as doubling it. */
const excess = (model: number, baseline: number) => (baseline > 0 ? model / baseline - 1 : Math.sign(model));
const interval = ({ low, high }: Estimate): [number, number] => [low, high];

interface Scoring {
  compute: Compute;
  split: Split;
  scorer: Scorer;
  fitted: Fitted;
  fitBaseline(id: string): Promise<{ label: string; fitted: Fitted }>;
  random: Random;
  job: Job;
}

async function scoreRanking({ compute, scorer, fitted, fitBaseline, random, job }: Scoring) {
  const popular = await fitBaseline('popular');
  const model = await compute.run(job, (k) => scorer.ndcg(k, fitted));
  const baseline = await compute.run(job, (k) => scorer.ndcg(k, popular.fitted));
  const users = model.length;
  const { ndcg, baselineNdcg, gain } = bootstrap(
    { model, baseline, users: new Uint8Array(users).fill(1) },
    (total) => ({
      ndcg: total.model / total.users,
      baselineNdcg: total.baseline / total.users,
      gain: excess(total.model, total.baseline),
    }),
    random,
  );
  return {
    verdict: rankingVerdict(model.filter(Boolean).length / users, gain, users),
    ndcg,
    baseline: { label: popular.label, metrics: { rmse: null, mae: null, ndcg10: baselineNdcg.value } },
  };
}

async function scoreRatings({ compute, split: { test }, scorer, fitted, fitBaseline, random, job }: Scoring) {
  const averages = await fitBaseline('baseline');
  const predicted = await compute.run(job, (k) => predict(k, fitted, test));
  const row = (label: string, errors: Errors) => ({ label, metrics: { ...scorer.means(errors), ndcg10: null } });
  const averagesErrors = scorer.errors(await compute.run(job, (k) => predict(k, averages.fitted, test)));
  const overallErrors = scorer.errors(new Float32Array(test.value.length).fill(fitted.scale.mean));
  // On pure noise the overall average is the harder one to beat.
  const rival = sum(overallErrors.absolute) < sum(averagesErrors.absolute) ? overallErrors : averagesErrors;
  const { rmse, mae, gain } = bootstrap(
    { ...scorer.errors(predicted), baseline: rival.absolute, rows: scorer.rowCounts },
    (total) => ({ ...meanErrors(total), gain: -excess(total.absolute, total.baseline) }),
    random,
  );
  return {
    verdict: ratingVerdict(mae.value, gain, scorer.rowCounts.length, fitted.scale),
    rmse,
    mae,
    baselines: [row(averages.label, averagesErrors), row('One overall average', overallErrors)],
    predicted,
  };
}

function predictionTable({ test, userIds, itemIds }: Split, predicted: Float32Array): ExportTable {
  return {
    header: ['user', 'item', 'rating', 'predicted'],
    rows: {
      *[Symbol.iterator]() {
        for (let row = 0; row < predicted.length; row++) {
          yield [
            userIds[test.user[row]!]!,
            itemIds[test.item[row]!]!,
            shortest(test.value[row]!),
            shortest(predicted[row]!),
          ];
        }
      },
    },
  };
}

/** Trains on part of the rows and scores on the rest, or on `testFile`. No test row reaches the model. */
export async function evaluate(
  compute: Compute,
  data: RatingsContent,
  choice: Choice,
  job: Job,
  testFile?: RatingsContent,
) {
  const { model, seed } = choice;
  const ranking = data.implicit || !!model.ranksOnly;
  refuseUnlearnable(data.ratings, ranking);
  const started = performance.now();
  const split = testFile ? splitByFile(data, testFile) : splitAtRandom(data, seed);
  const training = await prepareTraining(split.train, data.implicit, seed, job);
  const prepared = performance.now();
  const fitted = await fit(compute, training, choice, job);
  const trained = performance.now();

  job.onProgress?.({ stage: 'score', fraction: 0 });
  const scoring: Scoring = {
    compute,
    split,
    scorer: new Scorer(split, new Random(seed, 'ranked users')),
    fitted,
    random: new Random(seed, 'bootstrap'),
    job,
    async fitBaseline(id) {
      const baseline = chooseModel({ model: id, seed });
      return { label: baseline.model.label, fitted: await fit(compute, training, baseline, job) };
    },
  };
  const ratings = ranking ? undefined : await scoreRatings(scoring);
  job.onProgress?.({ stage: 'score', fraction: 0.3 });
  const lists = await scoreRanking(scoring);

  const [testUsers, rankedUsers] = [scoring.scorer.rowCounts.length, scoring.scorer.ranked.length];
  const sampled = `The top-ten score rests on a random ${formatCount(rankedUsers)} of the users.`;
  const evaluation: Evaluation = {
    backend: compute.device.backend,
    device: compute.device,
    model: model.id,
    label: model.label,
    settings: fitted.settings,
    seed,
    split: {
      train: split.train.value.length,
      test: split.test.value.length,
      testUsers,
      rankedUsers,
    },
    verdict: (ratings ?? lists).verdict,
    metrics: { rmse: ratings?.rmse.value ?? null, mae: ratings?.mae.value ?? null, ndcg10: lists.ndcg.value },
    intervals: {
      ...(ratings && { rmse: interval(ratings.rmse), mae: interval(ratings.mae) }),
      ndcg10: interval(lists.ndcg),
    },
    baselines: [...(ratings?.baselines ?? []), lists.baseline].filter(({ label }) => label !== model.label),
    epochs: fitted.epochs,
    warnings: rankedUsers < testUsers ? [...split.warnings, sampled] : split.warnings,
    ms: { prepare: prepared - started, fit: trained - prepared, score: performance.now() - trained },
  };
  return { evaluation, predictions: ratings && predictionTable(split, ratings.predicted) };
}
