import { proxy } from 'comlink';
import type { ReactiveControllerHost } from 'lit';
import type { BackendChoice, DeviceInfo } from '../compute/compute.ts';
import { InputError } from '../data/errors.ts';
import { isProject } from '../projects/format.ts';
import type { Input, Packed } from '../projects/project.ts';
import type { SampleName } from '../workers/network-session.ts';
import type { Findings, Request } from '../workers/request.ts';
import { KeptProject } from './projects/kept-project.ts';
import { guardUnsaved, mayClose, rememberOpenProject, takeOpenProject } from './projects/reload.ts';
import { encryptProjects, readProject, type StoredProject } from './projects/store.ts';
import { carryVisitor, visitorItems } from './recommend/visitor-notes.ts';
import { describeError, finished, type Notice, recipeOf, type Run, save, staleNotice } from './run.ts';
import { session, sessionWorker } from './session.ts';
import { sizesOf } from './sizes.ts';

function backendInAddress(): BackendChoice {
  const named = new URLSearchParams(location.search).get('backend');
  return named === 'gpu' || named === 'cpu' ? named : 'auto';
}

/** The state of the page, and what the user can ask for. Finished work stays until new work finishes. */
export class Workspace {
  result?: Run;
  running?: Run;
  notice?: Notice;
  device?: DeviceInfo;
  backend = backendInAddress();
  /** The posts whose mention network is open. */
  private parked?: Run;
  /** It may finish just as the work is closed. */
  private abandoned?: Run;

  constructor(private readonly host: ReactiveControllerHost) {
    sessionWorker.addEventListener('error', () =>
      this.say({ text: 'The app could not start its engine. Reload the page.', isError: true }),
    );
    session.device(this.backend).then(
      (device) => this.update({ device }),
      (error) => {
        this.backend = 'auto';
        this.say({ text: describeError(error), isError: true });
      },
    );
    guardUnsaved(
      () => this.openProjects,
      () => this.update({ result: this.result }),
    );
    const earlier = takeOpenProject();
    if (earlier) void this.reopen(earlier);
    encryptProjects().catch(() => {}); // Storage that is off is told of at the first save.
  }

  private get openProjects(): KeptProject[] {
    const { result, parked } = this;
    return [result, result?.request.fromPosts ? parked : undefined].flatMap((run) => run?.project ?? []);
  }

  async open(files: File[]): Promise<void> {
    if (files.length === 0) return;
    for (const file of files) {
      if (await isProject(file, file.name)) return this.restore(file.name, () => session.projects.readArchive(file));
    }
    const { main, sides, ignored } = await session.sortFiles(files);
    const dropped = sides.map((file) => ({ file, read: {} }));
    const waiting = [...(this.notice?.waiting ?? []), ...dropped];
    const [current, names] = [this.running ?? this.result, sides.map(({ name }) => name).join(', ')];
    if (main) {
      const notice = ignored.length > 0 ? { text: `Not used: ${ignored.join(', ')}.` } : undefined;
      await this.start({ file: main, read: {}, backend: this.backend, sides: waiting }, notice);
    } else if (current && !current.posts) {
      await this.addSides(dropped);
      if (this.result?.network && !this.notice)
        this.say({ text: `${names} is read as a node table.`, doubtful: sides[0] });
    } else {
      const text = `${names} seems to describe items, users or nodes. Now add the ratings or links that go with it.`;
      this.say({ text, waiting, doubtful: sides[0] });
    }
  }

  reopen(id: string): Promise<void> {
    return this.restore('The project', async () => {
      const stored = await readProject(id);
      if (!stored) throw new InputError('It is no longer in this browser.');
      return { ...stored, members: await stored.load() };
    });
  }

  /** Starts a new project with the open one's settings and filters. Its side files stay, unless others come too. */
  async repeatOn(files: File[]): Promise<void> {
    if (files.length === 0) return;
    const [{ request, project, inspection }, { main, sides }] = [this.result!, await session.sortFiles(files)];
    if (!main) return this.open(files);
    const { lists } = project.notes;
    const read = { ...request.read, as: inspection!.kind, encoding: undefined, member: undefined };
    const newer = sides.length > 0 ? sides.map((file) => ({ file, read: {} })) : request.sides;
    await this.start(
      { ...recipeOf(request), file: main, read, sides: newer, backend: this.backend },
      staleNotice(sides.length > 0 ? [] : (request.sides ?? []), lists?.exclude?.length),
      new KeptProject(main.name, { lists }),
    );
  }

  async close(): Promise<void> {
    if (!(await mayClose(this.openProjects))) return;
    this.abandoned = this.running;
    this.cancel();
    void session.close();
    this.update({ result: undefined, notice: undefined });
  }

  async openSample(name: SampleName | 'ratings' | 'posts'): Promise<void> {
    const [main, ...sides] = await (name === 'ratings' || name === 'posts'
      ? session[name].sampleFiles()
      : session.network.sampleFiles(name));
    const read = { encoding: 'utf-8' };
    await this.start({ file: main!, read, backend: this.backend, sides: sides.map((file) => ({ file, read })) });
  }

  openAs(as: 'ratings' | 'network' | 'posts', file: File): Promise<void> {
    return this.start({ file, read: { as }, backend: this.backend });
  }

  async openMentions(): Promise<void> {
    const { posts, request } = (this.parked = this.result!);
    const file = new File(
      [await session.posts.table('mentions', 'csv')],
      `Mentions in ${posts!.pseudonyms?.fileName ?? request.file.name}`,
    );
    await this.start({ file, read: { as: 'network', encoding: 'utf-8' }, backend: this.backend, fromPosts: true });
  }

  async backToPosts(): Promise<void> {
    if (!(await mayClose([this.result!.project]))) return;
    this.update({ running: undefined });
    await session.backToPosts();
    this.update({ result: this.parked, notice: undefined });
  }

  /** Runs again with other options. */
  async change(run: Run, changes: Partial<Request>): Promise<void> {
    const sameRows = (run === this.result || run.request.sameRows) && !changes.read;
    const project = run.project === this.result?.project ? run.project : undefined;
    const sameFile = !!project && !!this.result!.posts;
    const request = { ...run.request, labelsOnly: false, improve: false, ...changes, sameRows, sameFile };
    if (sameFile && (request.read.as ?? 'posts') !== 'posts' && (await session.posts.hasCorrections())) {
      const text = `This reading is a new project. Your corrected labels stay in “${project.name}”.`;
      return this.start(request, { text });
    }
    return this.start(request, undefined, project);
  }

  /** Goes on from the first model of `auto`, which stays in view meanwhile. */
  improve(): Promise<void> {
    return this.start({ ...this.result!.request, sameRows: true, improve: true }, this.notice, this.result!.project);
  }

  cancel(): void {
    void session.cancel();
    // The worker may be in the middle of a long step. The page does not wait for it.
    if (this.running?.request.improve) this.update({ running: undefined });
    else if (this.running) this.stop(this.running, `Stopped work on ${this.running.request.file.name}.`, false);
  }

  say(notice?: Notice): void {
    this.update({ notice });
  }

  /** Side files change the results, so the run is repeated. Each takes the place of one with its name; a network has only one. */
  addSides(added: Input[]): Promise<void> {
    const run = this.running && !this.running.request.improve ? this.running : this.result!;
    const kept = run.network
      ? []
      : (run.request.sides ?? []).filter((side) => added.every(({ file }) => file.name !== side.file.name));
    return this.change(run, { sides: [...kept, ...added] });
  }

  removeSide(file: File): Promise<void> {
    return this.change(this.result!, { sides: this.result!.request.sides!.filter((side) => side.file !== file) });
  }

  private async restore(name: string, load: () => Promise<Packed & Partial<StoredProject>>): Promise<void> {
    const notice = { text: 'Opening the project…' };
    this.say(notice);
    try {
      const { load: reload, ...packed } = await load();
      if (this.notice !== notice) return;
      if (!(await mayClose(this.openProjects))) return this.say();
      this.cancel();
      this.say(notice);
      const { recipe, findings } = await session.open(packed, this.backend);
      const project = KeptProject.from({ ...packed, load: reload });
      const { pseudonymise, ...notes } = project.notes;
      const owed = pseudonymise ? { pseudonymise } : undefined;
      const request = { ...recipe, backend: this.backend };
      project.notes = notes;
      if (!findings) return await this.run({ ...request, ...owed }, undefined, project);
      const result = finished({ request, project }, findings);
      this.update({ result, notice: undefined, device: findings.device });
      if (!project.isSaved) project.save(Promise.resolve(packed.members), sizesOf(result).join(', '));
      if (owed) await this.change(result, owed);
    } catch (error) {
      if ((error as Error).name !== 'AbortError') this.say({ text: `${name}: ${describeError(error)}`, isError: true });
    }
  }

  /** Work on another project takes the place of what is open, but for posts that wait behind their mention network. */
  private async start(request: Request, notice?: Notice, project = new KeptProject(request.file.name)): Promise<void> {
    const closing = project === this.result?.project || request.fromPosts ? [] : this.openProjects;
    if (closing.length === 0 || (await mayClose(closing))) await this.run(request, notice, project);
  }

  private async run(request: Request, notice: Notice | undefined, project: KeptProject): Promise<void> {
    const run: Run = {
      request,
      project,
      epochs: [],
      sides: [],
      preview: request.file === this.result?.request.file ? this.result.preview : undefined,
    };
    this.update({ running: run, notice });
    // If the tab dies in this run, the files and settings are there to start it again.
    const isFresh = project.isNew;
    if (isFresh) project.save(session.projects.pack({ recipe: recipeOf(request) }));
    const report = (findings: Findings) => {
      if (this.running !== run) return;
      Object.assign(run, findings);
      // The curve is that of the tested model. Training on all rows follows it.
      if (findings.newEpochs && !run.evaluation) run.epochs = [...run.epochs, ...findings.newEpochs];
      this.update({ device: findings.device ?? this.device });
    };
    try {
      const isReread = project === this.result?.project && !request.sameRows;
      const chosen = isReread ? visitorItems(project.notes) : undefined;
      const findings = await session.run(request, proxy(report));
      const visitor =
        chosen && carryVisitor(project.notes, await chosen, findings.offers ? await visitorItems(project.notes) : []);
      if (run === this.abandoned) return;
      const [{ joined = [] }, isLatest] = [findings, this.running === run];
      const refused = joined.filter(({ problem }) => problem);
      this.backend = request.backend;
      if (isLatest) this.update({ running: undefined });
      if (findings.inspection) {
        // A comparison holds only for its own rows.
        if (visitor) project.notes = { ...project.notes, ...visitor.notes, comparison: undefined };
        this.update({ result: finished(run, findings), device: findings.device });
        if (visitor?.text) this.say({ text: visitor.text });
        save(this.result!);
      }
      if (refused.length > 0 && !request.improve) {
        const text = refused.map(({ file, problem }) => `${file.name}: ${problem}`).join(' ');
        this.say({ text, isError: true, side: refused[0], doubtful: refused[0]!.file });
      }
      if (isLatest && this.result?.offers?.canImprove) await this.improve();
    } catch (error) {
      if (isFresh) project.drop();
      if (this.running === run) this.stop(run, `${request.file.name}: ${describeError(error)}`, true);
    }
  }

  private stop(run: Run, text: string, isError: boolean): void {
    const doubtful = isError && run.preview?.plan && !run.request.sameRows ? run.request.file : undefined;
    this.update({
      running: undefined,
      device: this.result?.device ?? this.device,
      notice: { text, isError, run, doubtful },
    });
  }

  private update(changes: Partial<Pick<Workspace, 'result' | 'running' | 'notice' | 'device'>>): void {
    Object.assign(this, changes);
    if ('result' in changes) rememberOpenProject(this.result?.project);
    this.host.requestUpdate();
  }
}
