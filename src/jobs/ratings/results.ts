import { sequence, shortest, topOf } from '../../core/columns.ts';
import type { FieldTable } from '../../core/fields.ts';
import type { Job, Progress } from '../../core/job.ts';
import { parseOptions } from '../../core/options.ts';
import { gatherRatings } from '../../core/ratings.ts';
import { findId } from '../../core/search.ts';
import { describeFilter } from '../../filter/describe.ts';
import type { RowSelection } from '../../filter/selection.ts';
import type { RatingsData } from '../../io/content/file-data.ts';
import { listedIds } from '../../io/content/id-lists.ts';
import { addUp, gatherLines } from '../../io/content/ratings/lines.ts';
import type { Choices, Recipe, Rows } from '../../projects/project.ts';
import type { RatingsWork } from '../../projects/workspaces/ratings.ts';
import type { Item } from '../../recommend/catalogue.ts';
import { pictureCommunities } from '../../recommend/cbmf/community-picture.ts';
import type { ModelOptions } from '../../recommend/choice.ts';
import {
  chooseEntries,
  compare,
  comparisonTable,
  type EntryOptions,
  entryOptions,
} from '../../recommend/evaluation/compare.ts';
import { evaluate, type Evaluation, predictionTable } from '../../recommend/evaluation/evaluate.ts';
import { Experiment } from '../../recommend/evaluation/experiment.ts';
import type { SplitOptions } from '../../recommend/evaluation/split.ts';
import { filterChoices } from '../../recommend/lists/filter.ts';
import { mapItems, type MapPoint } from '../../recommend/lists/item-map.ts';
import { historyOf } from '../../recommend/next/history.ts';
import { overview } from '../../recommend/overview.ts';
import { type ListOptions, Recommender } from '../../recommend/recommender.ts';
import { type Scope, usersIn } from '../../recommend/scope.ts';
import { basketModel } from '../../recommend/shop/basket-model.ts';
import { pairFigures } from '../../recommend/shop/pairs.ts';
import { hasSegments, standingOf, summarizeSegments } from '../../recommend/shop/segments.ts';
import { pairsOf } from '../../recommend/shop/tables.ts';
import { MODEL_TABLES, type ModelTable, tablesOf } from '../../recommend/tables.ts';
import { totaller, type Totals } from '../../recommend/totals.ts';
import type { JobContext, Skip } from '../context.ts';
import { progressReporter } from '../findings.ts';
import { inputsKey } from '../inputs.ts';
import { type Files, ignoringSelection, rejectedRows, Results, type Tables } from '../results.ts';
import { applicableChoices } from './choices.ts';
import { ratingColumns, USERS, withResultColumns } from './columns.ts';
import { Preparation } from './preparation.ts';
import { scopeOf, totalsBy, totalsOverTime, totalsTable } from './selection.ts';

export type TableName = ModelTable | 'predictions' | 'by' | 'revenue';

/** What the page's queries follow. */
export type Viewing = Pick<Choices, 'lists' | 'selection'>;

export class RatingsResults extends Results<RatingsData, RatingsWork> {
  private map?: Promise<MapPoint[]>;
  private testing?: ReturnType<typeof evaluate>;
  private comparing = new AbortController();

  /** `preparation` serves the run that improves on a first model, and the test of lists that are filtered. */
  constructor(
    recipe: Recipe,
    rows: Rows<RatingsData>,
    work: RatingsWork,
    context: JobContext,
    readonly recommender: Recommender,
    readonly preparation: Preparation,
  ) {
    super(recipe, rows, work, context);
  }

  findings() {
    const { data } = this.rows;
    const { fitted, evaluation, predicted, isFirst } = this.work;
    const offers = {
      tables: [
        ...tablesOf(this.recommender),
        ...(predicted ? ['predictions' as const] : []),
        ...(this.hasRevenue ? ['revenue' as const] : []),
      ],
      hasContent: data.described.items.length > 0 || data.titles.some(Boolean),
      /** Lists can be by likely picks or by predicted rating. */
      hasTwoOrders: fitted.ranker !== fitted.scorer,
      filters: filterChoices(data),
      /** The file dates its counts, so lists can be of what is due again. */
      hasHistory: !!historyOf(data) && !data.anonymous,
      /** The scores of its lists are chances of a purchase. */
      givesChances: fitted.ranker.knowsHabits && this.recommender.choice.model.id !== 'repeat',
      leftOut: this.recommender.stock.counts,
      /** It is the first model of `auto`. */
      canImprove: isFirst,
    };
    return { overview: overview(data.ratings, data.implicit), evaluation, offers };
  }

  protected override async fieldTables(): Promise<FieldTable[]> {
    const tables = await ratingColumns(this.recipe, this.rows, { engine: this.engine, job: {} });
    return withResultColumns(tables, this.recommender);
  }

  async scope(selection?: RowSelection): Promise<Scope> {
    return selection?.conditions?.length ? scopeOf(await this.columns(), this.rows.data, selection) : {};
  }

  tables({ lists = {}, comparison, selection = {} }: Choices, job: Job): Tables {
    const { recommender } = this;
    const { data } = this.rows;
    const { predicted } = this.work;
    const build = (name: ModelTable) => async () =>
      MODEL_TABLES[name].build(recommender, lists, await this.scope(selection), job);
    return {
      'rejected-rows': rejectedRows(data, this.recipe, job),
      ...Object.fromEntries(tablesOf(recommender).map((name) => [name, build(name)])),
      revenue: this.hasRevenue ? async () => totalsTable(data, (await this.overTime(selection))!) : undefined,
      by: selection.by === undefined ? undefined : async () => totalsTable(data, await this.totalsBy(selection)),
      predictions: predicted && ignoringSelection(() => predictionTable(predicted)),
      comparison: comparison && ignoringSelection(() => comparisonTable(comparison)),
    };
  }

  override files({ lists = {}, selection }: Choices, _: unknown, job: Job): Files {
    const { recommender, recipe } = this;
    const scoping = () => this.scope(selection);
    async function* parts() {
      const scope = await scoping();
      const pairs = await pairsOf(recommender, { include: lists.include }, { basketRows: scope.basketRows }, job);
      const model = basketModel(recommender.catalogue, pairs, recommender.listPlan(lists, scope).allowed);
      yield JSON.stringify({ ...model, filter: describeFilter(recipe, { selection }) });
    }
    return this.rows.data.purchases ? { 'basket-model.json': parts } : {};
  }

  override applicable(choices: Choices, skip: Skip): Choices {
    return applicableChoices(this.recommender, choices, skip);
  }

  override close(): void {
    this.cancelComparison();
  }

  async searchUsers(query: string, selection?: RowSelection) {
    return this.recommender.catalogue.searchUsers(query, undefined, await this.scope(selection));
  }

  async searchItems(query: string, limit?: number, selection?: RowSelection) {
    return this.recommender.catalogue.searchItems(query, limit, (await this.scope(selection)).items);
  }

  /** The wanted user, or the first if the selection leaves them out. Nothing if it leaves no one. */
  async forUser(wanted: string | undefined, historyLength: number, { lists, selection }: Viewing = {}) {
    const { recommender } = this;
    const { catalogue, data } = recommender;
    const scope = await this.scope(selection);
    const shown = usersIn(scope, data.users.size);
    const index = shown.includes(data.users.indexOf(wanted ?? '')) ? data.users.indexOf(wanted!) : shown[0];
    if (index === undefined) return undefined;
    const user = data.users.ids[index]!;
    const history = catalogue.history(index);
    return {
      user,
      among: shown.length,
      standing: hasSegments(data) ? standingOf(data.lines!, index) : undefined,
      ratings: history.length,
      history: history
        .slice(0, historyLength)
        .map(({ index: item, value }) => ({ ...catalogue.item(item), value: shortest(value) })),
      recommendations: await recommender.recommend(user, lists, scope),
    };
  }

  async forVisitor(ratings: Map<string, number>, { lists, selection }: Viewing = {}) {
    return this.recommender.recommendFor(ratings, lists, await this.scope(selection));
  }

  /** The wanted item, or else the most popular that can be listed. */
  async forItem(wanted: string | undefined, { lists = {}, selection }: Viewing = {}) {
    const { recommender } = this;
    const { catalogue, data } = recommender;
    const scope = await this.scope(selection);
    const [popular] = catalogue.searchItems('', 1, recommender.listPlan(lists, scope).allowed);
    const id = wanted !== undefined && data.items.indexOf(wanted) >= 0 ? wanted : popular?.id;
    if (id === undefined) return undefined;
    return {
      item: this.item(id),
      similar: await recommender.similar(id, lists, scope),
      together: await recommender.together(id, lists, scope),
      prospects: data.anonymous ? [] : await recommender.prospects(id, lists, scope),
    };
  }

  /** The first pairs of the shop, by their orders or by their lift. */
  async pairs(by: 'both' | 'lift', length: number, { lists = {}, selection }: Viewing = {}) {
    const { recommender } = this;
    const pairs = await pairsOf(recommender, lists, await this.scope(selection), {});
    const figures = Float64Array.from(pairs.both, (_, pair) => pairFigures(pairs, pair)[by]);
    const rows = topOf(figures, length).map((pair) => ({
      item: recommender.catalogue.item(pairs.first[pair]!),
      other: recommender.catalogue.item(pairs.second[pair]!),
      ...pairFigures(pairs, pair),
    }));
    return { rows, count: figures.length, baskets: pairs.baskets, fewest: pairs.fewest };
  }

  async totals(top: number, selection?: RowSelection): Promise<Totals> {
    const { data } = this.rows;
    const { rows = sequence((data.lines ?? data.ratings).item.length) } = await this.scope(selection);
    return totaller(data)(rows, top);
  }

  async totalsBy(selection: RowSelection) {
    return totalsBy(await this.columns(), this.rows.data, { ...selection, by: selection.by! });
  }

  /** The selected rows by period, if they have times. */
  async overTime(selection: RowSelection = {}) {
    const { data } = this.rows;
    const { time } = data.lines ?? data.ratings;
    if (!time) return undefined;
    const { rows } = await this.scope(selection);
    return totalsOverTime(data, time, rows, selection);
  }

  async segments(selection?: RowSelection) {
    const { lines, users } = this.rows.data;
    return summarizeSegments(lines!, usersIn(await this.scope(selection), users.size));
  }

  /** Its name is another if the file has a column of that name. */
  async segmentColumn(): Promise<string> {
    return (await this.columns()).tables[USERS]!.fields.find(({ isResult }) => isResult)!.name;
  }

  /** The shape of the selected rows. Nothing if there are none. */
  async shape(selection?: RowSelection) {
    const { data } = this.rows;
    const { rows } = await this.scope(selection);
    const ratings = !rows
      ? data.ratings
      : data.lines
        ? addUp(gatherLines(data.lines, rows))
        : gatherRatings(data.ratings, rows);
    return ratings.value.length > 0 ? overview(ratings, data.implicit) : undefined;
  }

  /** The test again, of the lists as they are now chosen and filtered: `same` if they are not, and `none` if it would take long. */
  async retest({ lists = {}, selection }: Viewing): Promise<Evaluation | 'same' | 'none'> {
    const { compute, preparation, recommender } = this;
    const { filter } = recommender.listPlan(lists);
    const scope = await this.scope(selection);
    const isPlain = Object.values(filter).every((own) => own === undefined || own === 'new' || own.length === 0);
    if (isPlain && !scope.users && !scope.items) return 'same';
    if (!preparation.isQuick) return 'none';
    // Tests take turns, so that a model that must be fitted again is fitted once.
    const test = () => evaluate(compute, preparation.experiment, recommender.choice, {}, filter, scope);
    return (await (this.testing = this.testing ? this.testing.then(test, test) : test())).evaluation;
  }

  checkLists(options: ListOptions): void {
    this.recommender.listPlan(options);
  }

  async newItem(description: string, { lists, selection }: Viewing = {}) {
    return this.recommender.newItem(description, lists, await this.scope(selection));
  }

  async itemMap(selection?: RowSelection): Promise<MapPoint[]> {
    const { items } = await this.scope(selection);
    const points = await (this.map ??= mapItems(this.recommender, {}));
    return items ? points.filter(({ id }) => items[this.rows.data.items.indexOf(id)]) : points;
  }

  communities() {
    const { catalogue, fitted } = this.recommender;
    return fitted.communities && pictureCommunities(catalogue, fitted.communities);
  }

  /** The items that a file lists. */
  idsIn(file: File) {
    return listedIds(file, this.rows.data.items);
  }

  /** A later comparison stops this one. It records the inputs that it was made from. */
  async compare(options: EntryOptions & ModelOptions, split: SplitOptions, onProgress: (progress: Progress) => void) {
    this.cancelComparison();
    const { signal } = (this.comparing = new AbortController());
    const { models, sweep } = options;
    parseOptions(entryOptions, { models, sweep });
    const { seed } = this.recommender.choice;
    const job = { signal, onProgress: progressReporter(({ progress }) => onProgress(progress!)) };
    const experiment = new Experiment(this.rows.data, seed, split);
    const comparison = await compare(
      this.compute,
      experiment,
      chooseEntries({ ...options, seed })!,
      sweep?.setting,
      job,
    );
    return { ...comparison, inputs: inputsKey(this.recipe) };
  }

  cancelComparison(): void {
    this.comparing.abort();
  }

  private get hasRevenue(): boolean {
    const { lines } = this.rows.data;
    return !!lines?.price && !!lines.time;
  }

  private item(id: string): Item {
    return this.recommender.catalogue.item(findId(this.rows.data.items, id, 'item'));
  }
}
