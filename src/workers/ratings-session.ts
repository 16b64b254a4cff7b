import type { Compute } from '../compute/compute.ts';
import { shortest } from '../data/columns.ts';
import { isInputError } from '../data/errors.ts';
import { checkpoint, type Job, type Progress } from '../data/job.ts';
import { parseOptions } from '../data/options.ts';
import { findId } from '../data/search.ts';
import { inspect } from '../io/inspection.ts';
import type { RatingsData } from '../io/read.ts';
import { guessSubject, joinTable, listedIds } from '../io/side-tables.ts';
import { tableFile, type TableFormat } from '../io/tables.ts';
import type { Joined, RatingsWork } from '../projects/project.ts';
import type { Item } from '../recommend/catalogue.ts';
import { chooseModel, describeModels, firstChoice, type ModelOptions, optionsOf } from '../recommend/choice.ts';
import { pictureCommunities } from '../recommend/community-picture.ts';
import {
  chooseEntries,
  compare,
  compareOptions,
  type CompareOptions,
  type Comparison,
  comparisonTable,
  usualModels,
} from '../recommend/evaluation/compare.ts';
import { evaluate, predictionTable } from '../recommend/evaluation/evaluate.ts';
import { Experiment } from '../recommend/evaluation/experiment.ts';
import { filterChoices } from '../recommend/filter.ts';
import { mapItems, type MapPoint } from '../recommend/item-map.ts';
import { overview } from '../recommend/overview.ts';
import { type ListOptions, Recommender, trainingOf } from '../recommend/recommender.ts';
import { sampleFiles } from '../recommend/sample.ts';
import { usualSplit } from '../recommend/split-by-time.ts';
import type { SplitOptions } from '../recommend/split.ts';
import { MODEL_TABLES, type ModelTable, tablesOf } from '../recommend/tables.ts';
import type { Training } from '../recommend/training.ts';
import type { Engine } from './engine.ts';
import { type Findings, progressReporter, type Report, type Request } from './request.ts';

export type TableName = ModelTable | 'predictions';

interface Finished {
  work: RatingsWork;
  found: Findings;
  recommender: Recommender;
  /** Kept from `auto`'s first model for the run that improves on it. */
  prepared?: { experiment: Experiment; training: Training };
  map?: Promise<MapPoint[]>;
}

const describe = (data: RatingsData, joined: Joined[]): Findings => ({
  preview: data.preview,
  inspection: inspect(data),
  overview: overview(data.ratings, data.implicit),
  joined,
});

/** The worker's side of the Recommend workspace. */
export class RatingsSession {
  private finished?: Finished;
  private comparing = new AbortController();

  constructor(private readonly engine: Engine) {}

  readonly sampleFiles = sampleFiles;
  readonly describeModels = describeModels;
  readonly usualModels = usualModels;

  /** Tests a model on held-out rows, then trains it on all rows. For `auto` that is its first model, until asked to improve. */
  async run(own: RatingsData, request: Request, compute: Compute, job: Job, report: Report): Promise<Findings> {
    this.cancelComparison();
    const earlier = request.improve ? this.finished : undefined;
    const { data, joined } = earlier?.work ?? (await this.join(own, request, job));
    if (request.sameRows && !earlier && joined.some(({ problem }) => problem)) return { joined };
    await checkpoint(job);
    const found = earlier?.found ?? describe(data, joined);
    report(found);

    await checkpoint(job);
    const wanted = chooseModel(request.model ?? {});
    const experiment =
      earlier?.prepared?.experiment ??
      new Experiment(data, wanted.seed, request.split?.split ? request.split : usualSplit(data));
    const first = earlier ? undefined : firstChoice(wanted, experiment);
    const { evaluation, predicted, fitted } = await evaluate(compute, experiment, first ?? wanted, job);
    report({ evaluation, device: compute.device });
    const training = earlier?.prepared?.training ?? (await trainingOf(data, wanted.seed, job));
    const recommender = await Recommender.train(compute, data, first ?? wanted, job, { earlier: fitted, training });
    job.signal?.throwIfAborted();
    const model = {
      fitted: recommender.fitted,
      model: optionsOf(recommender.choice, recommender.fitted),
      isFirst: !!first,
    };
    const work: RatingsWork = { kind: 'ratings', own, data, joined, ...model, evaluation, predicted };
    return this.adopt({ work, found, recommender, prepared: first && { experiment, training } });
  }

  open(work: RatingsWork, compute: Compute): Findings {
    const recommender = new Recommender(compute, work.data, work.fitted, chooseModel(work.model));
    return this.adopt({ work, found: describe(work.data, work.joined), recommender });
  }

  snapshot(): RatingsWork {
    return this.finished!.work;
  }

  forget(): void {
    this.cancelComparison();
    this.finished = undefined;
  }

  searchUsers(query: string) {
    return this.recommender.catalogue.searchUsers(query);
  }

  searchItems(query: string, limit?: number) {
    return this.recommender.catalogue.searchItems(query, limit);
  }

  /** Those of the ids that are items of the open ratings, if there are any. */
  findItems(ids: string[]): Item[] {
    const catalogue = this.finished?.recommender.catalogue;
    if (!catalogue) return [];
    return ids
      .map((id) => catalogue.data.items.indexOf(id))
      .flatMap((index) => (index < 0 ? [] : catalogue.item(index)));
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
    const item = recommender.catalogue.item(findId(recommender.data.items, id, 'item'));
    return { item, similar: await recommender.similar(id, options), together: await recommender.together(id, options) };
  }

  checkLists(options: ListOptions): void {
    this.recommender.listPlan(options);
  }

  newItem(description: string) {
    return this.recommender.newItem(description);
  }

  itemMap(): Promise<MapPoint[]> {
    return (this.finished!.map ??= mapItems(this.recommender, {}));
  }

  communities() {
    const { catalogue, fitted } = this.recommender;
    return fitted.communities && pictureCommunities(catalogue, fitted.communities);
  }

  /** The items that a file lists. */
  idsIn(file: File): Promise<string[]> {
    return listedIds(this.finished!.work.data, (read) => this.engine.readAs('items', file, read, {}));
  }

  compare(options: CompareOptions & ModelOptions, split: SplitOptions, onProgress: (progress: Progress) => void) {
    this.cancelComparison();
    const { models, sweep } = options;
    parseOptions(compareOptions, { models, sweep });
    const {
      compute,
      data,
      choice: { seed },
    } = this.recommender;
    const job = {
      signal: (this.comparing = new AbortController()).signal,
      onProgress: progressReporter(({ progress }) => onProgress(progress!)),
    };
    return compare(
      compute,
      new Experiment(data, seed, split),
      chooseEntries({ ...options, seed })!,
      options.sweep?.setting,
      job,
    );
  }

  cancelComparison(): void {
    this.comparing.abort();
  }

  comparisonFile(comparison: Comparison, format: TableFormat): Promise<Blob> {
    return tableFile(comparisonTable(comparison), format);
  }

  async table(name: TableName, options: ListOptions, format: TableFormat): Promise<Blob> {
    const { work, recommender } = this.finished!;
    return tableFile(
      name === 'predictions'
        ? predictionTable(work.predicted!)
        : await MODEL_TABLES[name].build(recommender, options, {}),
      format,
    );
  }

  private adopt(finished: Finished): Findings {
    const { work, found, recommender } = finished;
    const { data, evaluation } = work;
    const offers = {
      tables: [...tablesOf(recommender), ...(work.predicted ? ['predictions' as const] : [])],
      hasContent: data.described.items.length > 0 || data.titles.some(Boolean),
      hasTwoOrders: !!work.fitted.lists,
      filters: filterChoices(data),
      canImprove: work.isFirst,
    };
    this.cancelComparison();
    this.finished = finished;
    return { ...found, evaluation, offers };
  }

  private get recommender(): Recommender {
    return this.finished!.recommender;
  }

  /** A file that cannot be joined is left out, and its problem told. */
  private async join(own: RatingsData, { sides = [] }: Request, { signal }: Job) {
    let data = own;
    const joined: Joined[] = [];
    for (const side of sides) {
      const outcome: Joined = { ...side };
      try {
        const table = await this.engine.readAs('items', side.file, side.read, { signal });
        [outcome.preview, outcome.subject] = [table.preview, guessSubject(data, table, side.file.name)];
        ({ data, matched: outcome.matched } = joinTable(data, outcome.subject, table, side.file.name));
      } catch (error) {
        if (!isInputError(error)) throw error;
        outcome.problem = error.message;
      }
      joined.push(outcome);
    }
    return { data, joined };
  }
}
