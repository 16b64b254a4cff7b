import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { formatCount } from '../../core/text.ts';
import type { Request } from '../../session/request.ts';
import { fileHeader, importDetails } from '../file-view.ts';
import { advancedSettings } from '../parts/analysis-form.ts';
import { progressBar, stageOf, type Stages } from '../parts/progress.ts';
import type { Run } from '../run.ts';
import { session } from '../session.ts';
import type { Workspace } from '../workspace.ts';
import './network-view.ts';

const STAGES: Stages = {
  read: { label: 'Reading the file', from: 0, to: 0.3 },
  prepare: { label: 'Looking at the shape of the network', from: 0.3, to: 0.35 },
  centrality: { label: 'Ranking the nodes', from: 0.35, to: 0.55 },
  communities: { label: 'Finding communities', from: 0.55, to: 0.75 },
  layout: { label: 'Laying out the picture', from: 0.75, to: 1 },
};

function header(workspace: Workspace, run: Run) {
  const loops = run.inspection?.rejections.find(({ reason }) => reason.endsWith('itself'))?.count;
  const facts = loops ? [`${formatCount(loops)} from a node to itself left out`] : [];
  const controls =
    run.parent && run.network
      ? html`<button class="button" @click=${() => workspace.backToPosts()}>Back to the posts</button>`
      : undefined;
  return fileHeader(workspace, run, {
    facts,
    controls,
    addSide: 'Add node table',
  });
}

/** Direction changes who is influential, and many files do not state it. */
function directionSwitch(workspace: Workspace, run: Run) {
  const { directed } = run.network!;
  const { text, unsure } = run.inspection!.notes.find(({ option }) => option === 'directed')!;
  const choose = (chosen: boolean) =>
    chosen !== directed && workspace.change(run, { read: { ...run.request.read, directed: chosen } });
  return html`<div class="direction note ${unsure ? 'unsure' : ''}">
    <div class="switch" role="group" aria-label="Direction of the links">
      <button aria-pressed=${directed} @click=${() => choose(true)}>
        Directed <span aria-hidden="true">A → B</span>
      </button>
      <button aria-pressed=${!directed} @click=${() => choose(false)}>
        Undirected <span aria-hidden="true">A — B</span>
      </button>
    </div>
    <p class="grow">${text} ${unsure ? 'Switch if each link points from its first node to its second.' : nothing}</p>
  </div>`;
}

export function progressView(workspace: Workspace, run: Run) {
  const progress = run.progress ?? { stage: run.sameRows ? 'prepare' : 'read', fraction: 0 };
  return progressBar(stageOf(STAGES, progress), () => workspace.cancel());
}

export function runningView(workspace: Workspace, run: Run) {
  return html`${header(workspace, run)}
    <section class="card">${progressView(workspace, run)}</section>`;
}

export function resultView(workspace: Workspace, run: Run) {
  const rerun = ({ detail }: CustomEvent<Partial<Request>>) => workspace.change(run, detail);
  const view = keyed(run.request.file, html`<f-network .run=${run} @apply=${rerun}></f-network>`);
  return html`
    <div class="file">${header(workspace, run)} ${directionSwitch(workspace, run)}</div>
    ${view} ${importDetails(workspace, run)}
    ${advancedSettings(run, run.network!, () => session.jobs.network.describeSettings(), rerun)}
  `;
}
