import { shortest } from '../../core/columns.ts';
import type { Job, Progress } from '../../core/job.ts';
import { parseOptions } from '../../core/options.ts';
import { findId } from '../../core/search.ts';
import { formatCount, quote } from '../../core/text.ts';
import type { RatingsData } from '../../io/content/file-data.ts';
import { listedIds } from '../../io/content/id-lists.ts';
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
import { predictionTable } from '../../recommend/evaluation/evaluate.ts';
import { Experiment } from '../../recommend/evaluation/experiment.ts';
import type { SplitOptions } from '../../recommend/evaluation/split.ts';
import { allowedItems, filterChoices, type ItemFilter } from '../../recommend/lists/filter.ts';
import { mapItems, type MapPoint } from '../../recommend/lists/item-map.ts';
import { overview } from '../../recommend/overview.ts';
import { type ListOptions, Recommender } from '../../recommend/recommender.ts';
import { MODEL_TABLES, type ModelTable, tablesOf } from '../../recommend/tables.ts';
import { passes } from '../applicable.ts';
import type { JobContext, Skip } from '../context.ts';
import { progressReporter } from '../findings.ts';
import { inputsKey } from '../inputs.ts';
import { rejectedRows, Results, type Tables } from '../results.ts';
import { Preparation } from './preparation.ts';

export type TableName = ModelTable | 'predictions';

const MOST_NAMED = 10;

export class RatingsResults extends Results<RatingsData, RatingsWork> {
  private map?: Promise<MapPoint[]>;
  private comparing = new AbortController();

  /** `preparation` is kept with a first model, for the run that improves on it. */
  constructor(
    recipe: Recipe,
    rows: Rows<RatingsData>,
    work: RatingsWork,
    context: JobContext,
    readonly recommender: Recommender,
    readonly preparation?: Preparation,
  ) {
    super(recipe, rows, work, context);
  }

  findings() {
    const { data } = this.rows;
    const { fitted, evaluation, predicted, isFirst } = this.work;
    const offers = {
      tables: [...tablesOf(this.recommender), ...(predicted ? ['predictions' as const] : [])],
      hasContent: data.described.items.length > 0 || data.titles.some(Boolean),
      /** Lists can be by likely picks or by predicted rating. */
      hasTwoOrders: fitted.ranker !== fitted.scorer,
      filters: filterChoices(data),
      /** It is the first model of `auto`. */
      canImprove: isFirst,
    };
    return { overview: overview(data.ratings, data.implicit), evaluation, offers };
  }

  tables({ lists = {}, comparison }: Choices, job: Job): Tables {
    const { recommender } = this;
    const { predicted } = this.work;
    return {
      'rejected-rows': rejectedRows(this.rows.data, this.recipe, job),
      ...Object.fromEntries(
        tablesOf(recommender).map((name) => [name, () => MODEL_TABLES[name].build(recommender, lists, job)]),
      ),
      predictions: predicted && (() => predictionTable(predicted)),
      comparison: comparison && (() => comparisonTable(comparison)),
    };
  }

  override applicable(choices: Choices, skip: Skip): Choices {
    const { data } = this.rows;
    const { lists, stars, added } = choices;
    const holds = (filter: ItemFilter, outcome: string) => passes(() => allowedItems(data, filter), skip, outcome);
    const isKnown = (id: string) => data.items.indexOf(id) >= 0;
    const titles = new Map([
      ...(stars ?? []).map(([id, , title]) => [id, title] as const),
      ...(added ?? []).map(({ id, title }) => [id, title] as const),
    ]);
    const gone = [...titles].filter(([id]) => !isKnown(id)).map(([id, title]) => title ?? id);
    const more = gone.length > MOST_NAMED ? `, and ${formatCount(gone.length - MOST_NAMED)} more` : '';
    if (gone.length > 0)
      skip(
        `Not in the file as it is now read: ${gone.slice(0, MOST_NAMED).join(', ')}${more}.`,
        'Your own list goes on without them.',
      );
    return {
      ...choices,
      lists: lists && {
        ...lists,
        where: lists.where?.filter((condition) =>
          holds({ where: [condition] }, `The filter ${quote(condition)} is removed.`),
        ),
        exclude: holds({ exclude: lists.exclude }, 'The lists no longer leave them out.') ? lists.exclude : undefined,
      },
      stars: stars?.filter(([id]) => isKnown(id)),
      added: added?.filter(({ id }) => isKnown(id)).map(({ id }) => this.item(id)),
    };
  }

  override close(): void {
    this.cancelComparison();
  }

  searchUsers(query: string) {
    return this.recommender.catalogue.searchUsers(query);
  }

  searchItems(query: string, limit?: number) {
    return this.recommender.catalogue.searchItems(query, limit);
  }

  async forUser(user: string, historyLength: number, options: ListOptions) {
    const { recommender } = this;
    const history = recommender.catalogue.history(findId(recommender.data.users, user, 'user'));
    return {
      user,
      ratings: history.length,
      history: history
        .slice(0, historyLength)
        .map(({ index, value }) => ({ ...recommender.catalogue.item(index), value: shortest(value) })),
      recommendations: await recommender.recommend(user, options),
    };
  }

  forVisitor(ratings: Map<string, number>, options: ListOptions) {
    return this.recommender.recommendFor(ratings, options);
  }

  async forItem(id: string, options: ListOptions) {
    const { recommender } = this;
    return {
      item: this.item(id),
      similar: await recommender.similar(id, options),
      together: await recommender.together(id, options),
    };
  }

  checkLists(options: ListOptions): void {
    this.recommender.listPlan(options);
  }

  newItem(description: string, options?: ListOptions) {
    return this.recommender.newItem(description, options);
  }

  itemMap(): Promise<MapPoint[]> {
    return (this.map ??= mapItems(this.recommender, {}));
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

  private item(id: string): Item {
    return this.recommender.catalogue.item(findId(this.rows.data.items, id, 'item'));
  }
}
