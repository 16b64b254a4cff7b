import { html } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { waitingRoom } from '../frame/frame.ts';
import { progressBar, stageOf, type Stages } from '../parts/progress.ts';
import type { Run } from '../run.ts';
import type { Workspace } from '../workspace.ts';
import './network-view.ts';

const STAGES: Stages = {
  read: { label: 'Reading the file', from: 0, to: 0.3 },
  prepare: { label: 'Looking at the shape of the network', from: 0.3, to: 0.35 },
  centrality: { label: 'Ranking the nodes', from: 0.35, to: 0.55 },
  communities: { label: 'Finding communities', from: 0.55, to: 0.75 },
  layout: { label: 'Laying out the picture', from: 0.75, to: 1 },
};

export function progressView(workspace: Workspace, run: Run) {
  const progress = run.progress ?? { stage: run.sameRows ? 'prepare' : 'read', fraction: 0 };
  return progressBar(stageOf(STAGES, progress), () => workspace.cancel());
}

export function runningView(workspace: Workspace, run: Run) {
  return waitingRoom(run, html`<section class="card">${progressView(workspace, run)}</section>`);
}

export function resultView(workspace: Workspace, run: Run) {
  return keyed(run.request.file, html`<f-network .workspace=${workspace} .run=${run}></f-network>`);
}
