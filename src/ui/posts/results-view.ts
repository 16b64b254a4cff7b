import { html } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Progress } from '../../core/job.ts';
import { waitingRoom } from '../frame/frame.ts';
import { progressBar } from '../parts/progress.ts';
import type { Run } from '../run.ts';
import type { Workspace } from '../workspace.ts';
import './posts-view.ts';

/** In the order in which they work. The second to the fourth are F-FMCR's agents. */
const STAGES: [stage: Progress['stage'], who: string, what: string][] = [
  ['read', 'Reader', 'Reading the file'],
  ['collect', 'Collector', 'Splitting posts into words'],
  ['mine', 'Miner', 'Finding the words that matter'],
  ['grade', 'Recommender', 'Grading posts by their words'],
  ['sentiment', 'Sentiment', 'Judging each post'],
  ['link', 'Links', 'Linking similar posts'],
  ['groups', 'Topics', 'Finding topics and their typical posts'],
  ['authors', 'Influence', 'Ranking authors'],
];

function stageNow({ progress, sameRows }: Run) {
  // The ants, if they are asked for, go on from the links.
  const now = progress?.stage === 'ants' ? 'link' : (progress?.stage ?? (sameRows ? 'collect' : 'read'));
  const place = STAGES.findIndex(([stage]) => stage === now);
  const fraction = progress?.fraction ?? 0;
  return { place, fraction, label: STAGES[place]![2], value: (place + fraction) / STAGES.length };
}

export function progressView(workspace: Workspace, run: Run) {
  return progressBar(stageNow(run), () => workspace.cancel());
}

export function runningView(workspace: Workspace, run: Run) {
  const { place, fraction } = stageNow(run);
  const stage = ([, who, what]: (typeof STAGES)[number], at: number) =>
    html`<li>
      <b>${who}</b><small>${what}</small>
      <progress aria-label=${who} value=${at === place ? fraction : +(at < place)}></progress>
    </li>`;
  return waitingRoom(
    run,
    html`<section class="card stack">
      ${progressView(workspace, run)}
      <ol class="agents">
        ${STAGES.map(stage)}
      </ol>
    </section>`,
  );
}

export function resultView(workspace: Workspace, run: Run) {
  return keyed(run.project, html`<f-posts .workspace=${workspace} .run=${run}></f-posts>`);
}
