import { proxy } from 'comlink';
import { NONE, shortest, topOf } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import type { Field, FieldTable } from '../../core/fields.ts';
import type { Job } from '../../core/job.ts';
import { fold } from '../../core/search.ts';
import { quote } from '../../core/text.ts';
import type { PngPainter } from '../../draw/scene.ts';
import { chosenValues } from '../../filter/condition.ts';
import { describeFilter } from '../../filter/describe.ts';
import { groupRows } from '../../filter/groups.ts';
import type { RowSelection } from '../../filter/selection.ts';
import type { PostsData } from '../../io/content/file-data.ts';
import { cellOf } from '../../io/content/posts.ts';
import type { ExportTable } from '../../io/export/csv.ts';
import { tableFile, type TableFormat } from '../../io/export/tables.ts';
import { authorsIn, describeAuthor } from '../../posts/authors/authors.ts';
import { compare } from '../../posts/compare.ts';
import { comparisonTable, topicComparisonTable } from '../../posts/export/comparison.ts';
import { timelineFiles } from '../../posts/export/figure.ts';
import { POST_TABLES, postTablesOf } from '../../posts/export/tables.ts';
import { pseudonymise } from '../../posts/privacy/pseudonymise.ts';
import type { Pseudonyms } from '../../posts/privacy/pseudonyms.ts';
import { PostQuery } from '../../posts/query.ts';
import { type PostRow, reasonsFor, strongest } from '../../posts/rows.ts';
import { countUnlearnt, describeStrays } from '../../posts/sentiment/corrections.ts';
import { labelOther } from '../../posts/sentiment/label-other.ts';
import { adjustmentsOf } from '../../posts/sentiment/model.ts';
import { propose } from '../../posts/sentiment/proposals.ts';
import { CLASSIFIER_FILE, writeClassifier } from '../../posts/sentiment/saved-classifier.ts';
import { basisOf, sharesOf } from '../../posts/sentiment/shares.ts';
import { describeCounts } from '../../posts/sentiment/verdicts.ts';
import { type Scope, summarizeStudy } from '../../posts/summary.ts';
import { timelineOf } from '../../posts/timeline.ts';
import { countTopics } from '../../posts/topics/listing.ts';
import type { Choices, Recipe, Rows } from '../../projects/project.ts';
import type { PostsWork } from '../../projects/workspaces/posts.ts';
import type { JobContext, Skip } from '../context.ts';
import { buildTable, type Files, type Project, rejectedRows, Results, type Tables } from '../results.ts';
import { Checking } from './checking.ts';
import { type ColumnNames, fileFields, namesOf, resultFields, roleFields } from './columns.ts';
import { Exploring } from './exploring.ts';
import { describeTestFile, type FurtherFile, readFurther } from './further-files.ts';
import { namesSomeone, pseudonymsFor } from './hiding.ts';
import { toConditions } from './old-filter.ts';
import { followNames, type Refusals } from './topic-edits.ts';
import { withoutNames } from './without-names.ts';

type Answer<Name extends 'findings' | 'overview' | 'compared'> = Awaited<ReturnType<PostsResults[Name]>>;
export type PostsFindings = Answer<'findings'>['posts'];
export type PostsOverview = Answer<'overview'>;
export type PostsComparison = Answer<'compared'>;

const LISTED = 15;
const PROPOSED = 10;

export class PostsResults extends Results<PostsData, PostsWork> {
  readonly query: PostQuery;
  readonly exploring = proxy(new Exploring(this, this.engine.map));
  /** The recipe's edits that were left out, and the names that the last edit replaced. */
  refused?: Refusals;
  successors?: Map<string, string>;
  private readonly checking: Checking;
  private ownFields?: Promise<Field[]>;

  /** `fresh` comes with a new study, and is absent if the study was saved or only its labels were learnt again. */
  constructor(
    recipe: Recipe,
    rows: Rows<PostsData>,
    work: PostsWork,
    context: JobContext,
    private readonly fresh?: { mask?: Pseudonyms; test?: PostsData },
  ) {
    super(recipe, rows, work, context);
    for (const [post, label] of work.corrections) work.study.labels.classOf[post] = label;
    this.query = new PostQuery({ ...work.study, posts: rows.data });
    this.checking = new Checking(this.query, work, rows.own, recipe.labelledAtRandom);
  }

  protected override async fieldTables(): Promise<FieldTable[]> {
    const { recipe, rows, engine, query, work } = this;
    const own = work.pseudonyms
      ? roleFields(rows.data)
      : await (this.ownFields ??= fileFields(recipe, rows.own, { engine, job: {} }));
    return [{ noun: 'post', length: rows.data.count, fields: [...resultFields(query, work.areas), ...own] }];
  }

  /** The selected posts. Where the file's labels are the sample, they cannot correct a part that was chosen by them. */
  private async scope(selection: RowSelection = {}): Promise<Scope> {
    const posts = (await this.select(selection))?.rows() ?? this.query.all;
    const { sample } = this.checking;
    const { conditions = [], by } = selection;
    if (!sample?.isInFile || (conditions.length === 0 && by === undefined)) return { posts, sample };
    const columns = await this.columns();
    const used = [...conditions.map((text) => columns.columnOf(text)), by === undefined ? undefined : columns.find(by)];
    const followsLabels = used.some((column) => ['sentiment', 'predicted', 'label'].includes(column?.field.role ?? ''));
    return { posts, sample: followsLabels ? undefined : sample };
  }

  async summary(top: number, selection?: RowSelection) {
    const summary = await summarizeStudy(this.query, top, await this.scope({ ...selection, by: undefined }));
    summary.topicEdits = this.work.edited?.edits;
    if (this.fresh?.test) summary.gaps.push(...describeTestFile(this.fresh.test, this.rows.data, summary));
    if (this.recipe.labelledAtRandom && summary.sentiment?.sharesFrom === 'model' && !this.checking.sample)
      summary.gaps.push('The random sample has too few labels to correct the shares.');
    return summary;
  }

  async findings() {
    const { study, strays = [], checks, pseudonyms } = this.work;
    const { groups: _, ...summary } = await this.summary(LISTED);
    const waiting = [...strays, ...(checks?.strays ?? [])];
    const posts = {
      ...summary,
      topics: study.groups?.count ?? 0,
      topicNames: this.query.topicNames,
      tables: postTablesOf(this.query.study),
      hasClassifier: this.hasClassifier,
      /** How many corrections the results rest on. */
      corrected: study.learnt?.size,
      /** Names the labels that no longer apply. It quotes posts, so it is for the page alone. */
      strays: waiting.length > 0 ? describeStrays(waiting, !!this.rows.narrowed) : undefined,
      pseudonyms,
    };
    return { preview: this.rows.own.preview, posts };
  }

  /** What the page's first views show of a selection. */
  async overview(selection: RowSelection = {}) {
    const { query, work } = this;
    const { posts, sample } = await this.scope({ ...selection, by: undefined });
    return {
      posts: posts.length,
      moods: query.countMoods(posts),
      ...sharesOf(query, posts, sample),
      basis: basisOf(query, sample),
      timeline: timelineOf(query, posts, selection),
      ...query.topWords(posts, LISTED),
      topics: countTopics(query, posts)
        .map(({ members: _, ...topic }) => topic)
        .sort((a, b) => b.posts - a.posts),
      unlearnt: countUnlearnt(work.corrections, query.study.learnt),
      taught: work.corrections.size,
    };
  }

  async columnNames() {
    return namesOf(await this.columns());
  }

  async compared(selection: RowSelection & { by: string }, top = 8) {
    const { posts, sample } = await this.scope(selection);
    const { groups, ...grouping } = groupRows(await this.columns(), selection);
    return { ...grouping, basis: basisOf(this.query, sample), groups: compare(this.query, posts, groups, top, sample) };
  }

  private tableSource(job: Job) {
    const { query, work } = this;
    // Any other column of the file could name someone.
    const file = work.pseudonyms ? undefined : { ...this.recipe, preview: this.rows.own.preview };
    return { query, checks: work.checks?.corrections, tools: { map: this.engine.map, job }, file };
  }

  tables({ selection }: Choices, job: Job): Tables {
    const { query, work } = this;
    const source = { ...this.tableSource(job), selection };
    const own = postTablesOf(query.study).map((name) => [
      name,
      async () => POST_TABLES[name].build({ ...source, ...(await this.scope({ ...selection, by: undefined })) }),
    ]);
    const by = selection?.by;
    const groups = async () => (await this.compared({ ...selection, by: by! })).groups;
    return {
      'rejected-rows': rejectedRows(this.rows.data, source.file, job),
      ...Object.fromEntries(own),
      by: by === undefined ? undefined : async () => comparisonTable(query.study, await groups()),
      'topics-by':
        by === undefined || !work.study.groups ? undefined : async () => topicComparisonTable(await groups()),
    };
  }

  override files(choices: Choices, toPng: PngPainter | undefined, job: Job): Files {
    const { query } = this;
    const { sentiment, labels } = query.study;
    const describe = async () => ({
      timeline: timelineOf(query, (await this.scope(choices.selection)).posts, choices.selection) ?? {
        unit: 'day' as const,
        timeZone: 'UTC',
        periods: [],
      },
      classes: labels.classes,
      source: [describeCounts(sentiment!, basisOf(query)), describeFilter(this.recipe, choices)].join(' ').trim(),
    });
    async function* classifier() {
      yield writeClassifier(sentiment!);
    }
    return {
      ...(postTablesOf(query.study).includes('timeline') && timelineFiles(describe, toPng, job)),
      ...(this.hasClassifier && { [CLASSIFIER_FILE]: classifier }),
    };
  }

  private get hasClassifier(): boolean {
    const { sentiment } = this.query.study;
    return !!sentiment && (!!sentiment.final || adjustmentsOf(sentiment).length > 0);
  }

  override async applicable({ filter, ...given }: Choices, skip: Skip): Promise<Choices> {
    const choices: Choices = {
      ...given,
      pseudonymise: this.work.pseudonyms ? undefined : given.pseudonymise,
      // A new study may number the posts and name the accounts in another way.
      likePost: this.fresh ? undefined : (given.likePost ?? filter?.like),
      author: this.fresh ? undefined : given.author,
      word: this.fresh ? undefined : given.word,
    };
    const byNumber = this.fresh && { mood: undefined, group: undefined, period: undefined, confused: undefined };
    const old = filter ? toConditions({ ...filter, ...byNumber }, this.query, await this.columnNames()) : [];
    const { group, theme } =
      this.successors?.size && given.selection?.conditions?.length ? await this.columnNames() : ({} as ColumnNames);
    const conditions = [...(given.selection?.conditions ?? []), ...old].map((text) =>
      followNames(text, [group, theme], this.successors),
    );
    const mask = this.fresh?.mask;
    const kept = conditions.filter((text) => !mask || !namesSomeone(text, mask));
    if (kept.length < conditions.length) skip('A filter has the name of an account in it.', 'It is removed.');
    return conditions.length > 0 ? { ...choices, selection: { ...given.selection, conditions: kept } } : choices;
  }

  /** With pseudonyms, nothing of the file as it was read is handed on. Nor are the choices, which may name an account. */
  override async toHandOn(choices: Choices): Promise<Project> {
    return this.work.pseudonyms ? withoutNames(this) : super.toHandOn(choices);
  }

  /** Of one topic the most typical posts come first, and otherwise they are in the file's order. */
  private async listed({ selection, likePost }: Choices): Promise<Uint32Array> {
    const { query } = this;
    const selected = await this.select(selection);
    if (likePost !== undefined) {
      const alike = Uint32Array.of(likePost, ...query.like(likePost).map(({ post }) => post));
      return alike.filter((post) => selected?.masks[0]?.[post] !== 0);
    }
    if (!selected) return query.all;
    const { group = '' } = await this.columnNames();
    return chosenValues(selection!.conditions, group).length === 1
      ? query.byCentrality(selected.rows())
      : selected.rows();
  }

  async page(choices: Choices, first: number, length: number) {
    const { query } = this;
    const posts = await this.listed(choices);
    const describe = async (post: number) => {
      const row = query.row(post);
      return {
        ...row,
        topic: query.topicNames[row.group! - 1],
        because: strongest(await reasonsFor(query.study, post)),
      };
    };
    return {
      total: posts.length,
      unlearnt: countUnlearnt(this.work.corrections, query.study.learnt),
      rows: await Promise.all(Array.from(posts.subarray(first, first + length), describe)),
    };
  }

  /** All the pages of that list. */
  async listedFile(choices: Choices, format: TableFormat): Promise<Blob> {
    const build = async () => POST_TABLES.posts.build({ ...this.tableSource({}), posts: await this.listed(choices) });
    return tableFile(await buildTable(build, this.recipe, choices), format);
  }

  row(post: number): PostRow {
    return this.query.row(post);
  }

  /** Makes some posts an area of the map, which a condition can name. Gives its value. */
  addArea(posts: Uint32Array): string {
    this.work.areas = [...(this.work.areas ?? []), posts];
    this.forgetColumns();
    return String(this.work.areas.length);
  }

  /** The texts by which an edit finds some posts, or all the listed ones. */
  async textsOf(posts: number[] | Choices): Promise<string[]> {
    const listed = Array.isArray(posts) ? posts : await this.listed(posts);
    return [...new Set(Array.from(listed, (post) => cellOf(this.rows.data.text, post)!))];
  }

  /** Sets a post's label, or with none takes it away. The model learns from it when it is next trained. */
  correct(post: number, label = NONE): void {
    this.work.corrections.set(post, label);
    this.work.blind?.corrections.delete(post);
    this.work.study.labels.classOf[post] = label;
    this.checking.forget();
    this.forgetColumns();
  }

  /** Labels a post that was proposed. */
  teach(post: number, label: number): void {
    this.correct(post, label);
    (this.work.blind ??= { corrections: new Map() }).corrections.set(post, label);
  }

  takeBackLesson(post: number): void {
    this.correct(post);
    this.work.corrections.delete(post);
  }

  /** The selected posts whose labels would teach the model most. None is in the random sample. */
  async proposals(selection?: RowSelection, skipped: number[] = []): Promise<PostRow[]> {
    const { query, work, checking } = this;
    const mask = (await this.select(selection))?.masks[0];
    const passed = new Set(skipped);
    const isOpen = (post: number) =>
      mask?.[post] !== 0 && !passed.has(post) && !work.corrections.has(post) && !work.checks?.corrections.has(post);
    // The sample is drawn from the other end of the order.
    return propose(query.study, checking.order.toReversed().filter(isOpen), PROPOSED, work.corrections.size).map(
      (post) => query.row(post),
    );
  }

  /** The random sample so far, which is one of all the posts, whatever is selected. */
  check() {
    return this.checking.describe();
  }

  /** Gives a post of the sample its label. With none, the user cannot tell. */
  answer(post: number, label = NONE): void {
    this.checking.answer(post, label);
  }

  takeBackAnswer(): void {
    this.checking.takeBack();
  }

  hasCorrections(): boolean {
    const { work } = this;
    return [work, work.checks].some((own) => own && own.corrections.size + (own.strays?.length ?? 0) > 0);
  }

  /** The most influential of the selection's accounts whose names hold some text. */
  async accounts(selection?: RowSelection, text = '', wanted = LISTED) {
    const { study } = this.query;
    const { names } = study.accounts;
    const { present, rowOf } = authorsIn(study, (await this.scope(selection)).posts);
    const part = fold(text.trim().replace(/^@/, ''));
    const matches = part ? present.filter((account) => fold(names[account]!).includes(part)) : present;
    const exact = part ? matches.filter((account) => fold(names[account]!) === part) : [];
    return [...new Set([...exact, ...topOf(study.influence!, wanted, matches)])].map(rowOf);
  }

  async author(name: string, top = 10, selection?: RowSelection) {
    return describeAuthor(this.query, name, top, (await this.scope(selection)).posts);
  }

  /** What the results call an account of the file. */
  async shownName(name: string): Promise<string> {
    return (this.fresh?.mask ?? (await this.pseudonymsWith()))?.find(name) ?? name;
  }

  /** The posts most like the one with an id of the file. */
  like(id: string, top: number): (PostRow & { similarity: number })[] {
    const { query } = this;
    const { id: ids, count } = this.rows.own;
    if (!query.study.groups) throw new InputError('Finding posts like another needs the step "groups".');
    const post = ids ? ids.indices.indexOf(ids.dictionary.indexOf(id)) : Number(id) - 1;
    if (!(Number.isInteger(post) && post >= 0 && post < count)) {
      const hint = ids
        ? `Ids look like ${quote(ids.dictionary.ids[0]!)}`
        : `With no id column, posts are numbered 1 to ${count}`;
      throw new InputError(`There is no post ${quote(id)}. ${hint}.`);
    }
    return query
      .like(post, top)
      .map(({ post: other, similarity }) => ({ ...query.row(other), similarity: shortest(similarity) }));
  }

  /** Another file's rows with this model's verdicts. */
  async labelled({ own, rows }: FurtherFile, job: Job): Promise<ExportTable> {
    const data = await pseudonymise(own, await this.pseudonymsWith(own), job);
    return labelOther(
      this.query,
      { rows: await rows(), own, data },
      { map: this.engine.map, compute: this.compute, job },
    );
  }

  async labelFile(file: File, format: TableFormat): Promise<Blob> {
    const other = await readFurther(this.engine, file, this.rows.own, { ...this.recipe.read, encoding: undefined }, {});
    return tableFile(await this.labelled(other, {}), format);
  }

  private async pseudonymsWith(other?: PostsData): Promise<Pseudonyms | undefined> {
    if (other && other === this.context.other) return this.fresh?.mask;
    const { recipe, rows, work, engine } = this;
    return pseudonymsFor(recipe, rows, other ? [other] : [], work.study.plan.seed, { engine, job: {} });
  }
}
