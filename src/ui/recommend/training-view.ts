import { html, nothing } from 'lit';
import type { Epoch } from '../../core/job.ts';
import type { Drawing } from '../parts/chart.ts';
import { figure } from '../parts/figure.ts';
import { progressBar, stageOf, type Stages } from '../parts/progress.ts';
import type { Workspace } from '../workspace.ts';
import type { Run } from './run.ts';

const MOST_POINTS = 300;

const STEPS: Stages = {
  read: { label: 'Reading the file', from: 0, to: 0.3 },
  prepare: { label: 'Hiding some rows to test on', from: 0.3, to: 0.35 },
  fit: { label: 'Training', from: 0.35, to: 0.85 },
  score: { label: 'Testing on the hidden rows', from: 0.85, to: 1 },
};

export function progressView(workspace: Workspace, { progress, evaluation }: Run) {
  const again = {
    label: 'Training on all rows for the recommendations',
    value: progress?.stage === 'fit' ? progress.fraction : 0,
  };
  return progressBar(
    evaluation ? again : stageOf(STEPS, progress),
    () => workspace.cancel(),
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
  return html`<section aria-label="First model">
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
      domain: [1, Math.max(10, epochs.length)],
      tickFormat: 'd',
      ticks: 5,
    },
    y: { grid: true, ticks: 5, nice: true },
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

export function curveView(run: Run) {
  const { epochs, evaluation } = run;
  if (epochs.length === 0) return nothing;
  const [best] = epochs
    .filter(({ validation }) => validation !== undefined)
    .sort((a, b) => a.validation! - b.validation!);
  const first = evaluation?.trials ? 'This is the first model that was tried. ' : '';
  const finish = 'Training took its penalty from the best pass, and finished (dotted) with the validation rows added.';
  return figure(run, {
    name: 'training-curve',
    title: best && evaluation ? `Validation error was lowest after pass ${best.epoch}` : 'How it learns',
    method: `${first}${best && evaluation ? finish : 'The error is measured after each pass.'}`,
    ignoresSelection: true,
    x: 'Passes over the data',
    y: 'Error (RMSE)',
    alt: `Training and validation error over ${epochs.length} passes`,
    legend: [
      { label: 'Training rows', color: 'var(--muted)', line: true },
      ...(best ? [{ label: 'Validation rows, not learnt from', color: 'var(--accent)', line: true }] : []),
    ],
    drawing: curve(epochs, best),
  });
}
