import type { DeviceInfo } from '../compute/compute.ts';
import { InputError } from '../core/errors.ts';
import { parseOptions } from '../core/options.ts';
import { DEFAULT_SEED } from '../core/random.ts';
import type { Note } from '../io/options.ts';
import type { RatingsData } from '../io/read.ts';
import { rejectedRows } from '../jobs/results.ts';
import { chooseModel, expectFit, firstChoice } from '../recommend/choice.ts';
import {
  chooseEntries,
  compare as compareEntries,
  type Comparison,
  comparisonTable,
  usualModels,
} from '../recommend/evaluation/compare.ts';
import { evaluate as evaluateChoice, type Evaluation, predictionTable } from '../recommend/evaluation/evaluate.ts';
import { Experiment } from '../recommend/evaluation/experiment.ts';
import type { SplitOptions } from '../recommend/evaluation/split.ts';
import { Call } from './call.ts';
import { type Account, withEngine } from './engine.ts';
import { tableName } from './files.ts';
import type { Source } from './options/common.ts';
import * as schemas from './options/ratings.ts';
import type { CompareOptions, EvaluateOptions } from './options/ratings.ts';
import { openRatings, readTest } from './ratings-input.ts';

export interface EvaluateResult extends Evaluation, Account {
  /** With `auto`, `first` is the time from the start until its first model was scored. */
  ms: Evaluation['ms'] & { read: number; first?: number };
}

export interface CompareResult extends Comparison, Account {
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
}

function splitPart({ split, folds, test }: EvaluateOptions, usual: SplitOptions = {}): SplitOptions {
  if (test && (split || folds)) throw new InputError('A test file takes the place of a split. Give one or the other.');
  return split || folds ? { split, folds } : usual;
}

/** Anything doubtful in a test file. */
function doubtsOf(test?: RatingsData): Note[] {
  const doubts = test?.preview.notes.filter(({ unsure }) => unsure) ?? [];
  if (test?.rows.rejected) doubts.push({ text: `${test.rows.rejected} of its rows were rejected.`, unsure: true });
  return doubts.map((note) => ({ ...note, text: `Test file: ${note.text}` }));
}

/** Trains on part of a ratings file and scores on the rest. */
export async function evaluate(file: Source, input: EvaluateOptions = {}): Promise<EvaluateResult> {
  const options = parseOptions(schemas.evaluateOptions, input);
  const { main, changes } = await openRatings(file, options);
  const choice = chooseModel(changes.model ?? {});
  const split = splitPart(options, main.recipe.split);
  return withEngine(options, { file }, async (engine) => {
    const started = performance.now();
    const call = await Call.open<'ratings'>(engine, main, changes, options);
    const {
      compute,
      rows: { data },
    } = call;
    const test = await readTest(call, options);
    const ms: Partial<EvaluateResult['ms']> = { read: performance.now() - started };
    const experiment = new Experiment(data, choice.seed, { ...split, test });
    const first = firstChoice(choice, experiment);
    if (first) expectFit(compute, data, choice);
    const early = first && (await evaluateChoice(compute, experiment, first, options)).evaluation;
    if (early) {
      ms.first = performance.now() - started;
      options.onFirst?.(early);
    }
    const { evaluation, predicted } = await evaluateChoice(compute, experiment, choice, options);
    for (const [stage, taken] of Object.entries(evaluation.ms) as [keyof Evaluation['ms'], number][])
      ms[stage] = taken + (early?.ms[stage] ?? 0);
    const written = await call.write({
      predictions: predicted && (() => predictionTable(predicted)),
      'rejected-rows': rejectedRows(data, call.recipe, options),
      'rejected-test-rows': test && rejectedRows(test),
    });
    return { ...evaluation, ms: ms as EvaluateResult['ms'], ...call.account(data, doubtsOf(test)), written };
  });
}

/** Scores several models, or several values of one setting, on the same folds. */
export async function compare(file: Source, input: CompareOptions = {}): Promise<CompareResult> {
  const options = parseOptions(schemas.compareOptions, input);
  const { model, settings, models, sweep, seed } = options;
  const given = chooseEntries({ model, settings, models, sweep, seed });
  const split = splitPart(options, { split: 'folds' });
  const { main, changes } = await openRatings(file, options);
  return withEngine(options, { file, names: [tableName('comparison', options)] }, async (engine) => {
    const call = await Call.open<'ratings'>(engine, main, changes, options);
    const {
      compute,
      rows: { data },
    } = call;
    const test = await readTest(call, options);
    const choices = given ?? chooseEntries({ models: usualModels(data.implicit), seed })!;
    const experiment = new Experiment(data, seed ?? DEFAULT_SEED, { ...split, test });
    const comparison = await compareEntries(compute, experiment, choices, sweep?.setting, options);
    return {
      backend: compute.device.backend,
      device: compute.device,
      ...comparison,
      ...call.account(data, doubtsOf(test)),
      written: await call.write({
        comparison: () => comparisonTable(comparison),
        'rejected-rows': rejectedRows(data, call.recipe, options),
      }),
    };
  });
}
