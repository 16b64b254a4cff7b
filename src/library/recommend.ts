import { host } from '#host';
import * as schemas from './options.ts';
import type { Compute, DeviceInfo } from '../compute/compute.ts';
import { InputError } from '../data/errors.ts';
import { parseOptions } from '../data/options.ts';
import { findId } from '../data/search.ts';
import type { ExportTable } from '../io/csv.ts';
import { describeReading, inspect as inspectData, type Inspection } from '../io/inspection.ts';
import type { RatingsData } from '../io/read.ts';
import { tableFile, type TableFormat } from '../io/tables.ts';
import { chooseModel, optionsOf } from '../recommend/choice.ts';
import { type CommunityPicture, pictureCommunities } from '../recommend/community-picture.ts';
import { evaluate } from '../recommend/evaluation/evaluate.ts';
import { Experiment } from '../recommend/evaluation/experiment.ts';
import { allowedItems } from '../recommend/filter.ts';
import type { Settings, Trial } from '../recommend/model.ts';
import type { NewItem } from '../recommend/new-item.ts';
import {
  type Companion,
  type ListOptions,
  type Recommendation,
  Recommender,
  type SimilarItem,
} from '../recommend/recommender.ts';
import { usualSplit } from '../recommend/split-by-time.ts';
import { MODEL_TABLES, type ModelTable, tablesOf } from '../recommend/tables.ts';
import { Engine } from '../workers/engine.ts';
import { asTableFiles, tableName, writeFiles } from './files.ts';
import { type Account, rejectedTable, withEngine } from './job.ts';
import { checkSave, definedOf, openMain, overSaved, savedWork, saveProject } from './main-file.ts';
import type { RecommendOptions, Source, TrainOptions } from './options.ts';
import { exclusions, load } from './ratings-input.ts';

export interface RecommendResult extends Account {
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
  model: string;
  settings: Settings;
  trials?: Trial[];
  communities?: Omit<CommunityPicture, 'grid'>;
  user?: string;
  /** Empty if no user was named. */
  items: Recommendation[];
  /** For the `item` that was named. */
  similar?: SimilarItem[];
  together?: Companion[];
  /** For the item that `describe` describes. */
  newItem?: NewItem;
}

/** A model trained on all rows. Close it when done: it holds threads and the GPU. */
export interface TrainedModel extends Pick<
  Recommender,
  'recommend' | 'recommendFor' | 'similar' | 'together' | 'newItem' | 'predict'
> {
  inspection: Inspection;
  settings: Settings;
  csv(table: ModelTable, options?: ListOptions): Promise<Blob>;
  xlsx(table: ModelTable, options?: ListOptions): Promise<Blob>;
  close(): Promise<void>;
}

/** Checks which model is wanted. Gives its saved fit too, if the file is a project and no option asks for another. */
async function openRatings(file: Source, options: TrainOptions) {
  const { model, settings, seed, items, users } = options;
  const main = await openMain(file, options, 'ratings');
  const kept = savedWork(main, { model, settings, seed, items, users });
  const wanted = overSaved(main.saved?.recipe.model, { model, settings, seed });
  const choice = chooseModel(kept?.model ?? wanted);
  const fit = async (compute: Compute, data: RatingsData) =>
    kept ? new Recommender(compute, data, kept.fitted, choice) : Recommender.train(compute, data, choice, options);
  return { main, kept, wanted, choice, fit };
}

/** Trains on all rows, then answers about one user or item, or writes everyone's lists to `out`, or both. */
export async function recommend(file: Source, input: RecommendOptions = {}): Promise<RecommendResult> {
  const options = parseOptions(schemas.recommendOptions, input);
  const { user, item, describe, out, save, top, order, where } = options;
  const { main, kept, wanted, choice, fit } = await openRatings(file, options);
  checkSave(main, options);
  return withEngine(
    options,
    async (engine) => {
      const { compute, input: given, own, data, joined } = await load(engine, main, options);
      const exclude = await exclusions(engine, data, options.exclude);
      const list: ListOptions = { ...main.saved?.notes.lists, ...definedOf({ top, order, where, exclude }) };
      // A mistake is better found before the training than after it.
      if (user !== undefined) findId(data.users, user, 'user');
      if (item !== undefined) findId(data.items, item, 'item');
      allowedItems(data, list);

      const split = main.saved?.recipe.split;
      // The page opens a project at its verdict, so a model that is to be saved is tested too.
      const tested =
        save === undefined
          ? undefined
          : (kept ??
            (await evaluate(
              compute,
              new Experiment(data, choice.seed, split?.split ? split : usualSplit(data)),
              choice,
              options,
            )));
      const recommender = await fit(compute, data);
      const { fitted, catalogue } = recommender;
      const tables: Record<string, ExportTable | undefined> = { 'rejected-rows': rejectedTable(data) };
      if (out)
        for (const name of tablesOf(recommender))
          tables[name] = await MODEL_TABLES[name].build(recommender, list, options);
      const { grid: _, ...communities } = fitted.communities
        ? pictureCommunities(catalogue, fitted.communities)
        : { grid: 0 };
      const written = out ? await writeFiles(out, asTableFiles(tables, options)) : [];
      if (tested) {
        const { evaluation, predicted } = tested;
        const model = { fitted, model: optionsOf(choice, fitted), isFirst: !!kept?.isFirst, evaluation, predicted };
        const work = { kind: 'ratings' as const, own, data, joined, ...model };
        written.push(...(await saveProject(save!, main, { ...given, model: wanted, split }, work, list)));
      }
      return {
        backend: compute.device.backend,
        device: compute.device,
        model: choice.model.id,
        settings: fitted.settings,
        trials: fitted.trials,
        communities: 'count' in communities ? communities : undefined,
        user,
        items: user === undefined ? [] : await recommender.recommend(user, list),
        ...(item !== undefined && {
          similar: await recommender.similar(item, list),
          together: await recommender.together(item, list),
        }),
        newItem: describe === undefined ? undefined : await recommender.newItem(describe, list),
        ...describeReading(data),
        written,
      };
    },
    { file, names: [tableName('recommendations', options)] },
  );
}

async function exportTable(recommender: Recommender, table: ModelTable, format: TableFormat, list: ListOptions = {}) {
  const tables = tablesOf(recommender);
  if (!tables.includes(table))
    throw new InputError(`This model has no table "${table}". It has: ${tables.join(', ')}.`);
  return tableFile(await MODEL_TABLES[table].build(recommender, list, {}), format);
}

/** Trains on all rows, and keeps the model for any number of questions. */
export async function train(file: Source, input: TrainOptions = {}): Promise<TrainedModel> {
  const options = parseOptions(schemas.trainOptions.omit({ out: true, format: true, overwrite: true }), input);
  const { main, fit } = await openRatings(file, options);
  const engine = new Engine(host.platform(), options.threads);
  try {
    const { data, compute } = await load(engine, main, options);
    const recommender = await fit(compute, data);
    const filtered = (list?: ListOptions) => ({ ...main.saved?.notes.lists, ...list });
    return {
      inspection: inspectData(data),
      settings: recommender.fitted.settings,
      recommend: (user, list) => recommender.recommend(user, filtered(list)),
      recommendFor: (ratings, list) => recommender.recommendFor(ratings, filtered(list)),
      similar: (item, list) => recommender.similar(item, filtered(list)),
      together: (item, list) => recommender.together(item, filtered(list)),
      newItem: (description, list) => recommender.newItem(description, filtered(list)),
      predict: (user, item) => recommender.predict(user, item),
      csv: (table, list) => exportTable(recommender, table, 'csv', filtered(list)),
      xlsx: (table, list) => exportTable(recommender, table, 'xlsx', filtered(list)),
      close: () => engine.close(),
    };
  } catch (error) {
    await engine.close();
    throw error;
  }
}
