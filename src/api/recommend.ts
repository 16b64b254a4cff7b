import { host } from '#host';
import type { DeviceInfo } from '../compute/compute.ts';
import { InputError } from '../core/errors.ts';
import { parseOptions } from '../core/options.ts';
import { findId } from '../core/search.ts';
import { inspect as inspectData, type Inspection } from '../io/inspection.ts';
import type { GroupTotals } from '../jobs/ratings/selection.ts';
import type { SimilarItem } from '../recommend/catalogue.ts';
import type { CommunityPicture } from '../recommend/cbmf/community-picture.ts';
import { allowedItems } from '../recommend/lists/filter.ts';
import type { LeftOut } from '../recommend/lists/kinds.ts';
import type { NewItem } from '../recommend/lists/new-item.ts';
import { inForce } from '../recommend/lists/wording.ts';
import type { Settings, Trial } from '../recommend/model.ts';
import {
  type Companion,
  type ListOptions,
  type Prospect,
  type Recommendation,
  Recommender,
} from '../recommend/recommender.ts';
import type { ModelTable } from '../recommend/tables.ts';
import type { Totals } from '../recommend/totals.ts';
import { Engine } from '../runtime/engine.ts';
import { Call, checkCall } from './call.ts';
import { type Account, withEngine } from './engine.ts';
import { tableName } from './files.ts';
import { definedOf } from './main-file.ts';
import type { Source } from './options/common.ts';
import * as schemas from './options/ratings.ts';
import type { RecommendOptions, TrainOptions } from './options/ratings.ts';
import { exclusions, openRatings } from './ratings-input.ts';

const TOP_SELLERS = 10;

export interface RecommendResult extends Account {
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
  model: string;
  settings: Settings;
  trials?: Trial[];
  communities?: Omit<CommunityPicture, 'grid'>;
  user?: string;
  /** For the user or the visitor. Empty if there is neither. */
  items: Recommendation[];
  /** For the `item` that was named. */
  similar?: SimilarItem[];
  together?: Companion[];
  prospects?: Prospect[];
  /** For the item that `describe` describes. */
  newItem?: NewItem;
  /** For a shop: what the selected lines add up to, and how much each rule that is in force leaves out of the lists. */
  sales?: Totals;
  leftOut?: Partial<Record<LeftOut, number>>;
  by?: GroupTotals[];
}

/** A model trained on all rows. Close it when done: it holds threads and the GPU. */
export interface TrainedModel extends Pick<
  Recommender,
  'recommend' | 'recommendFor' | 'similar' | 'together' | 'prospects' | 'newItem' | 'predict'
> {
  inspection: Inspection;
  settings: Settings;
  csv(table: ModelTable, options?: ListOptions): Promise<Blob>;
  xlsx(table: ModelTable, options?: ListOptions): Promise<Blob>;
  close(): Promise<void>;
}

/** Trains on all rows, then answers about one user or item, or writes everyone's lists to `out`, or both. */
export async function recommend(file: Source, input: RecommendOptions = {}): Promise<RecommendResult> {
  const options = parseOptions(schemas.recommendOptions, input);
  const { user, item, describe, save, top, order, where, include, personal, rate } = options;
  if (rate && user !== undefined) throw new InputError('Ratings are for a visitor, so "rate" does not go with "user".');
  const { main, changes } = await openRatings(file, options);
  await checkCall(main, changes, { save });
  return withEngine(options, { file, names: [tableName('recommendations', options)] }, async (engine) => {
    const call = await Call.open<'ratings'>(engine, main, changes, options);
    const { data } = call.rows;
    const { ids: exclude, note } = await exclusions(data, options.exclude);
    const given = definedOf({ top, order, where, exclude, include, personal, lists: options.lists });
    // A mistake is better found before the training than after it.
    if (user !== undefined && data.anonymous)
      throw new InputError('The file names no customers. Give the products of a basket with "rate".');
    if (user !== undefined) findId(data.users, user, 'user');
    for (const id of [item ?? [], Object.keys(rate ?? {})].flat()) findId(data.items, id, 'item');
    allowedItems(data, given);

    // The page opens a project at its verdict, so a model that is to be saved is tested too.
    const results = await call.results({ only: save === undefined ? ['train'] : undefined });
    const lists = { ...call.choices.lists, ...given };
    call.choices = { ...call.choices, lists };
    const { selection } = call.choices;
    const scope = await results.scope(selection);
    const { predictions: _, ...tables } = results.tables({ lists, selection }, options);
    const files = results.files({ lists, selection }, undefined, options);
    const written = [...(await call.write(tables, files)), ...(await call.save(results))];
    const { recommender } = results;
    const { grid: __, ...communities } = results.communities() ?? { grid: 0 };
    return {
      backend: call.compute.device.backend,
      device: call.compute.device,
      model: recommender.choice.model.id,
      settings: recommender.fitted.settings,
      trials: recommender.fitted.trials,
      communities: 'count' in communities ? communities : undefined,
      user,
      items: rate
        ? await recommender.recommendFor(Object.entries(rate), lists, scope)
        : user === undefined
          ? []
          : await recommender.recommend(user, lists, scope),
      ...(item !== undefined && {
        similar: await recommender.similar(item, lists, scope),
        together: await recommender.together(item, lists, scope),
        prospects: data.anonymous ? undefined : await recommender.prospects(item, lists, scope),
      }),
      newItem: describe === undefined ? undefined : await recommender.newItem(describe, lists, scope),
      ...(data.purchases && {
        sales: await results.totals(TOP_SELLERS, selection),
        leftOut: inForce(recommender.stock.counts, lists.include),
      }),
      by: selection?.by === undefined ? undefined : (await results.totalsBy(selection)).groups,
      ...call.account(data, note ? [{ text: note, unsure: true }] : []),
      written,
    };
  });
}

/** Trains on all rows, and keeps the model for any number of questions. */
export async function train(file: Source, input: TrainOptions = {}): Promise<TrainedModel> {
  const options = parseOptions(
    schemas.trainOptions.omit({ out: true, format: true, overwrite: true, by: true, per: true }),
    input,
  );
  const { main, changes } = await openRatings(file, options);
  await checkCall(main, changes, {});
  const engine = new Engine(host.platform(), options.threads);
  try {
    const call = await Call.open<'ratings'>(engine, main, changes, options);
    const results = await call.results({ only: ['train'] });
    const { recommender } = results;
    const filtered = (list?: ListOptions) => ({ ...call.choices.lists, ...list });
    const { selection } = call.choices;
    const scope = await results.scope(selection);
    return {
      inspection: inspectData(call.rows.data),
      settings: recommender.fitted.settings,
      recommend: (user, list) => recommender.recommend(user, filtered(list), scope),
      recommendFor: (ratings, list) => recommender.recommendFor(ratings, filtered(list), scope),
      similar: (item, list) => recommender.similar(item, filtered(list), scope),
      together: (item, list) => recommender.together(item, filtered(list), scope),
      prospects: (item, list) => recommender.prospects(item, filtered(list), scope),
      newItem: (description, list) => recommender.newItem(description, filtered(list), scope),
      predict: (user, item) => recommender.predict(user, item),
      csv: (table, list) => results.table(table, 'csv', { lists: filtered(list), selection }),
      xlsx: (table, list) => results.table(table, 'xlsx', { lists: filtered(list), selection }),
      close: () => engine.close(),
    };
  } catch (error) {
    await engine.close();
    throw error;
  }
}
