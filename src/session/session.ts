import { type ProxyMarked, transfer } from 'comlink';
import type { BackendChoice, DeviceInfo } from '../compute/compute.ts';
import { InputError, loaded } from '../core/errors.ts';
import type { Job } from '../core/job.ts';
import type { Count } from '../filter/crossfilter.ts';
import type { Facets, Listings } from '../filter/facets.ts';
import type { RowSelection } from '../filter/selection.ts';
import { toBlob } from '../io/export/parts.ts';
import type { TableFormat } from '../io/export/tables.ts';
import type { ReadOptions } from '../io/options.ts';
import type { Preview } from '../io/preview.ts';
import { collectSkips } from '../jobs/applicable.ts';
import { progressReporter } from '../jobs/findings.ts';
import { type JobOf, JOBS, type ResultsOf, type WorkspaceId } from '../jobs/index.ts';
import type { Results } from '../jobs/results.ts';
import type { Look } from '../network/picture/picture.ts';
import type { Choices, Packed, Recipe } from '../projects/project.ts';
import type { Engine } from '../runtime/engine.ts';
import { lazily } from './lazily.ts';
import { paintOffscreen, toPng } from './offscreen.ts';
import type { PaperFindings, PaperReport, PaperRequest } from './papers-session.ts';
import type { Findings, Report, Request } from './request.ts';

type ForEach<Parts> = { [Id in keyof Parts]: Parts[Id] & ProxyMarked } & ProxyMarked;
type Jobs = ForEach<{ [Id in WorkspaceId]: JobOf<Id> }>;
type OpenResults = ForEach<{ [Id in WorkspaceId]: ResultsOf<Id> }>;

const reader = () => loaded(import('./reading.ts'));
const saving = () => loaded(import('../jobs/saved.ts'));

/** The page's side of the jobs. It lives in a worker, and a run replaces its results only by finishing. */
export class Session {
  readonly jobs = Object.fromEntries(
    Object.entries(JOBS).map(([id, load]) => [id, lazily<object>(load)]),
  ) as unknown as Jobs;
  readonly projects = lazily(async () => new (await import('./projects-session.ts')).ProjectsSession());
  /** The results in view come last. Before them are the posts whose mention network they are. */
  private held: { number: number; results: Results }[] = [];
  private runs = 0;
  private running = new AbortController();

  constructor(private readonly engine: Engine) {}

  /** The results in view, under the id of their workspace. */
  get results(): OpenResults {
    return { [this.current.recipe.workspace!]: this.current } as unknown as OpenResults;
  }

  async preview(file: Blob, read: ReadOptions): Promise<Preview> {
    return (await reader()).previewFile(file, read);
  }

  async sortFiles(files: File[]) {
    const data = this.held.at(-1)?.results.rows.data;
    return (await reader()).sortFiles(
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

  async run({ backend, continues, improve, fromPosts, ...recipe }: Request, report: Report): Promise<Findings> {
    const { engine } = this;
    const job: Job = { signal: this.begin(), onProgress: progressReporter(report) };
    const earlier = continues ? this.held.at(-1)?.results : undefined;
    earlier?.close();
    const { skip, dropped } = collectSkips();
    const { describeRows, readInput, runJob } = await reader();
    const reading = await readInput(recipe, { engine, job, report, skip }, earlier);
    const { own, joined } = reading.rows;
    if (own === earlier?.rows.own && joined.some(({ problem }) => problem)) return { joined };
    report(describeRows(reading));
    const compute = await engine.compute(backend);
    const results = await runJob(reading, { engine, compute, job, skip, report, preliminary: !improve }, earlier);
    return { ...(await this.adopt(results, fromPosts)), device: compute.device, dropped };
  }

  /** Takes up a saved project where it was left. One with no results yet has no findings. */
  async open(packed: Packed, backend: BackendChoice) {
    const { engine } = this;
    const signal = this.begin();
    const { finished, ...saved } = await (await saving()).readSaved(packed);
    if (!finished) return { ...saved, findings: undefined };
    const compute = await engine.compute(backend);
    const results = await finished.open({ engine, compute, job: { signal }, skip: () => {} });
    const device = await compute.standby();
    signal.throwIfAborted();
    return { ...saved, findings: { ...(await this.adopt(results)), device } };
  }

  /** The choices that apply to the results in view, and what became of the others. */
  async applicable(choices: Choices, isNewRun: boolean) {
    const { skip, dropped } = collectSkips();
    return { choices: await this.current.keptChoices(choices, skip, isNewRun), dropped };
  }

  /** How a newer file is to be read, so that it is read as the one in view was. */
  async readingFor(file: File) {
    const { skip, dropped } = collectSkips();
    return { read: await (await reader()).readingFor(file, this.current, skip), dropped };
  }

  /** A finished run as it now stands. One that another has replaced is refused, or it would be saved as that other. */
  async pack(number: number, mentions?: Recipe['mentions']): Promise<Packed['members']> {
    const results = this.resultsOf(number);
    return this.projects.packRun({ ...results, recipe: { ...results.recipe, mentions } }, number);
  }

  async packToHandOn(number: number): Promise<Packed['members']> {
    const project = await this.resultsOf(number).toHandOn({});
    return (await saving()).packResults(project);
  }

  follow(choices: Choices): void {
    this.held.at(-1)?.results.follow(choices);
  }

  /** The columns of the results in view, with their counts under a selection. */
  async facets(selection: RowSelection, listings?: Listings): Promise<Facets> {
    const columns = this.current.columns();
    return (await loaded(import('../filter/facets.ts'))).facetsOf(await columns, selection, listings);
  }

  /** How many rows of each table pass, and the conditions on the files' columns, which can be computed for. */
  async count(selection: RowSelection): Promise<{ counts: Count[]; onFiles: string[] }> {
    const columns = await this.current.columns();
    const onFiles = selection.conditions!.filter((text) => !columns.columnOf(text).field.isResult);
    return { counts: columns.select(selection).counts, onFiles };
  }

  table(name: string, format: TableFormat, choices?: Choices): Promise<Blob> {
    return this.current.table(name, format, choices);
  }

  file(name: string, choices: Choices = {}, look?: Look): Promise<Blob> {
    return toBlob(this.current.files(choices, toPng, {}, look)[name]!());
  }

  /** The network is painted here, so that no size of graph stalls the page. */
  async draw(shown: Parameters<ResultsOf<'network'>['scene']>[0], look: Look, density: number): Promise<ImageBitmap> {
    const bitmap = paintOffscreen(await this.results.network.scene(shown, look), density).transferToImageBitmap();
    return transfer(bitmap, [bitmap]);
  }

  /** Frees the memory of the open work. */
  close(): void {
    this.cancel();
    this.keep(0);
  }

  backToPosts(): void {
    this.cancel();
    this.keep(1);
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

  private get current(): Results {
    return this.resultsOf(this.held.at(-1)?.number);
  }

  private resultsOf(number?: number): Results {
    const found = this.held.find((held) => held.number === number);
    if (!found) throw new InputError('The work is no longer open.');
    return found.results;
  }

  /** Stops the run before. */
  private begin(): AbortSignal {
    this.cancel();
    return (this.running = new AbortController()).signal;
  }

  private keep(count: number): void {
    for (const { results } of this.held.splice(count)) results.close();
  }

  private async adopt(results: Results, fromPosts = false): Promise<Findings> {
    const number = ++this.runs;
    this.keep(+fromPosts);
    this.held.push({ number, results });
    return { ...(await reader()).describeRows(results), ...(await results.findings()), number };
  }
}
