import type { DeviceInfo } from '../compute/compute.ts';
import { InputError } from '../core/errors.ts';
import { parseOptions } from '../core/options.ts';
import { DEFAULT_SEED } from '../core/random.ts';
import type { Note } from '../io/options.ts';
import type { RatingsData } from '../io/read.ts';
import { type GroupTotals, scopeOf, totalsBy, totalsTable } from '../jobs/ratings/selection.ts';
import { rejectedRows } from '../jobs/results.ts';
import { type Choice, chooseModel, expectFit, firstChoice } from '../recommend/choice.ts';
import {
  chooseEntries,
  compare as compareEntries,
  type Comparison,
  comparisonTable,
  usualModels,
} from '../recommend/evaluation/compare.ts';
import { evaluate as evaluateChoice, type Evaluation, predictionTable } from '../recommend/evaluation/evaluate.ts';
import { Experiment } from '../recommend/evaluation/experiment.ts';
import { usualSplit } from '../recommend/evaluation/split-by-time.ts';
import type { SplitOptions } from '../recommend/evaluation/split.ts';
import { allowedItems } from '../recommend/lists/filter.ts';
import { Call } from './call.ts';
import { type Account, withEngine } from './engine.ts';
import { tableName } from './files.ts';
import type { Source } from './options/common.ts';
import * as schemas from './options/ratings.ts';
import type { CompareOptions, EvaluateOptions } from './options/ratings.ts';
import { exclusions, openRatings, readTest } from './ratings-input.ts';

export interface EvaluateResult extends Evaluation, Account {
  by?: GroupTotals[];
  /** With `auto`, `first` is the time from the start until its first model was scored. */
  ms: Evaluation['ms'] & { read: number; first?: number };
}

export interface CompareResult extends Comparison, Account {
  by?: GroupTotals[];
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
}

function splitPart({ split, folds, test }: EvaluateOptions, usual: SplitOptions = {}): SplitOptions {
  if (test && (split || folds)) throw new InputError('A test file takes the place of a split. Give one or the other.');
  return split || folds ? { split, folds } : usual;
}

/** What a test is to follow: the lists' filter and the selection. With `by`, the selected rows are added up too. */
async function focusOf(call: Call<'ratings'>, { lists, include, where, exclude }: EvaluateOptions) {
  const { data } = call.rows;
  const filter = { lists, include, where, exclude: (await exclusions(data, exclude)).ids };
  allowedItems(data, filter);
  const { selection = {} } = call.choices;
  const { by, conditions = [] } = selection;
  if (by === undefined && conditions.length === 0) return { filter };
  const columns = await call.columns();
  const totals = by === undefined ? undefined : totalsBy(columns, data, { ...selection, by });
  return {
    filter,
    scope: scopeOf(columns, data, selection),
    totals,
    table: totals && (() => totalsTable(data, totals)),
  };
}

/** A shop with dates is tested on what came later unless a split is given, and so is whatever follows time. */
function splitFor(
  data: RatingsData,
  given: SplitOptions,
  { lists = 'new' }: EvaluateOptions,
  choices: Choice[] = [],
): SplitOptions {
  const followsTime = data.purchases || lists !== 'new' || choices.some(({ model }) => model.needsHistory);
  return followsTime && !given.split && !given.folds ? usualSplit(data) : given;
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
    const { filter, scope, totals, table } = await focusOf(call, options);
    const experiment = new Experiment(data, choice.seed, { ...splitFor(data, split, options, [choice]), test });
    const first = firstChoice(choice, experiment);
    if (first) expectFit(compute, data, choice);
    const early = first && (await evaluateChoice(compute, experiment, first, options, filter, scope)).evaluation;
    if (early) {
      ms.first = performance.now() - started;
      options.onFirst?.(early);
    }
    const { evaluation, predicted } = await evaluateChoice(compute, experiment, choice, options, filter, scope);
    for (const [stage, taken] of Object.entries(evaluation.ms) as [keyof Evaluation['ms'], number][])
      ms[stage] = taken + (early?.ms[stage] ?? 0);
    const written = await call.write({
      predictions: predicted && (() => predictionTable(predicted)),
      'rejected-rows': rejectedRows(data, call.recipe, options),
      by: table,
      'rejected-test-rows': test && rejectedRows(test),
    });
    return {
      ...evaluation,
      ms: ms as EvaluateResult['ms'],
      by: totals?.groups,
      ...call.account(data, doubtsOf(test)),
      written,
    };
  });
}

/** Scores several models, or several values of one setting, on the same folds. */
export async function compare(file: Source, input: CompareOptions = {}): Promise<CompareResult> {
  const options = parseOptions(schemas.compareOptions, input);
  const { model, settings, models, sweep, seed } = options;
  const given = chooseEntries({ model, settings, models, sweep, seed });
  const split = splitPart(options);
  const { main, changes } = await openRatings(file, options);
  return withEngine(options, { file, names: [tableName('comparison', options)] }, async (engine) => {
    const call = await Call.open<'ratings'>(engine, main, changes, options);
    const {
      compute,
      rows: { data },
    } = call;
    const test = await readTest(call, options);
    const { filter, scope, totals, table } = await focusOf(call, options);
    const { split: kind = 'folds', folds } = splitFor(data, split, options, given);
    const experiment = new Experiment(data, seed ?? DEFAULT_SEED, { split: kind, folds, test });
    const choices = given ?? chooseEntries({ models: usualModels(data.implicit, !!experiment.split.history), seed })!;
    const comparison = await compareEntries(compute, experiment, choices, sweep?.setting, options, filter, scope);
    return {
      backend: compute.device.backend,
      device: compute.device,
      ...comparison,
      by: totals?.groups,
      ...call.account(data, doubtsOf(test)),
      written: await call.write({
        comparison: () => comparisonTable(comparison),
        by: table,
        'rejected-rows': rejectedRows(data, call.recipe, options),
      }),
    };
  });
}
