import { html, nothing } from 'lit';
import type { Epoch } from '../../core/job.ts';
import type { Drawing } from '../parts/chart.ts';
import { progressBar, stageOf, type Stages } from '../parts/progress.ts';
import type { Workspace } from '../workspace.ts';
import type { Run } from './run.ts';
import '../parts/chart.ts';

const MOST_POINTS = 300;

const STEPS: Stages = {
  read: { label: 'Reading the file', from: 0, to: 0.3 },
  prepare: { label: 'Hiding some rows to test on', from: 0.3, to: 0.35 },
  fit: { label: 'Training', from: 0.35, to: 0.85 },
  score: { label: 'Testing on the hidden rows', from: 0.85, to: 1 },
};

export function progressView({ progress, evaluation }: Run, cancel: () => void) {
  const again = {
    label: 'Training on all rows for the recommendations',
    value: progress?.stage === 'fit' ? progress.fraction : 0,
  };
  return progressBar(
    evaluation ? again : stageOf(STEPS, progress),
    cancel,
    progress?.detail ?? (progress?.epoch && `Pass ${progress.epoch.epoch}`),
  );
}

/** Says that the model in view is only the first, and follows the search for a better one. */
export function improvementView(workspace: Workspace) {
  const { progress, evaluation } = workspace.running ?? {};
  const fraction = progress?.stage === 'fit' ? progress.fraction : +(progress?.stage === 'score');
  const bar = {
    label: 'A first model is ready to use. Looking for a better one',
    value: evaluation ? 0.65 + 0.35 * fraction : 0.65 * fraction,
  };
  return html`<section class="card" aria-label="First model">
    ${
      workspace.running
        ? progressBar(bar, () => workspace.cancel(), progress?.detail)
        : html`<div class="row">
            <p class="grow">This is only a first model.</p>
            <button class="button" @click=${() => workspace.improve()}>Look for a better one</button>
          </div>`
    }
  </section>`;
}

function curve(epochs: Epoch[], best: Epoch | undefined): Drawing {
  const stride = Math.ceil(epochs.length / MOST_POINTS);
  const drawn = epochs.filter((_, at) => at % stride === 0);
  const validated = drawn.filter(({ validation }) => validation !== undefined);
  const settling = drawn.slice(validated.length);
  const training = { x: 'epoch', y: 'training', stroke: 'var(--muted)', strokeWidth: 2 };
  return (Plot) => ({
    height: 250,
    x: {
      label: 'Passes over the data',
      labelArrow: false,
      domain: [1, Math.max(10, epochs.length)],
      tickFormat: 'd',
      ticks: 5,
    },
    y: { label: 'Error (RMSE)', labelArrow: false, grid: true, ticks: 5, nice: true },
    marks: [
      Plot.line(validated, training),
      Plot.line(settling, { ...training, strokeDasharray: validated.length > 0 ? '2 4' : undefined }),
      Plot.line(validated, { x: 'epoch', y: 'validation', stroke: 'var(--accent)', strokeWidth: 2.5 }),
      Plot.dot(best ? [best] : [], {
        x: 'epoch',
        y: 'validation',
        r: 4.5,
        fill: 'var(--accent)',
        stroke: 'var(--surface)',
        strokeWidth: 2,
      }),
    ],
  });
}

export function curveView({ epochs, evaluation }: Run) {
  const best = epochs
    .filter(({ validation }) => validation !== undefined)
    .sort((a, b) => a.validation! - b.validation!)[0];
  const outcome =
    best && evaluation
      ? `${evaluation.trials ? 'This is the first model that was tried; the others are under Accuracy. ' : ''}Validation error was lowest after pass ${best.epoch}. Training took its penalty from there, and finished (dotted) with the validation rows added.`
      : '';
  return html`
    ${
      epochs.length > 0
        ? html`<f-chart
            .drawing=${curve(epochs, best)}
            label="Training and validation error over ${epochs.length} passes"
          ></f-chart>`
        : html`<p class="empty tall">The curve appears when training starts.</p>`
    }
    <p class="legend">
      <span><i class="key line"></i>Training rows</span>
      ${best || !evaluation ? html`<span><i class="key line accent"></i>Validation rows, not learnt from</span>` : nothing}
    </p>
    <p class="footnote">${outcome}</p>
  `;
}
