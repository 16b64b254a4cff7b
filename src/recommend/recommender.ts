import { z } from 'zod';
import type { Compute } from '../compute/compute.ts';
import type { Factors, Kernels } from '../compute/kernels.ts';
import { listOf } from '../compute/lists.ts';
import { shortest, summarize, type Summary } from '../core/columns.ts';
import { InputError } from '../core/errors.ts';
import type { Job } from '../core/job.ts';
import { parseOptions } from '../core/options.ts';
import { findId } from '../core/search.ts';
import type { RatingsContent } from '../io/content/ratings/content.ts';
import { Catalogue, type History, type Item, type SimilarItem } from './catalogue.ts';
import { type Choice, fit } from './choice.ts';
import { encodeContent } from './content/features.ts';
import { allowedItems, filterOptions } from './lists/filter.ts';
import { type NewItem, newItemPlacer } from './lists/new-item.ts';
import { likedItems, reasonFinder } from './lists/reasons.ts';
import { directions, nearest } from './lists/similarity.ts';
import type { Fitted, ModelSelection } from './model.ts';
import { intervalOf, type Scorer, type Visitor } from './scorers/scorer.ts';
import { type Company, findCompany } from './shop/together.ts';
import { withSampledZeros } from './training/implicit.ts';
import { prepareTraining, refuseUnlearnable, type Training } from './training/training.ts';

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
  private placer?: ReturnType<typeof newItemPlacer>;

  constructor(
    readonly compute: Compute,
    readonly data: RatingsContent,
    readonly fitted: Fitted,
    readonly choice: Choice,
  ) {
    this.scale = summarize(data.ratings.value);
    this.catalogue = new Catalogue(data);
    const tables = [...new Set([fitted.scorer, fitted.ranker])]
      .map(({ factors }) => factors.items)
      .filter(({ vectors }) => vectors.some(Boolean));
    if (tables.length > 0) this.directions = directions(tables, this.catalogue.itemCounts);
  }

  /** `selection` is what the model chose when it was tested, and `training` the file's rows if they are already prepared. */
  static async train(
    compute: Compute,
    data: RatingsContent,
    choice: Choice,
    job: Job,
    known: { selection?: ModelSelection; training?: Training } = {},
  ) {
    refuseUnlearnable(data.ratings, data.implicit || choice.model.learns === 'picks');
    const training = known.training ?? (await trainingOf(data, choice.seed, job));
    return new Recommender(compute, data, await fit(compute, training, choice, job, known.selection), choice);
  }

  /** Checks list options, and gives what they mean for this model. */
  listPlan(options: ListOptions, fitted = this.fitted) {
    const { top, order, ...filter } = parseOptions(listOptions, options);
    return {
      top,
      allowed: allowedItems(this.data, filter),
      ranker: order === 'picks' ? fitted.ranker : fitted.scorer,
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
      const { fitted } = this;
      const visitor = this.toVisitor(history, liked);
      const scorer = await fitted.scorer.foldIn(k, visitor);
      // With nothing liked, only the ratings' model can tell what to avoid.
      const isAlone = fitted.ranker === fitted.scorer || (liked.length === 0 && history.length > 0);
      const model = { ...fitted, scorer, ranker: isAlone ? scorer : await fitted.ranker.foldIn(k, visitor) };
      const { top, ranker } = this.listPlan(options, model);
      if (ranker === scorer) return this.rank(k, model, 0, history, options, liked);
      // A model of picks knows no dislike, so it proposes more, and those with the best predicted ratings stay.
      const proposed = await this.rank(k, model, 0, history, options, liked, SPARE_PICKS);
      const kept = new Set(proposed.toSorted((a, b) => b.rating! - a.rating!).slice(0, top));
      return proposed.filter((item) => kept.has(item));
    });
  }

  async predict(user: string, item: string): Promise<Prediction> {
    const { users, items } = this.data;
    const { fitted } = this;
    if (fitted.ranksOnly) throw new InputError('This model ranks items, and predicts no ratings.');
    const row = findId(users, user, 'user');
    const column = findId(items, item, 'item');
    return (await this.compute.run({}, (k) => predictFor(k, fitted.scorer, row, [column])))[0]!;
  }

  /** The items that the same people like and dislike. Empty for a model with no factors. */
  async similar(item: string, options: ListOptions = {}): Promise<SimilarItem[]> {
    const { directions } = this;
    const { top, allowed } = this.listPlan(options);
    const rows = Uint32Array.of(findId(this.data.items, item, 'item'));
    if (!directions) return [];
    const lists = await this.compute.run({}, (k) => nearest(k, directions, rows, top, allowed));
    return listOf(lists, 0).map(({ index, score }) => ({ ...this.catalogue.item(index), similarity: shortest(score) }));
  }

  /** The items that often share an order with it, or with no orders a user. It is counted, and needs no model. */
  async together(item: string, options: ListOptions = {}): Promise<Companion[]> {
    const { catalogue, data } = this;
    const { top, allowed } = this.listPlan(options);
    const wanted = Uint32Array.of(findId(data.items, item, 'item'));
    const companyOf = await this.compute.run({}, (k) => findCompany(k, catalogue, wanted, top, allowed));
    return companyOf(0).map(({ index, ...figures }) => ({ ...catalogue.item(index), ...figures }));
  }

  /** Who would like an item that no one has yet, and what it resembles, from a description in free words. */
  async newItem(description: string, options: ListOptions = {}): Promise<NewItem> {
    return (await (this.placer ??= newItemPlacer(this.compute, this.catalogue, this.fitted)))(
      description,
      this.listPlan(options).top,
    );
  }

  private toVisitor(history: History, liked: number[]): Visitor {
    const { ratings, implicit } = this.data;
    const examples = (rows: typeof ratings) => (implicit ? withSampledZeros(rows, this.choice.seed) : rows);
    const item = Uint32Array.from(history, ({ index }) => index);
    const value = Float32Array.from(history, (rated) => rated.value);
    return {
      liked: Uint32Array.from(liked),
      ratings: examples({ users: 1, items: ratings.items, user: new Uint32Array(item.length), item, value }),
      training: () => examples(ratings),
    };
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
    const list = listOf(await ranker.topK(k, audience, times * top), 0);
    const predictions = fitted.ranksOnly
      ? []
      : await predictFor(
          k,
          fitted.scorer,
          user,
          list.map(({ index }) => index),
        );
    const explain = reasonFinder(ranker, user, this.data.implicit ? owned : likedItems(history, this.scale));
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

async function predictFor(k: Kernels, scorer: Scorer, user: number, items: number[]): Promise<Prediction[]> {
  const { values, spreads } = await scorer.predict(k, {
    user: new Uint32Array(items.length).fill(user),
    item: Uint32Array.from(items),
  });
  return Array.from(values, (value, at) => ({
    rating: shortest(value),
    interval: spreads && (intervalOf(scorer.factors.scale, value, spreads[at]!).map(shortest) as [number, number]),
  }));
}
