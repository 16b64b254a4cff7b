import { z } from 'zod';
import { reduceRanks } from '../../algorithms/stats/friedman.ts';
import { rankBlocks } from '../../algorithms/stats/ranks.ts';
import type { Compute } from '../../compute/compute.ts';
import { sequence } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { type Job, timed } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import type { ExportTable } from '../../io/export/csv.ts';
import { type Choice, chooseModel, fit, type ModelOptions } from '../choice.ts';
import type { ListFilter } from '../lists/filter.ts';
import type { Settings } from '../model.ts';
import type { Scope } from '../scope.ts';
import { refuseUnlearnable } from '../training/training.ts';
import { partOf, scoreRound } from './evaluate.ts';
import type { Experiment } from './experiment.ts';
import { type Intervals, type Metrics, Scorecard, toIntervals } from './scorecard.ts';
import type { Split } from './split.ts';

const USUAL_MODELS = {
  ratings: ['baseline', 'mf', 'svdpp', 'fanmf', 'bayes', 'popular', 'ease'],
  picks: ['popular', 'itemknn', 'ials', 'ease'],
  history: ['popular', 'recent', 'repeat', 'ease', 'next'],
};
const SIGNIFICANCE = 0.05;

export const entryOptions = z.object({
  /** The ids of the models, each with its default settings. */
  models: z.array(z.string()).min(1, 'Choose at least one').optional(),
  /** In place of several models: one setting of `model`, and the values to try. */
  sweep: z
    .object({
      setting: z.string(),
      values: z
        .array(z.union([z.number(), z.string()]))
        .min(1)
        .max(50),
    })
    .optional(),
});

export type EntryOptions = z.output<typeof entryOptions>;

export interface Entry {
  model: string;
  label: string;
  /** In a sweep, the setting's value. */
  value?: number | string;
  settings: Settings;
  metrics: Metrics;
  intervals: Intervals;
  /** The mean time of a fit. */
  ms: number;
  /** Its mean place over the rounds, from 1, by the comparison's measure. */
  meanRank?: number;
}

export interface Comparison {
  /** What the entries are ordered by, best first. A sweep keeps the order of its values. */
  measure: 'rmse' | 'ndcg10';
  entries: Entry[];
  swept?: string;
  split: { kind: Split['kind']; rounds: number };
  /** Whether the order holds from round to round. It needs two rounds and two entries. */
  friedman?: { statistic: number; p: number };
  sentence: string;
}

/** Checks what is to be compared, before any file is read. The usual models depend on the file, and come later. */
export function chooseEntries({ models, sweep, ...options }: EntryOptions & ModelOptions): Choice[] | undefined {
  if (sweep && (models || !options.model))
    throw new InputError("A sweep tries values of one model's setting. Name that one model.");
  if (sweep)
    return [...new Set(sweep.values)].map((value) =>
      chooseModel({ ...options, settings: { ...options.settings, [sweep.setting]: value } }),
    );
  if (options.model || options.settings)
    throw new InputError('One model and its settings go with a sweep. To compare models, list them.');
  return models && [...new Set(models)].map((model) => chooseModel({ model, seed: options.seed }));
}

export function usualModels(implicit: boolean, hasHistory = false): string[] {
  return USUAL_MODELS[hasHistory ? 'history' : implicit ? 'picks' : 'ratings'];
}

/** Rounds are the blocks and entries the treatments. Gives each entry's mean rank, 1 being the best. */
async function friedmanTest(figures: number[][], lowerIsBetter: boolean) {
  const entries = figures.length;
  const rounds = figures[0]!.length;
  const columns = sequence(entries * rounds).map((at) => at % entries);
  // The test ranks positive numbers upwards.
  const weights = Float32Array.from(
    columns,
    (entry, at) => 1 + (lowerIsBetter ? 1 : -0.5) * figures[entry]![Math.floor(at / entries)]!,
  );
  const start = sequence(rounds + 1).map((round) => round * entries);
  return reduceRanks([rankBlocks({ rows: { start, columns, weights }, treatments: entries })], entries);
}

function conclude(
  [first, second]: Entry[],
  measure: Comparison['measure'],
  friedman: Comparison['friedman'],
  rounds: number,
): string {
  const lead = `${first!.label} has the ${measure === 'rmse' ? 'lowest error' : 'best top-ten score'}.`;
  if (!second || !friedman) return lead;
  const p = friedman.p < 0.001 ? 'p < 0.001' : `p = ${friedman.p.toPrecision(2)}`;
  return friedman.p < SIGNIFICANCE
    ? `${lead} The order is too steady over the ${rounds} rounds to be chance (Friedman test, ${p}), though close neighbours may still be equal.`
    : `${lead} Over ${rounds} rounds, the order could be chance (Friedman test, ${p}).`;
}

/** Scores several models, or several settings of one, on the same rounds. */
export async function compare(
  compute: Compute,
  experiment: Experiment,
  choices: Choice[],
  swept: string | undefined,
  job: Job,
  filter?: ListFilter,
  scope?: Scope,
): Promise<Comparison> {
  const { data, split, seed } = experiment;
  refuseUnlearnable(data.ratings, data.implicit || choices.every(({ model }) => model.learns === 'picks'));
  const runs = choices.map((choice) => {
    const value = swept === undefined ? undefined : (choice.settings[swept] as number | string);
    const label = swept === undefined ? choice.model.label : `${swept} = ${value}`;
    return {
      choice,
      value,
      label,
      card: new Scorecard(split.userIds.length),
      ms: { fit: 0 },
      settings: {} as Settings,
    };
  });
  for (let number = 0; number < split.rounds; number++) {
    const round = await experiment.round(number, { signal: job.signal }, filter, scope);
    for (const [at, run] of runs.entries()) {
      const part = partOf(
        job,
        number * runs.length + at,
        split.rounds * runs.length,
        `${run.label}, round ${number + 1} of ${split.rounds}`,
      );
      part.onProgress?.({ stage: 'fit', fraction: 0 });
      // A copy of the training shares no fit with the other entries, so that each time is the whole time.
      const fitted = await timed(run.ms, 'fit', () => fit(compute, { ...round.training }, run.choice, part));
      await scoreRound(compute, round, fitted, run.card, job);
      run.settings = fitted.settings;
    }
  }

  const measure = runs.filter(({ card }) => card.rounds.rmse).length >= Math.min(2, runs.length) ? 'rmse' : 'ndcg10';
  const rivals = runs.filter(({ card }) => card.rounds[measure]);
  const test =
    rivals.length > 1 && split.rounds > 1
      ? await friedmanTest(
          rivals.map(({ card }) => card.rounds[measure]!),
          measure === 'rmse',
        )
      : undefined;
  const random = new Random(seed, 'bootstrap');
  const entries = runs.map((run): Entry => {
    const { choice, value, label, card, ms, settings } = run;
    const estimates = {
      ...(card.rounds.rmse && card.errorEstimates(card, random)),
      ...card.listEstimates(card, random),
    };
    const meanRank = test?.meanRanks[rivals.indexOf(run)];
    return {
      model: choice.model.id,
      label,
      value,
      settings,
      metrics: card.metrics,
      intervals: toIntervals(estimates),
      ms: ms.fit / split.rounds,
      meanRank,
    };
  });
  const loss = ({ metrics }: Entry) => (measure === 'rmse' ? (metrics.rmse ?? Number.MAX_VALUE) : 0);
  const ordered = entries.toSorted((a, b) => loss(a) - loss(b) || b.metrics.ndcg10! - a.metrics.ndcg10!);
  const friedman = test && { statistic: test.statistic, p: test.p };
  return {
    measure,
    entries: swept ? entries : ordered,
    swept,
    split: { kind: split.kind, rounds: split.rounds },
    friedman,
    sentence: conclude(ordered, measure, friedman, split.rounds),
  };
}

export function comparisonTable({ entries }: Comparison): ExportTable {
  const ranged = ['rmse', 'mae', 'ndcg10', 'recall10', 'precision10'] as const;
  return {
    header: [
      'model',
      'settings',
      ...ranged.flatMap((name) => [name, `${name}_low`, `${name}_high`]),
      'coverage',
      'mean_rank',
      'fit_seconds',
    ],
    rows: entries.map(({ model, settings, metrics, intervals, meanRank, ms }) => [
      model,
      Object.entries(settings)
        .map((pair) => pair.join('='))
        .join(' '),
      ...[
        ...ranged.flatMap((name) => [metrics[name], intervals[name]?.[0], intervals[name]?.[1]]),
        metrics.coverage,
        meanRank,
        ms / 1000,
      ].map((figure) => (typeof figure === 'number' ? Number(figure.toPrecision(5)) : '')),
    ]),
  };
}
