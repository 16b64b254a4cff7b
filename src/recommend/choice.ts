import { z } from 'zod';
import type { Compute } from '../compute/compute.ts';
import { InputError } from '../core/errors.ts';
import type { Job } from '../core/job.ts';
import { describeSettings, parseOptions, type SettingDescription } from '../core/options.ts';
import { DEFAULT_SEED } from '../core/random.ts';
import { demandOf, fitModel, sizeOf } from './fit.ts';
import type { Fitted, Model, ModelSelection } from './model.ts';
import { auto, firstModel } from './models/auto.ts';
import { MODELS } from './models/index.ts';
import type { PurchaseHistory } from './next/history.ts';
import type { Evidence, Training } from './training/training.ts';

export const modelOptions = z.object({
  /** A model's id. The default is `auto`. */
  model: z.string().optional(),
  settings: z.record(z.string(), z.unknown()).optional(),
  seed: z.int32().optional(),
});

export type ModelOptions = z.output<typeof modelOptions>;

/** A model with checked settings. */
export interface Choice {
  model: Model;
  settings: Record<string, unknown>;
  seed: number;
}

export function chooseModel(options: ModelOptions): Choice {
  const { model: id = 'auto', settings, seed = DEFAULT_SEED } = parseOptions(modelOptions, options);
  const model = MODELS.find((candidate) => candidate.id === id);
  if (!model)
    throw new InputError(`There is no model "${id}". The models are: ${MODELS.map(({ id }) => id).join(', ')}.`);
  return { model, settings: parseOptions(model.schema, settings, 'setting'), seed };
}

/** The options that repeat a fit on any device. */
export function optionsOf({ model, settings, seed }: Choice, { settings: { effort } }: Fitted): ModelOptions {
  return { model: model.id, settings: effort ? { ...settings, effort } : settings, seed };
}

/**
 * The quick model that `auto` shows first. Its fit is part of `auto`'s, so with one round it costs next to nothing.
 * With a history, the whole of `auto` is as quick.
 */
export function firstChoice(
  { model, seed }: Choice,
  { data, split }: { data: { implicit: boolean }; split: { rounds: number; history?: PurchaseHistory } },
): Choice | undefined {
  const hasFirst = model === auto && split.rounds === 1 && !split.history;
  return hasFirst ? chooseModel({ model: firstModel(data.implicit).id, seed }) : undefined;
}

/** Starts to choose the device for a fit, which can go on while a first model is trained. */
export function expectFit(
  compute: Compute,
  { ratings, implicit }: Pick<Evidence, 'ratings' | 'implicit'>,
  { model, settings }: Choice,
): void {
  compute.expect(demandOf(model, sizeOf({ ratings, implicit, content: {} }), settings));
}

export function fit(
  compute: Compute,
  training: Training,
  { model, settings, seed }: Choice,
  job: Job,
  selection?: ModelSelection,
): Promise<Fitted> {
  return compute.run(
    job,
    (k) => fitModel(model, training, settings, { k, seed, job, selection }),
    demandOf(model, sizeOf(training), settings),
  );
}

/** What a fit to these rows would choose, without the fit. The model must have `select`. */
export function select(compute: Compute, training: Training, { model, settings, seed }: Choice, job: Job) {
  return compute.run(
    job,
    (k) => model.select!(training, settings, { k, seed, job }),
    demandOf(model, sizeOf(training), settings),
  );
}

export interface ModelDescription {
  id: string;
  label: string;
  about: string;
  learns: Model['learns'];
  needsHistory?: boolean;
  settings: SettingDescription[];
}

/** The models as plain data, for forms and help. */
export function describeModels(): ModelDescription[] {
  return MODELS.map(({ id, label, about, learns, needsHistory, schema }) => ({
    id,
    label,
    about,
    learns,
    needsHistory,
    settings: describeSettings(schema),
  }));
}
