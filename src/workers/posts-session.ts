import type { Compute } from '../compute/compute.ts';
import { NONE, topOf } from '../data/columns.ts';
import { checkpoint, type Job } from '../data/job.ts';
import { describeSettings } from '../data/options.ts';
import { fold } from '../data/search.ts';
import { inspect } from '../io/inspection.ts';
import { toBlob } from '../io/parts.ts';
import type { PostsData } from '../io/read.ts';
import { readRows } from '../io/rows.ts';
import { tableFile, type TableFormat } from '../io/tables.ts';
import { authorRows, describeAuthor } from '../posts/authors.ts';
import { Browser, type PostFilter } from '../posts/browser.ts';
import { carryOver, type Corrected, countUnlearnt, describeStrays } from '../posts/corrections.ts';
import { POST_FIGURES, type PostFigure } from '../posts/figure.ts';
import { labelOther } from '../posts/label-other.ts';
import { findPseudonyms, type Hiding, pseudonymise } from '../posts/privacy/pseudonymise.ts';
import { reasonsFor, strongest } from '../posts/rows.ts';
import { samplePosts } from '../posts/sample.ts';
import { checkStudy, learn, postSettings, type Study, studyPosts } from '../posts/study.ts';
import { type PostsSummary, summarize } from '../posts/summary.ts';
import { POST_TABLES, type PostTable, tablesOf } from '../posts/tables.ts';
import type { PostsWork } from '../projects/project.ts';
import type { Engine } from './engine.ts';
import { toPng } from './offscreen.ts';
import type { Findings, Report, Request } from './request.ts';

export type PostsOverview = PostsSummary & {
  tables: PostTable[];
  /** How many corrections the results rest on. */
  corrected?: number;
  /** Names the corrections that no longer apply. It quotes posts, so it is for the page alone. */
  strays?: string;
  pseudonyms?: PostsWork['pseudonyms'];
};

const LISTED = 15;

/** The worker's side of the Posts workspace. */
export class PostsSession {
  private finished?: { work: PostsWork; browser: Browser };

  constructor(private readonly engine: Engine) {}

  sampleFiles(): File[] {
    return [samplePosts()];
  }

  describeSettings() {
    return describeSettings(postSettings);
  }

  /** The user's corrections hold for as long as the file does. */
  async run(own: PostsData, request: Request, compute: Compute, job: Job, report: Report): Promise<Findings> {
    const plan = checkStudy(request.analysis ?? {});
    report({ preview: own.preview, inspection: inspect(own) });
    await checkpoint(job);
    const last = this.finished?.work;
    const earlier = last?.own === own || request.sameFile ? last : undefined;
    const corrected = (): Corrected => (earlier ? carryOver(earlier, own) : { own, corrections: new Map() });
    const { corrections } = corrected();
    const tools = { compute, map: this.engine.map, job, seed: plan.seed };
    const kept = earlier?.own === own && request.labelsOnly ? earlier : undefined;
    const { data, pseudonyms } = kept ?? (await this.hideNames(own, request, plan.seed, job));
    const study = await (kept
      ? learn(kept.study, { corrections }, tools)
      : studyPosts(data, plan, tools, { corrections }));
    // The earlier results were in view meanwhile, and may have been corrected further.
    return this.finish(study, job, () => ({ kind: 'posts', data, joined: [], study, pseudonyms, ...corrected() }));
  }

  private async hideNames(own: PostsData, request: Request, seed: number, job: Job) {
    const mask = await findPseudonyms([own], request, seed, job);
    const data = await pseudonymise(own, mask, job);
    return { data, pseudonyms: mask && { words: mask.words, fileName: mask.fileName(request.file.name) } };
  }

  open(work: PostsWork, _: Compute, job: Job): Promise<Findings> {
    return this.finish(work.study, job, () => work);
  }

  private async finish(study: Study, job: Job, latestWork: () => PostsWork): Promise<Findings> {
    await checkpoint(job);
    const browser = new Browser(study);
    const summary = await summarize(browser, LISTED, job);
    job.signal?.throwIfAborted();
    const work = latestWork();
    this.finished = { work, browser };
    for (const [post, label] of work.corrections) this.correct(post, label);
    const strays = work.strays?.length ? describeStrays(work.strays) : undefined;
    return {
      preview: work.own.preview,
      inspection: inspect(work.data),
      posts: {
        ...summary,
        tables: tablesOf(study),
        corrected: study.learnt?.size,
        strays,
        pseudonyms: work.pseudonyms,
      },
    };
  }

  snapshot(): PostsWork {
    return this.finished!.work;
  }

  forget(): void {
    this.finished = undefined;
  }

  /** Each chart ignores its own part of the filter, so that it still shows what else could be chosen. */
  charts(filter: PostFilter) {
    const { browser } = this;
    return {
      timeline: browser.timeline(browser.matching({ ...filter, period: undefined })),
      moods: browser.countMoods(browser.matching({ ...filter, mood: undefined })),
      ...browser.topWords(browser.matching(filter), LISTED),
    };
  }

  async page(filter: PostFilter, first: number, length: number) {
    const { browser } = this;
    const posts = browser.matching(filter);
    const describe = async (post: number) => ({
      ...browser.row(post),
      because: strongest(await reasonsFor(browser.study, post)),
    });
    return {
      total: posts.length,
      unlearnt: countUnlearnt(this.finished!.work.corrections, browser.study.learnt),
      rows: await Promise.all(Array.from(posts.subarray(first, first + length), describe)),
    };
  }

  /** Sets a post's label, or with none takes it away. The model learns from it when it is next trained. */
  correct(post: number, label = NONE): void {
    this.finished!.work.corrections.set(post, label);
    this.browser.study.labels.classOf[post] = label;
  }

  searchAuthors(query: string) {
    const { study } = this.browser;
    const [wanted, { names }] = [fold(query.trim().replace(/^@/, '')), study.accounts];
    const matches = Uint32Array.from(names.keys()).filter((account) => fold(names[account]!).includes(wanted));
    const exact = matches.filter((account) => fold(names[account]!) === wanted);
    return [...new Set([...exact, ...topOf(study.influence!, 8, matches)])].map(authorRows(study));
  }

  author(name: string) {
    return describeAuthor(this.browser, name, 10);
  }

  async table(name: PostTable, format: TableFormat): Promise<Blob> {
    const { browser } = this;
    return tableFile(await POST_TABLES[name].build({ browser, tools: { map: this.engine.map, job: {} } }), format);
  }

  figure(name: PostFigure): Promise<Blob> {
    return toBlob(POST_FIGURES[name](this.browser, toPng, {}));
  }

  /** Another file's rows with this model's verdicts. */
  async label(file: File, hiding: Hiding, format: TableFormat): Promise<Blob> {
    const { own: first, study } = this.finished!.work;
    const own = await this.engine.readAs('posts', file, {}, {});
    const data = await pseudonymise(own, await findPseudonyms([first, own], hiding, study.plan.seed, {}), {});
    const other = { rows: await readRows(file, { as: 'posts' }, {}), own, data };
    return tableFile(await labelOther(study.sentiment!, other, { map: this.engine.map, job: {} }), format);
  }

  hasCorrections(): boolean {
    const { corrections, strays = [] } = this.finished!.work;
    return corrections.size + strays.length > 0;
  }

  private get browser(): Browser {
    return this.finished!.browser;
  }
}
