import { proxy } from 'comlink';
import type { ReactiveControllerHost } from 'lit';
import type { BackendChoice, DeviceInfo } from '../compute/compute.ts';
import { isInputError } from '../data/errors.ts';
import type { Epoch } from '../data/job.ts';
import type { ReadOptions } from '../io/options.ts';
import type { Preview } from '../io/read.ts';
import type { Findings, Request } from '../workers/session.ts';
import { session, sessionWorker } from './session.ts';

/** A file of titles, and how it is read. */
export interface Titles {
  file: File;
  read: ReadOptions;
  preview?: Preview;
  matched?: number;
}

export interface Run extends Findings {
  request: Request;
  epochs: Epoch[];
  titles?: Titles;
}

export interface Notice {
  text: string;
  isError?: boolean;
  /** What did not finish, so that it can be changed and tried again. */
  run?: Run;
  titles?: Titles;
  /** Titles that were dropped before their ratings. They wait for as long as the notice shows. */
  waiting?: Titles;
}

export function describeError(error: unknown): string {
  return isInputError(error) ? error.message : `Something went wrong: ${(error as Error).message}`;
}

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
  private backend = backendInAddress();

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
  }

  async open(files: File[]): Promise<void> {
    if (files.length === 0) return;
    const { ratings, titles, ignored } = await session.sortFiles(files);
    const dropped = titles && { file: titles, read: {} };
    if (ratings) {
      await this.start({ file: ratings, read: {}, model: {}, backend: this.backend }, dropped ?? this.notice?.waiting);
      if (ignored.length > 0 && !this.notice) this.say({ text: `Not used: ${ignored.join(', ')}.` });
    } else if (this.running) {
      this.running.titles = dropped;
      this.update({});
    } else if (this.result) {
      await this.setTitles(dropped!);
    } else {
      this.say({
        text: `${titles!.name} seems to hold item titles. Now add the file of ratings that goes with it.`,
        waiting: dropped,
      });
    }
  }

  async openSample(): Promise<void> {
    const [ratings, titles] = await session.sampleFiles();
    const read = { encoding: 'utf-8' };
    await this.start({ file: ratings!, read, model: {}, backend: this.backend }, { file: titles!, read });
  }

  openAsRatings(file: File): Promise<void> {
    return this.start({ file, read: { as: 'ratings' }, model: {}, backend: this.backend });
  }

  /** Runs again with other options. */
  change(run: Run, changes: Partial<Request>): Promise<void> {
    const sameRows = run === this.result && !changes.read;
    return this.start({ ...run.request, ...changes, sameRows }, run.titles);
  }

  cancel(): void {
    void session.cancel();
    // The worker may be in the middle of a long step. The page does not wait for it.
    if (this.running) void this.stop(this.running, `Stopped work on ${this.running.request.file.name}.`, false);
  }

  say(notice?: Notice): void {
    this.update({ notice });
  }

  async setTitles(titles: Titles): Promise<void> {
    const { result } = this;
    if (this.notice?.titles) this.say();
    try {
      const joined = await session.setTitles(titles.file, titles.read);
      if (this.result === result) this.update({ result: { ...result!, titles: { ...titles, ...joined } } });
    } catch (error) {
      const preview = await session.preview(titles.file, { ...titles.read, as: 'items' }).catch(() => undefined);
      this.say({ text: `${titles.file.name}: ${describeError(error)}`, isError: true, titles: { ...titles, preview } });
    }
  }

  private async start(request: Request, titles?: Titles): Promise<void> {
    const run: Run = { request, epochs: [], titles };
    this.update({ running: run, notice: undefined });
    const report = (findings: Findings) => {
      if (this.running !== run) return;
      Object.assign(run, findings);
      // The curve is that of the tested model. Training on all rows follows it.
      if (findings.newEpochs && !run.evaluation) run.epochs = [...run.epochs, ...findings.newEpochs];
      this.update({ device: findings.device ?? this.device });
    };
    try {
      const findings = await session.run(request, proxy(report));
      this.backend = request.backend;
      const result = { ...run, ...findings, epochs: findings.evaluation!.epochs, titles: undefined };
      this.update({ result, device: findings.device, running: this.running === run ? undefined : this.running });
      if (run.titles) await this.setTitles(run.titles);
    } catch (error) {
      if (this.running === run) await this.stop(run, `${request.file.name}: ${describeError(error)}`, true);
    }
  }

  private async stop(run: Run, text: string, isError: boolean): Promise<void> {
    const { result } = this;
    this.update({ running: undefined, device: result?.device ?? this.device, notice: { text, isError, run } });
    // Titles dropped while the same file was being trained again belong to its earlier results too.
    if (run.titles && run.titles !== result?.titles && run.request.file === result?.request.file)
      await this.setTitles(run.titles);
  }

  private update(changes: Partial<Pick<Workspace, 'result' | 'running' | 'notice' | 'device'>>): void {
    Object.assign(this, changes);
    this.host.requestUpdate();
  }
}
