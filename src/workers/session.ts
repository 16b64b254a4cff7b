import type { BackendChoice, DeviceInfo } from '../compute/compute.ts';
import { InputError } from '../data/errors.ts';
import type { Job } from '../data/job.ts';
import { KIND_LABELS } from '../io/plan.ts';
import { kindOf, type NetworkData, type PostsData, previewFile, type RatingsData } from '../io/read.ts';
import { tableFile, type TableFormat } from '../io/tables.ts';
import type { Packed, Recipe, Work } from '../projects/project.ts';
import type { Engine } from './engine.ts';
import { LazyPart } from './lazy-part.ts';
import type { PaperFindings, PaperReport, PaperRequest } from './papers-session.ts';
import { type Findings, progressReporter, type Report, type Request } from './request.ts';
import { sortFiles } from './sort-files.ts';

type Workable = RatingsData | NetworkData | PostsData;

/** The page's side of the engine. It lives in a worker, and a run replaces its results only by finishing. */
export class Session {
  private readonly parts = {
    ratings: new LazyPart(async () => new (await import('./ratings-session.ts')).RatingsSession(this.engine)),
    network: new LazyPart(async () => new (await import('./network-session.ts')).NetworkSession(this.engine)),
    posts: new LazyPart(async () => new (await import('./posts-session.ts')).PostsSession(this.engine)),
  };
  private readonly projectsPart = new LazyPart(
    async () => new (await import('./projects-session.ts')).ProjectsSession(),
  );
  readonly projects = this.projectsPart.forPage();
  readonly ratings = this.parts.ratings.forPage();
  readonly network = this.parts.network.forPage();
  readonly posts = this.parts.posts.forPage();
  readonly preview = previewFile;
  /** The file of the last finished run. */
  private data?: Workable;
  private lastPosts?: PostsData;
  /** The number of the run that each part holds. */
  private readonly held = new Map<Workable['kind'], number>();
  private runs = 0;
  private running = new AbortController();

  constructor(private readonly engine: Engine) {}

  sortFiles(files: File[]) {
    const { data } = this;
    return sortFiles(
      files,
      data?.kind === 'network' ? [data.nodes] : data?.kind === 'ratings' ? [data.users, data.items] : [],
    );
  }

  async device(backend: BackendChoice): Promise<DeviceInfo> {
    return (await this.engine.compute(backend)).standby();
  }

  cancel(): void {
    this.running.abort();
  }

  async run(request: Request, report: Report): Promise<Findings> {
    this.cancel();
    const { signal } = (this.running = new AbortController());
    const job: Job = { signal, onProgress: progressReporter(report) };
    const data = (request.sameRows && this.data) || (await this.read(request, job, report));
    const compute = await this.engine.compute(request.backend);
    const part = await this.parts[data.kind].load();
    const findings = await part.run(data as never, request, compute, job, report);
    return { ...findings, device: compute.device, number: this.keepOnly(data, request.fromPosts) };
  }

  /** Takes up a saved project where it was left. One with no results yet gives only its recipe. */
  async open(packed: Packed, backend: BackendChoice): Promise<{ recipe: Recipe; findings?: Findings }> {
    this.cancel();
    const { signal } = (this.running = new AbortController());
    const { recipe, work } = await (await this.projectsPart.load()).unpack(packed);
    if (!work) return { recipe };
    const [compute, part] = [await this.engine.compute(backend), await this.parts[work.kind].load()];
    signal.throwIfAborted();
    const findings = await part.open(work as never, compute, { signal });
    return { recipe, findings: { ...findings, device: await compute.standby(), number: this.keepOnly(work.own) } };
  }

  /** A finished run as it now stands. One that another has replaced is refused, or it would be saved as that other. */
  async pack(recipe: Recipe, number: number): Promise<Packed['members']> {
    const work = this.workOf(number);
    return (await this.projectsPart.load()).packRun({ recipe, work }, number);
  }

  /** The same run of pseudonymised posts, with nothing of the file that they came from. */
  async packWithoutNames(recipe: Recipe, number: number): Promise<Packed['members']> {
    const work = this.workOf(number);
    if (work.kind !== 'posts' || !work.pseudonyms) throw new InputError('The work is not pseudonymised.');
    const { withoutNames } = await import('../projects/pseudonymised.ts');
    return (await this.projectsPart.load()).pack(await withoutNames(recipe, work));
  }

  /** Frees the memory of the open work. */
  close(): void {
    this.cancel();
    this.keepOnly(undefined);
  }

  async traceLesson(id: string, state: unknown): Promise<unknown> {
    return (await import('./lessons-session.ts')).traceLesson(this.engine, id, state);
  }

  async testPaper(request: PaperRequest, report: PaperReport): Promise<PaperFindings> {
    return (await import('./papers-session.ts')).testPaper(this.engine, request, report);
  }

  async cancelPaper(): Promise<void> {
    (await import('./papers-session.ts')).cancelPaper();
  }

  backToPosts(): void {
    this.cancel();
    this.data = this.lastPosts;
  }

  rejectedRows(format: TableFormat): Promise<Blob> {
    return tableFile(this.parts[this.data!.kind].loaded!.snapshot().data.ledger.table(), format);
  }

  private workOf(number: number): Work {
    const [kind] = [...this.held].find(([, held]) => held === number) ?? [];
    if (!kind) throw new InputError('The work is no longer open.');
    return this.parts[kind].loaded!.snapshot();
  }

  private keepOnly(data?: Workable, fromPosts = false): number {
    this.data = data;
    if (!fromPosts) this.lastPosts = data?.kind === 'posts' ? data : undefined;
    for (const kind of this.held.keys()) {
      if (kind === data?.kind || (kind === 'posts' && this.lastPosts)) continue;
      this.parts[kind].loaded!.forget();
      this.held.delete(kind);
    }
    if (data) this.held.set(data.kind, ++this.runs);
    return this.runs;
  }

  private async read({ file, read }: Request, job: Job, report: Report): Promise<Workable> {
    const preview = await previewFile(file, read);
    report({ preview });
    const kind = kindOf(preview);
    if (kind === 'items' || kind === 'nodes') {
      throw new InputError(`It holds ${KIND_LABELS[kind]}. Expected ratings, posts or links.`);
    }
    // The files of an archive each have their own encoding.
    return this.engine.read(
      file,
      preview.members ? read : { ...read, encoding: preview.encoding },
      job,
    ) as Promise<Workable>;
  }
}
