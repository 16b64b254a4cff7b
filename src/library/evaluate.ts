import * as schemas from './options.ts';
import type { DeviceInfo } from '../compute/compute.ts';
import { InputError } from '../data/errors.ts';
import { parseOptions } from '../data/options.ts';
import { DEFAULT_SEED } from '../data/random.ts';
import { describeReading } from '../io/inspection.ts';
import type { RatingsData } from '../io/read.ts';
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
import type { SplitOptions } from '../recommend/split.ts';
import { asTableFiles, tableName, writeFiles } from './files.ts';
import { type Account, rejectedTable, withEngine } from './job.ts';
import { openMain, overSaved } from './main-file.ts';
import type { CompareOptions, EvaluateOptions, Source } from './options.ts';
import { load } from './ratings-input.ts';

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

/** How the ratings were read, and anything doubtful in the test file. */
function describeBoth(data: RatingsData, test?: RatingsData) {
  const doubts = test?.preview.notes.filter(({ unsure }) => unsure) ?? [];
  if (test?.rows.rejected) doubts.push({ text: `${test.rows.rejected} of its rows were rejected.`, unsure: true });
  return {
    ...describeReading(data),
    notes: [...data.preview.notes, ...doubts.map((note) => ({ ...note, text: `Test file: ${note.text}` }))],
  };
}

/** Trains on part of a ratings file and scores on the rest. */
export async function evaluate(file: Source, input: EvaluateOptions = {}): Promise<EvaluateResult> {
  const options = parseOptions(schemas.evaluateOptions, input);
  const { model, settings, seed, out } = options;
  const main = await openMain(file, options, 'ratings');
  const choice = chooseModel(overSaved(main.saved?.recipe.model, { model, settings, seed }));
  const split = splitPart(options, main.saved?.recipe.split);
  return withEngine(
    options,
    async (engine) => {
      const started = performance.now();
      const { data, test, compute } = await load(engine, main, options);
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
      const tables = {
        predictions: predicted && predictionTable(predicted),
        'rejected-rows': rejectedTable(data),
        'rejected-test-rows': test && rejectedTable(test),
      };
      return {
        ...evaluation,
        ms: ms as EvaluateResult['ms'],
        ...describeBoth(data, test),
        written: out ? await writeFiles(out, asTableFiles(tables, options)) : [],
      };
    },
    { file },
  );
}

/** Scores several models, or several values of one setting, on the same folds. */
export async function compare(file: Source, input: CompareOptions = {}): Promise<CompareResult> {
  const options = parseOptions(schemas.compareOptions, input);
  const { model, settings, models, sweep, seed, out } = options;
  const [given, split] = [
    chooseEntries({ model, settings, models, sweep, seed }),
    splitPart(options, { split: 'folds' }),
  ];
  const main = await openMain(file, options, 'ratings');
  return withEngine(
    options,
    async (engine) => {
      const { data, test, compute } = await load(engine, main, options);
      const choices = given ?? chooseEntries({ models: usualModels(data.implicit), seed })!;
      const experiment = new Experiment(data, seed ?? DEFAULT_SEED, { ...split, test });
      const comparison = await compareEntries(compute, experiment, choices, sweep?.setting, options);
      const tables = { comparison: comparisonTable(comparison), 'rejected-rows': rejectedTable(data) };
      return {
        backend: compute.device.backend,
        device: compute.device,
        ...comparison,
        ...describeBoth(data, test),
        written: out ? await writeFiles(out, asTableFiles(tables, options)) : [],
      };
    },
    { file, names: [tableName('comparison', options)] },
  );
}
