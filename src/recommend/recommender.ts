import { z } from 'zod';
import type { Compute } from '../compute/compute.ts';
import type { Factors, Kernels } from '../compute/kernels.ts';
import { listOf, type Lists } from '../compute/lists.ts';
import { shortest, summarize, type Summary, topOf } from '../core/columns.ts';
import { findEntry, hasEntry, rowOf } from '../core/csr.ts';
import { InputError } from '../core/errors.ts';
import type { Job } from '../core/job.ts';
import { parseOptions } from '../core/options.ts';
import { findId } from '../core/search.ts';
import type { RatingsContent } from '../io/content/ratings/content.ts';
import { Catalogue, type Item, type Rated, type SimilarItem } from './catalogue.ts';
import { type Choice, fit } from './choice.ts';
import { encodeContent } from './content/features.ts';
import { emptyLists, type Listed, listsFor, rankingDemand, setList } from './lists/best.ts';
import { listFilter } from './lists/filter.ts';
import { USUAL_PERSONAL } from './lists/kinds.ts';
import { type NewItem, newItemPlacer } from './lists/new-item.ts';
import { causeOf, likedItems } from './lists/reasons.ts';
import { directions, nearest, usualScores } from './lists/similarity.ts';
import { Stock } from './lists/stock.ts';
import { Taste, TASTE_CANDIDATES } from './lists/taste.ts';
import type { Fitted, ModelSelection } from './model.ts';
import { describeHabit, type Habits, sellersOf } from './next/habits.ts';
import { historyOf } from './next/history.ts';
import { habitsOf } from './next/market.ts';
import { type Scope, usersIn } from './scope.ts';
import { intervalOf, type Scorer, toRating, type Visitor } from './scorers/scorer.ts';
import { pricesOf } from './shop/prices.ts';
import { type Company, findCompany } from './shop/together.ts';
import { withSampledZeros } from './training/implicit.ts';
import { prepareTraining, refuseUnlearnable, type Training } from './training/training.ts';

const DEFAULT_TOP = 10;
/** The users whose many candidates are held at once. */
const TASTE_BATCH = 2000;

export const listOptions = listFilter.extend({
  /** The length of a list. */
  top: z.int().min(1).max(10_000).default(DEFAULT_TOP),
  /** With `auto` on ratings: list what a user is likeliest to pick, or what they would rate highest. */
  order: z.enum(['picks', 'ratings']).default('picks'),
  /** From 0, the likeliest picks, to 1, the closest to the person's taste. Unset, it is 0 for the file's users and 0.5 for a visitor. */
  personal: z.number().min(0).max(1).optional(),
});

export type ListOptions = z.input<typeof listOptions>;

export interface Prediction {
  rating: number;
  /** Where nine ratings in ten should fall, from a model that knows. */
  interval?: [low: number, high: number];
}

export interface Recommendation extends Item, Partial<Prediction> {
  /** What the list is ordered by: the predicted rating, the chance of a purchase, or the strength of a match. */
  score: number;
  /** A liked item that is the cause of its place. Absent if no one item is. */
  because?: Item;
  /** For one that the user has had: on how many days, how long ago, and the usual days between. */
  bought?: { times?: number; daysAgo?: number; every?: number };
  /** It is among the best sellers of the last days. */
  isSelling?: boolean;
  price?: number;
}

/** Someone who should be offered an item. */
export interface Prospect extends Pick<Recommendation, 'score' | 'bought'> {
  id: string;
  /** With ratings, the score is this prediction less that for the average item. */
  rating?: number;
}

export type Companion = Item & Omit<Company, 'index'>;

export function trainingOf(data: RatingsContent, seed: number, job: Job): Promise<Training> {
  const content = encodeContent(data, data.users.ids, data.items.ids);
  return prepareTraining({ ...data, content, history: data.anonymous ? undefined : historyOf(data) }, seed, job);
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
  readonly stock: Stock;
  private knownTaste?: Taste;
  private placer?: ReturnType<typeof newItemPlacer>;

  constructor(
    readonly compute: Compute,
    readonly data: RatingsContent,
    readonly fitted: Fitted,
    readonly choice: Choice,
  ) {
    this.scale = summarize(data.ratings.value);
    this.catalogue = new Catalogue(data);
    this.stock = new Stock(data, data.ratings, historyOf(data) ?? (data.lines && { lines: data.lines }));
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
  listPlan(options: ListOptions, scope: Scope = {}) {
    const { top, order, personal, ...filter } = parseOptions(listOptions, options);
    const { ranker, scorer } = this.fitted;
    const allowed = this.stock.allowed(filter, scope.items);
    return { top, personal, filter, allowed, ranker: order === 'picks' ? ranker : scorer };
  }

  /** The best items for a user of the file. */
  async recommend(user: string, options: ListOptions = {}, scope: Scope = {}): Promise<Recommendation[]> {
    const index = findId(this.data.users, user, 'user');
    const lists = await this.lists(Uint32Array.of(index), options, scope, {});
    const { ranker } = this.listPlan(options);
    const list = await this.explained(ranker, index, listOf(lists, 0));
    return this.compute.run({}, (k) => this.withRatings(k, this.fitted.scorer, index, list));
  }

  /** The lists of many users at once. */
  lists(users: Uint32Array, options: ListOptions, scope: Scope, job: Job): Promise<Lists> {
    const { top, personal = 0, filter, ranker } = this.listPlan(options, scope);
    const audience = (some: Uint32Array) => this.stock.audience(some, filter, scope.items);
    const { ratings } = this.data;
    const keepsOrder = personal === 0 || filter.lists === 'again' || this.listsByRating(ranker);
    return this.compute.run(
      job,
      async (k) => {
        if (keepsOrder) return listsFor(k, ranker, audience(users), top, ratings);
        const lists = emptyLists(users.length, Math.min(top, ratings.items));
        for (let first = 0; first < users.length; first += TASTE_BATCH) {
          const some = users.subarray(first, first + TASTE_BATCH);
          const proposed = await ranker.topK(k, audience(some), top + TASTE_CANDIDATES);
          for (const [at, user] of some.entries()) {
            const list = await this.toTaste(
              k,
              this.fitted.scorer,
              user,
              listOf(proposed, at),
              this.likedBy(user),
              personal,
            );
            setList(lists, first + at, list);
          }
        }
        return lists;
      },
      rankingDemand(users.length, ranker.factors.items),
    );
  }

  /** The best items for someone who is not in the file, from their ratings by item id. Nothing is retrained. */
  async recommendFor(
    ratings: Iterable<[item: string, rating: number]>,
    options: ListOptions = {},
    scope: Scope = {},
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
    const { top, personal = USUAL_PERSONAL, allowed, ranker: wanted } = this.listPlan(options, scope);
    return this.compute.run({}, async (k) => {
      const visitor = this.toVisitor(history, liked);
      const scorer = await this.fitted.scorer.foldIn(k, visitor);
      // With nothing liked, only the ratings' model can tell what to avoid.
      const isAlone = wanted === this.fitted.scorer || (liked.length === 0 && history.length > 0);
      const ranker = isAlone ? scorer : await wanted.foldIn(k, visitor);
      const keepsOrder = liked.length === 0 || (isAlone && (!this.fitted.ranksOnly || personal === 0));
      const seen = oneRow(history.map(({ index }) => index));
      const audience = { users: Uint32Array.of(0), seen, liked: oneRow(liked), allowed };
      const proposed = listOf(await ranker.topK(k, audience, top + (keepsOrder ? 0 : TASTE_CANDIDATES)), 0);
      const list = keepsOrder ? proposed : (await this.toTaste(k, scorer, 0, proposed, liked, personal)).slice(0, top);
      const favourites = implicit ? liked : likedItems(history, this.scale);
      const explained = list.map((listed) =>
        this.describe(listed, causeOf(ranker, 0, favourites, listed.index, this.directions)),
      );
      return this.withRatings(k, scorer, 0, explained);
    });
  }

  /** Who should be offered an item. With ratings, they are those who would like it most beside what they usually give. */
  async prospects(item: string, options: ListOptions = {}, scope: Scope = {}): Promise<Prospect[]> {
    const { data, fitted, stock } = this;
    const { factors } = fitted.scorer;
    const index = findId(data.items, item, 'item');
    const { top, filter } = this.listPlan(options);
    const { lists = 'new', include = [] } = filter;
    const predicted = await this.compute.run({}, (k) => fitted.scorer.scoreUsers(k, index, stock.owned));
    const scores = fitted.ranksOnly
      ? predicted
      : predicted.map((rating, user) => rating - toRating(factors.scale, usualScores(factors)[user]!));
    const habits = await this.habits();
    const isOpen = (user: number) =>
      (lists === 'any' || hasEntry(stock.owned, user, index) === (lists === 'again')) &&
      (include.includes('returned') || !stock.returned || !hasEntry(stock.returned, user, index));
    return topOf(scores, top, usersIn(scope, data.users.size).filter(isOpen)).map((user) => ({
      id: data.users.ids[user]!,
      score: shortest(scores[user]!),
      rating: fitted.ranksOnly ? undefined : shortest(predicted[user]!),
      bought: this.boughtBy(user, index, habits),
    }));
  }

  /** A user's list with its reasons. */
  async explained(ranker: Scorer, user: number, list: Listed[]): Promise<Recommendation[]> {
    const habits = await this.habits();
    const liked = this.likedBy(user).filter((item) => this.stock.canBeCause(user, item));
    return list.map((listed) => {
      const bought = this.boughtBy(user, listed.index, habits);
      const cause = bought ? undefined : causeOf(ranker, user, liked, listed.index, this.directions);
      return { ...this.describe(listed, cause), bought, isSelling: habits && sellersOf(habits).has(listed.index) };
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
  async similar(item: string, options: ListOptions = {}, scope: Scope = {}): Promise<SimilarItem[]> {
    const { directions } = this;
    const { top, allowed } = this.listPlan(options, scope);
    const rows = Uint32Array.of(findId(this.data.items, item, 'item'));
    if (!directions) return [];
    const lists = await this.compute.run({}, (k) => nearest(k, directions, rows, top, allowed));
    // An item that only guests have bought has no direction.
    return listOf(lists, 0)
      .filter(({ score }) => score !== 0)
      .map(({ index, score }) => ({ ...this.catalogue.item(index), similarity: shortest(score) }));
  }

  /** The items that often share an order with it, or with no orders a user. It is counted, and needs no model. */
  async together(item: string, options: ListOptions = {}, scope: Scope = {}): Promise<Companion[]> {
    const { catalogue, data } = this;
    const { top, allowed } = this.listPlan(options, scope);
    const wanted = Uint32Array.of(findId(data.items, item, 'item'));
    const companyOf = await this.compute.run({}, (k) => findCompany(k, catalogue.baskets(scope), wanted, top, allowed));
    return companyOf(0).map(({ index, ...figures }) => ({ ...catalogue.item(index), ...figures }));
  }

  /** Who would like an item that no one has yet, and what it resembles, from a description in free words. */
  async newItem(description: string, options: ListOptions = {}, scope: Scope = {}): Promise<NewItem> {
    const { top, allowed } = this.listPlan(options, scope);
    const place = await (this.placer ??= newItemPlacer(this.compute, this.catalogue, this.fitted));
    return place(description, top, { items: allowed, users: scope.users });
  }

  /** Whether a ranker's scores are predicted ratings. */
  listsByRating(ranker: Scorer): boolean {
    return ranker === this.fitted.scorer && !this.fitted.ranksOnly;
  }

  private toVisitor(history: Rated[], liked: number[]): Visitor {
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

  private habits(): Promise<Habits> | undefined {
    const history = historyOf(this.data);
    return history && habitsOf(history);
  }

  private likedBy(user: number): number[] {
    return this.data.implicit
      ? [...rowOf(this.stock.owned, user)]
      : likedItems(this.catalogue.history(user), this.scale);
  }

  private boughtBy(user: number, item: number, habits?: Habits): Recommendation['bought'] {
    if (!hasEntry(this.stock.owned, user, item)) return undefined;
    return habits ? describeHabit(habits, findEntry(habits.owned, user, item)) : {};
  }

  private describe({ index, score }: Listed, cause?: number): Recommendation {
    const { catalogue, data } = this;
    return {
      ...catalogue.item(index),
      score: shortest(score),
      because: cause === undefined ? undefined : catalogue.item(cause),
      price: (data.purchases && pricesOf(data)[index]) || undefined,
    };
  }

  private async withRatings(k: Kernels, scorer: Scorer, user: number, list: Recommendation[]) {
    if (this.fitted.ranksOnly) return list;
    const predictions = await predictFor(
      k,
      scorer,
      user,
      list.map(({ id }) => this.data.items.indexOf(id)),
    );
    return list.map((item, place) => ({ ...item, ...predictions[place] }));
  }

  private async toTaste(
    k: Kernels,
    scorer: Scorer,
    user: number,
    proposed: Listed[],
    liked: number[],
    personal: number,
  ) {
    const items = proposed.map(({ index }) => index);
    const predictions = this.fitted.ranksOnly ? undefined : await predictFor(k, scorer, user, items);
    const ratings = predictions?.map(({ rating }) => rating / this.scale.deviation);
    return (this.knownTaste ??= new Taste(this.catalogue, this.directions)).order(proposed, liked, personal, ratings);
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
