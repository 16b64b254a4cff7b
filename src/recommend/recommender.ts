import { z } from 'zod';
import type { Compute } from '../compute/compute.ts';
import { vectorOf } from '../compute/factors.ts';
import type { Factors, Kernels } from '../compute/kernels.ts';
import { listOf } from '../compute/lists.ts';
import { shortest, summarize, type Summary } from '../data/columns.ts';
import { InputError } from '../data/errors.ts';
import type { Job } from '../data/job.ts';
import { parseOptions } from '../data/options.ts';
import { findId } from '../data/search.ts';
import type { RatingsContent } from '../io/ratings.ts';
import { Catalogue, type History, type Item } from './catalogue.ts';
import { type Choice, fit } from './choice.ts';
import { encodeContent } from './content/features.ts';
import { allowedItems, filterOptions } from './filter.ts';
import { withSampledZeros } from './implicit.ts';
import { rankItems } from './lists.ts';
import { type Fitted, learnsFromPicks } from './model.ts';
import { type NewItem, newItemPlacer } from './new-item.ts';
import { describeUsers, type Population, rowFromPicks, rowFromRatings } from './new-user.ts';
import { intervalOf, predict } from './predict.ts';
import { likedItems, reasonFinder } from './reasons.ts';
import { directions, nearest } from './similarity.ts';
import { type Company, findCompany } from './together.ts';
import { prepareTraining, refuseUnlearnable, type Training } from './training.ts';

const DEFAULT_TOP = 10;
const SPARE_PICKS = 3;

export const listOptions = filterOptions.extend({
  /** The length of a list. */
  top: z.int().min(1).max(10_000).default(DEFAULT_TOP),
  /** With `auto` on ratings: list what a user is likeliest to pick, or what they would rate highest. */
  order: z.enum(['picks', 'ratings']).default('picks'),
});

export type ListOptions = z.input<typeof listOptions>;

export interface Prediction {
  rating: number;
  /** Where nine ratings in ten should fall, from a model that knows. */
  interval?: [low: number, high: number];
}

export interface Recommendation extends Item, Partial<Prediction> {
  /** What the list is ordered by: the predicted rating, or the strength of a model that ranks. */
  score: number;
  /** A liked item that raises its score. Absent if it is recommended on its overall record. */
  because?: Item;
}

export interface SimilarItem extends Item {
  /** Up to 1. */
  similarity: number;
}

export type Companion = Item & Omit<Company, 'index'>;

export function trainingOf(data: RatingsContent, seed: number, job: Job): Promise<Training> {
  return prepareTraining({ ...data, content: encodeContent(data, data.users.ids, data.items.ids) }, seed, job);
}

const oneRow = (items: number[]) => ({
  start: Uint32Array.of(0, items.length),
  columns: Uint32Array.from(items).sort(),
});

/** A model trained on all rows of a file, and the questions that it answers. */
export class Recommender {
  readonly catalogue: Catalogue;
  /** Item vectors whose dot products are similarities. Absent if the model has no factors. */
  readonly directions?: Factors;
  /** Of the file's values, which a model that ranks does not keep. */
  private readonly scale: Summary;
  private population?: Population;
  private placer?: ReturnType<typeof newItemPlacer>;

  constructor(
    readonly compute: Compute,
    readonly data: RatingsContent,
    readonly fitted: Fitted,
    readonly choice: Choice,
  ) {
    this.scale = summarize(data.ratings.value);
    this.catalogue = new Catalogue(data);
    const tables = [fitted, fitted.lists].flatMap((part) => (part?.items.vectors.some(Boolean) ? [part.items] : []));
    if (tables.length > 0) this.directions = directions(tables, this.catalogue.itemCounts);
  }

  /** `earlier` is the same model as it was tested, and `training` the file's rows if they are already prepared. */
  static async train(
    compute: Compute,
    data: RatingsContent,
    choice: Choice,
    job: Job,
    known: { earlier?: Fitted; training?: Training } = {},
  ) {
    refuseUnlearnable(data.ratings, data.implicit || choice.model.learns === 'picks');
    const training = known.training ?? (await trainingOf(data, choice.seed, job));
    return new Recommender(compute, data, await fit(compute, training, choice, job, known.earlier), choice);
  }

  /** Checks list options, and gives what they mean for this model. */
  listPlan(options: ListOptions, fitted = this.fitted) {
    const { top, order, ...filter } = parseOptions(listOptions, options);
    return {
      top,
      allowed: allowedItems(this.data, filter),
      ranker: order === 'picks' ? (fitted.lists ?? fitted) : fitted,
    };
  }

  /** The best items that a user of the file does not have yet. */
  async recommend(user: string, options: ListOptions = {}): Promise<Recommendation[]> {
    const index = findId(this.data.users, user, 'user');
    return this.compute.run({}, (k) => this.rank(k, this.fitted, index, this.catalogue.history(index), options));
  }

  /** The best items for someone who is not in the file, from their ratings by item id. Nothing is retrained. */
  async recommendFor(
    ratings: Iterable<[item: string, rating: number]>,
    options: ListOptions = {},
  ): Promise<Recommendation[]> {
    const { items, implicit } = this.data;
    const { min, max } = this.scale;
    const history = Array.from(new Map(ratings), ([id, value]) => {
      if (!implicit && !(Math.fround(value) >= min && Math.fround(value) <= max))
        throw new InputError(`A rating must be a number from ${shortest(min)} to ${shortest(max)}.`);
      return { index: findId(items, id, 'item'), value };
    }).sort((a, b) => a.index - b.index);
    // A visitor rates what they know, and what they dislike should not lead to more of the same.
    const liked = history.filter(({ value }) => implicit || value > (min + max) / 2).map(({ index }) => index);
    return this.compute.run({}, async (k) => {
      const own = await this.withVisitor(k, this.fitted, history, liked);
      const lists = this.fitted.lists && (await this.withVisitor(k, this.fitted.lists, history, liked));
      // With nothing liked, only the ratings' model can tell what to avoid.
      const model = { ...own, lists: liked.length === 0 && history.length > 0 ? undefined : lists };
      const { top, ranker } = this.listPlan(options, model);
      if (ranker === model) return this.rank(k, model, 0, history, options, liked);
      // A model of picks knows no dislike, so it proposes more, and those with the best predicted ratings stay.
      const proposed = await this.rank(k, model, 0, history, options, liked, SPARE_PICKS);
      const kept = new Set(proposed.toSorted((a, b) => b.rating! - a.rating!).slice(0, top));
      return proposed.filter((item) => kept.has(item));
    });
  }

  async predict(user: string, item: string): Promise<Prediction> {
    const [{ users, items }, { fitted }] = [this.data, this];
    if (fitted.ranksOnly) throw new InputError('This model ranks items, and predicts no ratings.');
    const [row, column] = [findId(users, user, 'user'), findId(items, item, 'item')];
    return (await this.compute.run({}, (k) => predictFor(k, fitted, row, [column])))[0]!;
  }

  /** The items that the same people like and dislike. Empty for a model with no factors. */
  async similar(item: string, options: ListOptions = {}): Promise<SimilarItem[]> {
    const [{ directions }, { top, allowed }] = [this, this.listPlan(options)];
    const rows = Uint32Array.of(findId(this.data.items, item, 'item'));
    if (!directions) return [];
    const lists = await this.compute.run({}, (k) => nearest(k, directions, rows, top, allowed));
    return listOf(lists, 0).map(({ index, score }) => ({ ...this.catalogue.item(index), similarity: shortest(score) }));
  }

  /** The items that often share an order with it, or with no orders a user. It is counted, and needs no model. */
  async together(item: string, options: ListOptions = {}): Promise<Companion[]> {
    const [{ catalogue, data }, { top, allowed }] = [this, this.listPlan(options)];
    const wanted = Uint32Array.of(findId(data.items, item, 'item'));
    const companyOf = await this.compute.run({}, (k) => findCompany(k, catalogue, wanted, top, allowed));
    return companyOf(0).map(({ index, ...figures }) => ({ ...catalogue.item(index), ...figures }));
  }

  /** Who would like an item that no one has yet, and what it resembles, from a description in free words. */
  async newItem(description: string, options: ListOptions = {}): Promise<NewItem> {
    return (await (this.placer ??= newItemPlacer(this)))(description, this.listPlan(options).top);
  }

  /** The factors of a model, with a visitor as its only user. */
  private async withVisitor(k: Kernels, fitted: Fitted, history: History, liked: number[]): Promise<Fitted> {
    const { items, scale, links, ranksOnly, settings } = fitted;
    const plain = { items, scale, links, ranksOnly, settings, epochs: [] };
    if (learnsFromPicks(fitted)) return { ...plain, users: await rowFromPicks(k, fitted, Uint32Array.from(liked)) };
    const { ratings, implicit } = this.data;
    const examples = (rows: typeof ratings) => (implicit ? withSampledZeros(rows, this.choice.seed) : rows);
    const [item, value] = [
      Uint32Array.from(history, ({ index }) => index),
      Float32Array.from(history, ({ value: given }) => given),
    ];
    this.population ??= await describeUsers(k, fitted, examples(ratings));
    const own = examples({ users: 1, items: items.rows, user: new Uint32Array(item.length), item, value });
    return { ...plain, users: rowFromRatings(fitted, this.population, own) };
  }

  private async rank(
    k: Kernels,
    fitted: Fitted,
    user: number,
    history: History,
    options: ListOptions,
    picks?: number[],
    times = 1,
  ) {
    const { top, allowed, ranker } = this.listPlan(options, fitted);
    const owned = history.map(({ index }) => index);
    const audience = { users: Uint32Array.of(user), seen: oneRow(owned), liked: picks && oneRow(picks), allowed };
    const list = listOf(await rankItems(k, ranker, audience, times * top), 0);
    const predictions = fitted.ranksOnly
      ? []
      : await predictFor(
          k,
          fitted,
          user,
          list.map(({ index }) => index),
        );
    const explain = reasonFinder(
      ranker,
      vectorOf(ranker.users, user),
      this.data.implicit ? owned : likedItems(history, this.scale),
    );
    return list.map(({ index, score }, place): Recommendation => {
      const reason = explain(index);
      return {
        ...this.catalogue.item(index),
        score: shortest(score),
        ...predictions[place],
        because: reason === undefined ? undefined : this.catalogue.item(reason),
      };
    });
  }
}

async function predictFor(k: Kernels, fitted: Fitted, user: number, items: number[]): Promise<Prediction[]> {
  const { values, spreads } = await predict(k, fitted, {
    user: new Uint32Array(items.length).fill(user),
    item: Uint32Array.from(items),
  });
  return Array.from(values, (value, at) => ({
    rating: shortest(value),
    interval: spreads && (intervalOf(fitted.scale, value, spreads[at]!).map(shortest) as [number, number]),
  }));
}
