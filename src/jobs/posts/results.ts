import { NONE, sequence, shortest, topOf } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import type { Job } from '../../core/job.ts';
import { fold } from '../../core/search.ts';
import { quote } from '../../core/text.ts';
import type { PngPainter } from '../../draw/scene.ts';
import type { PostsData } from '../../io/content/file-data.ts';
import type { ExportTable } from '../../io/export/csv.ts';
import { tableFile, type TableFormat } from '../../io/export/tables.ts';
import { authorRows, describeAuthor } from '../../posts/authors/authors.ts';
import { POST_FIGURES } from '../../posts/export/figure.ts';
import { POST_TABLES, postTablesOf } from '../../posts/export/tables.ts';
import { findPseudonyms, pseudonymise } from '../../posts/privacy/pseudonymise.ts';
import type { Pseudonyms } from '../../posts/privacy/pseudonyms.ts';
import { type PostFilter, PostQuery } from '../../posts/query.ts';
import { type PostRow, reasonsFor, strongest } from '../../posts/rows.ts';
import { countUnlearnt, describeStrays } from '../../posts/sentiment/corrections.ts';
import { labelOther } from '../../posts/sentiment/label-other.ts';
import { listGroups, summarizeStudy } from '../../posts/summary.ts';
import type { Choices, Recipe, Rows } from '../../projects/project.ts';
import type { PostsWork } from '../../projects/workspaces/posts.ts';
import type { JobContext, Skip } from '../context.ts';
import { type Files, type Project, rejectedRows, Results, type Tables } from '../results.ts';
import { describeTestFile, type FurtherFile, readFurther } from './further-files.ts';
import { withoutNames } from './without-names.ts';

export type PostsOverview = Awaited<ReturnType<PostsResults['findings']>>['posts'];

const LISTED = 15;
/** The conditions that hold by their numbers, which a new study may give to others. */
const NUMBERED = {
  mood: 'sentiment',
  group: 'group',
  period: 'period',
  confused: 'label and verdict',
  like: 'likeness to a post',
};

export class PostsResults extends Results<PostsData, PostsWork> {
  readonly query = new PostQuery({ ...this.work.study, posts: this.rows.data });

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
  }

  async summary(top: number) {
    const summary = await summarizeStudy(this.query, top);
    if (this.fresh?.test) summary.gaps.push(...describeTestFile(this.fresh.test, this.rows.data, summary));
    return summary;
  }

  async findings() {
    const { study, strays, pseudonyms } = this.work;
    const posts = {
      ...(await this.summary(LISTED)),
      tables: postTablesOf(this.query.study),
      /** How many corrections the results rest on. */
      corrected: study.learnt?.size,
      /** Names the corrections that no longer apply. It quotes posts, so it is for the page alone. */
      strays: strays?.length ? describeStrays(strays) : undefined,
      pseudonyms,
    };
    return { preview: this.rows.own.preview, posts };
  }

  tables(_: Choices, job: Job): Tables {
    // Any other column of the file could name someone.
    const file = this.work.pseudonyms ? undefined : { ...this.recipe, preview: this.rows.own.preview };
    const source = { query: this.query, tools: { map: this.engine.map, job }, file };
    const own = postTablesOf(this.query.study).map((name) => [name, () => POST_TABLES[name].build(source)]);
    return { 'rejected-rows': rejectedRows(this.rows.data, file, job), ...Object.fromEntries(own) };
  }

  override files(_: Choices, toPng: PngPainter | undefined, job: Job): Files {
    if (!postTablesOf(this.query.study).includes('timeline')) return {};
    const possible = Object.entries(POST_FIGURES).filter(([name]) => toPng || !name.endsWith('.png'));
    return Object.fromEntries(possible.map(([name, write]) => [name, () => write(this.query, toPng!, job)]));
  }

  override applicable(given: Choices, skip: Skip): Choices {
    const choices = this.work.pseudonyms ? { ...given, pseudonymise: undefined } : given;
    if (!choices.filter || !this.fresh) return choices;
    const { search, relevant, word, author, ...numbered } = choices.filter;
    const names = Object.entries(numbered).flatMap(([key, value]) =>
      value === undefined ? [] : NUMBERED[key as keyof typeof NUMBERED],
    );
    if (names.length > 0) skip('The posts were analysed anew.', `The filter by ${names.join(' and ')} is removed.`);
    const finds = (filter: PostFilter, what: string) => {
      const isFound = this.query.matching(filter).length > 0;
      if (!isFound) skip(`No post ${what} now.`, 'That filter is removed.');
      return isFound;
    };
    return {
      ...choices,
      filter: {
        search,
        relevant,
        word: word && finds({ word }, `has the word ${quote(word)}`) ? word : undefined,
        author: author && finds({ author }, `is by ${quote(author)}`) ? author : undefined,
      },
    };
  }

  /** With pseudonyms, nothing of the file as it was read is handed on. Nor are the choices, which may name an account. */
  override async toHandOn(choices: Choices): Promise<Project> {
    return this.work.pseudonyms ? withoutNames(this) : super.toHandOn(choices);
  }

  /** Each chart ignores its own part of the filter, so that it still shows what else could be chosen. */
  charts(filter: PostFilter) {
    const { query } = this;
    return {
      timeline: query.timeline(query.matching({ ...filter, period: undefined })),
      moods: query.countMoods(query.matching({ ...filter, mood: undefined })),
      ...query.topWords(query.matching(filter), LISTED),
    };
  }

  async page(filter: PostFilter, first: number, length: number) {
    const { query } = this;
    const posts = query.matching(filter);
    const describe = async (post: number) => ({
      ...query.row(post),
      because: strongest(await reasonsFor(query.study, post)),
    });
    return {
      total: posts.length,
      unlearnt: countUnlearnt(this.work.corrections, query.study.learnt),
      rows: await Promise.all(Array.from(posts.subarray(first, first + length), describe)),
    };
  }

  /** Sets a post's label, or with none takes it away, and gives the counts that this changes. The model learns from it when it is next trained. */
  correct(post: number, label = NONE) {
    const { query, work } = this;
    work.corrections.set(post, label);
    work.study.labels.classOf[post] = label;
    return { groups: work.study.groups && listGroups(query), counts: query.countMoods(sequence(this.rows.data.count)) };
  }

  hasCorrections(): boolean {
    const { corrections, strays = [] } = this.work;
    return corrections.size + strays.length > 0;
  }

  searchAuthors(text: string) {
    const { study } = this.query;
    const { names } = study.accounts;
    const wanted = fold(text.trim().replace(/^@/, ''));
    const matches = Uint32Array.from(names.keys()).filter((account) => fold(names[account]!).includes(wanted));
    const exact = matches.filter((account) => fold(names[account]!) === wanted);
    return [...new Set([...exact, ...topOf(study.influence!, 8, matches)])].map(authorRows(study));
  }

  author(name: string, top = 10) {
    return describeAuthor(this.query, name, top);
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
    return labelOther(this.work.study.sentiment!, { rows: await rows(), own, data }, { map: this.engine.map, job });
  }

  async labelFile(file: File, format: TableFormat): Promise<Blob> {
    const other = await readFurther(this.engine, file, this.rows.own, { ...this.recipe.read, encoding: undefined }, {});
    return tableFile(await this.labelled(other, {}), format);
  }

  private async pseudonymsWith(other?: PostsData): Promise<Pseudonyms | undefined> {
    if (other && other === this.context.other) return this.fresh?.mask;
    return findPseudonyms([this.rows.own, ...(other ? [other] : [])], this.recipe, this.work.study.plan.seed, {});
  }
}
