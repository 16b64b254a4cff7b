import { proxy } from 'comlink';
import type { ReactiveControllerHost } from 'lit';
import type { BackendChoice, DeviceInfo } from '../compute/compute.ts';
import { InputError } from '../core/errors.ts';
import type { SampleName } from '../jobs/network/job.ts';
import { isProject } from '../projects/format.ts';
import { showing } from '../projects/mentions.ts';
import type { Choices, Input, Packed } from '../projects/project.ts';
import type { Findings, Request } from '../session/request.ts';
import { addressOf, slugOf, viewInAddress } from './address.ts';
import { CLASSROOM } from './classroom/address.ts';
import { countsFor } from './filter/queries.ts';
import { differ, type Direction, History, replacedBy } from './history.ts';
import { KeptProject } from './projects/kept-project.ts';
import { guardUnsaved, mayClose, rememberOpenProject, takeOpenProject } from './projects/reload.ts';
import { encryptProjects, readProject, type StoredProject } from './projects/store.ts';
import { describeError, describeKept, finished, type Notice, noticeOf, type Run, save } from './run.ts';
import { results, session, sessionWorker } from './session.ts';
import { sizesOf } from './sizes.ts';

function backendInAddress(): BackendChoice {
  const named = new URLSearchParams(location.search).get('backend');
  return named === 'gpu' || named === 'cpu' ? named : 'auto';
}

export type Sample = SampleName | 'orders' | 'ratings' | 'posts';

function sampleFiles(name: Sample): Promise<File[]> {
  if (name === 'posts') return session.jobs.posts.sampleFiles();
  if (name === 'orders' || name === 'ratings') return session.jobs.ratings.sampleFiles(name);
  return session.jobs.network.sampleFiles(name);
}

/** Where a run stands among the work that is open. */
type Origin = Pick<Run, 'project' | 'parent' | 'sameRows'> & {
  /** It takes the next step of the history in this direction. */
  retraces?: Direction;
  /** It is the mention network that was in view when the project was closed. */
  isReturn?: boolean;
};

/** The state of the page, and what the user can ask for. Finished work stays until new work finishes. */
export class Workspace {
  result?: Run;
  running?: Run;
  notice?: Notice;
  device?: DeviceInfo;
  backend = backendInAddress();
  /** The slug of the open view's label. Without one, the first view is open. */
  view = viewInAddress();
  history = new History();
  /** They are drawn again at every change. */
  readonly followers = new Set<ReactiveControllerHost>();
  /** It may finish just as the work is closed. */
  private abandoned?: Run;

  constructor(host: ReactiveControllerHost) {
    this.followers.add(host);
    addEventListener('hashchange', () => location.hash.startsWith(CLASSROOM) || this.update({ view: viewInAddress() }));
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
      () => this.result?.project,
      () => this.update({ result: this.result }),
    );
    const earlier = takeOpenProject();
    if (earlier) void this.reopen(earlier);
    encryptProjects().catch(() => {}); // Storage that is off is told of at the first save.
  }

  async open(files: File[]): Promise<void> {
    if (files.length === 0) return;
    for (const file of files) {
      if (await isProject(file, file.name)) return this.restore(file.name, () => session.projects.readArchive(file));
    }
    const { main, sides, ignored } = await session.sortFiles(files);
    const dropped = sides.map((file) => ({ file, read: {} }));
    const waiting = [...(this.notice?.waiting ?? []), ...dropped];
    const current = this.running ?? this.result;
    const names = sides.map(({ name }) => name).join(', ');
    if (main) {
      const notice = ignored.length > 0 ? { text: `Not used: ${ignored.join(', ')}.` } : undefined;
      await this.start({ file: main, read: {}, backend: this.backend, sides: waiting }, {}, notice);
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
    const { request, project } = this.result!;
    const { main, sides } = await session.sortFiles(files);
    if (!main) return this.open(files);
    const reading = await session
      .readingFor(main)
      .catch((error) => this.say({ text: `${main.name}: ${describeError(error)}`, isError: true }));
    if (!reading) return;
    const { read, dropped } = reading;
    const kept = sides.length > 0 ? [] : (request.sides ?? []);
    await this.start(
      {
        ...request,
        file: main,
        read,
        sides: [...kept, ...sides.map((file) => ({ file, read: {} }))],
        backend: this.backend,
        improve: false,
      },
      { project: new KeptProject(main.name, { ...project.choices, comparison: undefined }) },
      noticeOf([...dropped, ...describeKept(kept, project.choices.lists?.exclude?.length)]),
    );
  }

  async close(): Promise<void> {
    if (!(await mayClose(this.result?.project))) return;
    this.abandoned = this.running;
    this.cancel();
    void session.close();
    this.update({ result: undefined, notice: undefined });
  }

  async openSample(name: Sample): Promise<void> {
    const [main, ...sides] = await sampleFiles(name);
    const read = { encoding: 'utf-8' };
    await this.start({ file: main!, read, backend: this.backend, sides: sides.map((file) => ({ file, read })) });
  }

  openAs(as: 'ratings' | 'network' | 'posts', file: File): Promise<void> {
    return this.start({ file, read: { as }, backend: this.backend });
  }

  async openMentions({ isReturn = false } = {}): Promise<void> {
    const parent = this.result!;
    const { posts, request, project } = parent;
    const name = `Mentions in ${posts!.pseudonyms?.fileName ?? request.file.name}`;
    const file = new File([await session.table('mentions', 'csv', project.choices)], name);
    const read = { as: 'network', encoding: 'utf-8' } as const;
    await this.start({ file, read, ...request.mentions, backend: this.backend }, { project, parent, isReturn });
  }

  async backToPosts(): Promise<void> {
    const { parent, project } = this.result!;
    this.update({ running: undefined });
    await session.backToPosts();
    project.choose(showing(project.choices, false));
    this.update({ result: parent, notice: undefined });
  }

  /** Runs again with other options. */
  async change(run: Run, changes: Partial<Request>): Promise<void> {
    const { result } = this;
    const request = { ...run.request, improve: false, ...changes };
    const { project, parent } = run;
    if (project !== result?.project)
      return this.start(request, { project: new KeptProject(project.name, project.choices) });
    // Only as a network is the file of mentions a part of its posts' project.
    if (parent && request.read.as !== 'network') return this.start(request);
    if (result.posts && (request.read.as ?? 'posts') !== 'posts' && !parent && (await results.posts.hasCorrections())) {
      const text = `This reading is a new project. Your corrected labels stay in “${project.name}”.`;
      return this.start(request, {}, { text });
    }
    return this.start(request, { project, parent, sameRows: (run === result || run.sameRows) && !changes.read });
  }

  /** Stores choices in the project. A change that `amends` the last, as a drag's does, is undone with it. */
  choose(changes: Choices, { amends = false } = {}): void {
    const { project, number } = this.result!;
    if (!amends) this.history.record({ choices: replacedBy(changes, project.choices) });
    project.choose(changes);
    void session.follow(project.choices);
    // The worker answers in turn, and the counts are quick where a picture is slow. The filter's bar shows any error.
    if (changes.selection) countsFor(number, changes.selection)?.catch(() => {});
    this.update({});
  }

  canRetrace(direction: Direction): boolean {
    return !!this.history.next(direction) && (!this.running || !!this.running.request.improve);
  }

  /** Takes the last change back, or makes it again. */
  async retrace(direction: Direction): Promise<void> {
    if (!this.canRetrace(direction)) return;
    const { choices, request } = this.history.next(direction)!;
    const { project, parent, request: present } = this.result!;
    if (request) {
      const sameRows = request.read === present.read;
      return this.run({ ...request, improve: false }, { project, parent, sameRows, retraces: direction });
    }
    this.history.took(direction, { choices: replacedBy(choices, project.choices) });
    this.choose(choices, { amends: true });
  }

  /** Opens the view with this label, or else the first. Back returns to the one before. */
  turnTo(label?: string): void {
    const view = label && slugOf(label);
    if (view !== this.view) history.pushState(null, '', addressOf(view));
    this.update({ view });
  }

  /** Goes on from the first model of `auto`, which stays in view meanwhile. */
  improve(): Promise<void> {
    const { request, project } = this.result!;
    return this.start({ ...request, improve: true }, { project, sameRows: true }, this.notice);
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

  /** Side files change the results, so the run is repeated. Each takes the place of one with its name. */
  addSides(added: Input[]): Promise<void> {
    const run = this.running && !this.running.request.improve ? this.running : this.result!;
    const kept = (run.request.sides ?? []).filter((side) => added.every(({ file }) => file.name !== side.file.name));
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
      if (!(await mayClose(this.result?.project))) return this.say();
      this.cancel();
      this.say(notice);
      const { recipe, choices, findings } = await session.open(packed, this.backend);
      const owed = choices.pseudonymise && !recipe.pseudonymise ? { pseudonymise: true } : undefined;
      const project = KeptProject.from({ ...packed, load: reload }, choices);
      const request = { ...recipe, backend: this.backend };
      if (!findings) return await this.run({ ...request, ...owed }, { project });
      const applicable = await session.applicable(showing(choices, false), false);
      const result = finished({ request, project }, findings);
      project.choices = applicable.choices;
      this.update({ result, notice: noticeOf(applicable.dropped), device: findings.device });
      if (!project.isSaved) project.save(Promise.resolve(packed.members), sizesOf(result).join(', '), packed.format);
      if (owed) await this.change(result, owed);
      else if (choices.showsMentions) await this.openMentions({ isReturn: true });
    } catch (error) {
      if ((error as Error).name !== 'AbortError') this.say({ text: `${name}: ${describeError(error)}`, isError: true });
    }
  }

  /** Work on another project takes the place of what is open. */
  private async start(request: Request, origin: Partial<Origin> = {}, notice?: Notice): Promise<void> {
    const { project = new KeptProject(request.file.name) } = origin;
    const open = this.result?.project;
    if (!open || open === project || (await mayClose(open))) await this.run(request, { ...origin, project }, notice);
  }

  private async run(request: Request, origin: Origin, notice?: Notice): Promise<void> {
    const { project, parent, retraces } = origin;
    const { result } = this;
    const restored = retraces && this.history.next(retraces)!.choices;
    const continues = project === result?.project && parent === result.parent;
    const run: Run = { ...origin, request, epochs: [], sides: [], preview: continues ? result.preview : undefined };
    this.update({ running: run, notice });
    // If the tab dies in this run, the files and settings are there to start it again.
    const isFresh = project.isNew;
    if (isFresh) project.save(session.projects.packRecipe(request));
    const report = (findings: Findings) => {
      if (this.running !== run) return;
      Object.assign(run, findings);
      // The curve is that of the tested model. Training on all rows follows it.
      if (findings.newEpochs && !run.evaluation) run.epochs = [...run.epochs, ...findings.newEpochs];
      this.update({ device: findings.device ?? this.device });
    };
    try {
      const findings = await session.run({ ...request, continues, fromPosts: !!parent }, proxy(report));
      // The same recipe gives the same mention network, so a reload changes no community's number.
      const isNew = !origin.isReturn && !restored;
      const choices = showing(restored ?? project.choices, !!parent);
      const applicable = findings.recipe && (await session.applicable(choices, isNew));
      if (run === this.abandoned) return;
      const isLatest = this.running === run;
      const refused = findings.joined!.filter(({ problem }) => problem);
      this.backend = request.backend;
      if (isLatest) this.update({ running: undefined });
      if (applicable) {
        const dropped = [...findings.dropped!, ...applicable.dropped];
        const replaced = continues && { choices: project.choices, request: result.request };
        if (replaced && retraces) this.history.took(retraces, replaced);
        else if (replaced && differ(request, result.request)) this.history.record(replaced);
        project.choices = applicable.choices;
        this.update({ result: finished(run, findings), device: findings.device });
        if (dropped.length > 0) this.say(noticeOf([...(this.notice ? [this.notice.text] : []), ...dropped]));
        if (parent && !continues) project.choose({});
        else save(this.result!);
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
    const doubtful = isError && run.preview?.plan && !run.sameRows ? run.request.file : undefined;
    this.update({
      running: undefined,
      device: this.result?.device ?? this.device,
      notice: { text, isError, run, doubtful },
    });
  }

  private update(changes: Partial<Pick<Workspace, 'result' | 'running' | 'notice' | 'device' | 'view'>>): void {
    const { result } = this;
    const next = 'result' in changes ? changes.result : result;
    if (result && (next?.project !== result.project || next.parent !== result.parent)) this.startAfresh();
    Object.assign(this, changes);
    if ('result' in changes) rememberOpenProject(this.result?.project);
    for (const follower of this.followers) follower.requestUpdate();
  }

  /** Other work has its own changes, and opens at its first view. */
  private startAfresh(): void {
    this.history = new History();
    this.view = undefined;
    if (viewInAddress()) history.replaceState(null, '', location.pathname + location.search);
  }
}
