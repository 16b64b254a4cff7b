import { proxy } from 'comlink';
import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Input } from '../../projects/project.ts';
import type { PaperFindings } from '../../session/papers-session.ts';
import { tableDownloads } from '../parts/download.ts';
import { PageElement } from '../parts/element.ts';
import { fileButton, menu } from '../parts/form.ts';
import { progressBar, stageOf, type Stages } from '../parts/progress.ts';
import { describeError } from '../run.ts';
import { session } from '../session.ts';
import type { Workspace } from '../workspace.ts';
import { chartsView, tableView } from './paper-results.ts';
import type { Review } from './review.ts';

const STAGES: Stages = {
  read: { label: 'Reading', from: 0, to: 0.05 },
  prepare: { label: 'Preparing', from: 0.05, to: 0.1 },
  fit: { label: 'Measuring', from: 0.1, to: 1 },
};

interface Attempt extends PaperFindings {
  /** The files' names. A sample has none. */
  names?: string;
  status: 'running' | 'finished' | 'stopped';
  problem?: string;
  /** The workspace was still computing when it began. */
  wasCrowded?: boolean;
}

/** The last attempt at each paper, which outlasts its page. */
const attempts = new Map<string, Attempt>();

/** Runs a paper's experiment. The table fills as it goes, and keeps its rows if it is stopped. */
@customElement('f-paper-test')
export class PaperTest extends PageElement {
  @property({ attribute: false }) review!: Review;
  @property({ attribute: false }) workspace!: Workspace;
  /** The series that the charts show. */
  @state() private charted?: string;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.cancel();
  }

  private get attempt(): Attempt | undefined {
    return attempts.get(this.review.id);
  }

  /** The workspace's files, if they hold what this paper reads. */
  private get openInputs(): Input[] | undefined {
    const { running, result } = this.workspace;
    const run = [running, result].find((other) => other?.preview?.plan?.kind === this.review.reads);
    return (
      run && [run.request, ...(run.request.sides ?? [])].map(({ file, read, subject }) => ({ file, read, subject }))
    );
  }

  private cancel(): void {
    if (this.attempt?.status !== 'running') return;
    void session.cancelPaper();
    this.attempt.status = 'stopped';
    this.requestUpdate();
  }

  private async run(inputs?: Input[]): Promise<void> {
    const attempt: Attempt = { names: inputs?.map(({ file }) => file.name).join(', '), status: 'running' };
    attempt.wasCrowded = !!this.workspace.running;
    attempts.set(this.review.id, attempt);
    this.requestUpdate();
    const learn = (findings: Partial<Attempt>) => {
      if (attempt.status !== 'running') return;
      // On a laptop, the results would begin below the fold.
      if (findings.outcome && !attempt.outcome)
        requestAnimationFrame(() => this.querySelector('.starters')?.scrollIntoView());
      Object.assign(attempt, findings);
      this.requestUpdate();
    };
    await session.testPaper({ id: this.review.id, backend: this.workspace.backend, inputs }, proxy(learn)).then(
      (findings) => learn({ ...findings, status: 'finished' }),
      (error) => learn({ problem: describeError(error), status: 'stopped' }),
    );
  }

  private async runOn(files: File[]): Promise<void> {
    if (files.length === 0) return;
    const { main, sides } = await session.sortFiles(files);
    await this.run([...(main ? [main] : []), ...sides].map((file) => ({ file, read: {} })));
  }

  private renderButtons() {
    const open = this.openInputs;
    return html`<div class="row starters">
      ${open && html`<button class="button primary" @click=${() => this.run(open)}><span>Run on ${open[0]!.file.name}</span></button>`}
      <button class="button ${open ? '' : 'primary'}" @click=${() => this.run()}>Run on a synthetic sample</button>
      ${fileButton(`Run on a file of ${this.review.reads}…`, '', (files) => this.runOn(files))}
    </div>`;
  }

  private renderOutcome({ outcome, names, doubts = [], device, files, status, wasCrowded }: Attempt) {
    if (!outcome) return nothing;
    const { columns, series, rows, findings, notes } = outcome;
    const runs = series ? [...new Set(rows.map((row) => String(row[series])))] : [];
    const charted = this.charted ?? runs[0];
    const choose = () =>
      menu(
        columns.find(({ key }) => key === series)!.title,
        runs.map((name) => [name, name]),
        charted!,
        (name) => (this.charted = name),
      );
    return html`<div class="stack divided" role="region" aria-label="Results" aria-busy=${status === 'running'}>
      <h3>Measured on ${names ?? 'a synthetic sample'}${device && `, with the ${device.backend.toUpperCase()}`}</h3>
      ${names ? nothing : html`<p class="note unsure">The sample is made up. It shows how the experiment works, and cannot confirm or refute the paper.</p>`}
      ${doubts.length > 0 ? html`<p class="note unsure">${doubts.join(' ')} To change how a file is read, open it in the workspace.</p>` : nothing}
      ${wasCrowded ? html`<p class="note unsure">The workspace was still computing, so any times are longer than usual.</p>` : nothing}
      <div class="findings" role="status">${findings.map((finding) => html`<p>${finding}</p>`)}</div>
      ${series && choose()}
      ${chartsView({ ...outcome, rows: rows.filter((row) => !series || row[series] === charted) })}
      ${tableView(outcome)}
      <ul class="points footnote">
        ${notes.map((note) => html`<li>${note}</li>`)}
      </ul>
      ${files && tableDownloads(outcome.paper, async (format) => files[format])}
    </div>`;
  }

  override render() {
    const { attempt, review } = this;
    const { status, progress, problem } = attempt ?? {};
    return html`<h2>Put it to the test</h2>
      <p class="claim">${review.claim} <span class="muted">${review.experiment}</span></p>
      ${this.renderButtons()}
      ${status === 'running' ? progressBar(stageOf(STAGES, progress), () => this.cancel(), progress?.detail) : nothing}
      ${status === 'stopped' ? html`<p class=${problem ? 'problem' : 'note'} role="alert">${problem ?? 'Stopped before the last row.'}</p>` : nothing}
      ${attempt && this.renderOutcome(attempt)}`;
  }
}
