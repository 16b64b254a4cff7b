import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { plural } from '../../core/text.ts';
import type { Request } from '../../session/request.ts';
import { fileHeader, importDetails } from '../file-view.ts';
import type { Workspace } from '../workspace.ts';
import { dataView } from './data-view.ts';
import { type Run, wordsOf } from './run.ts';
import { curveView, improvementView, progressView } from './training-view.ts';
import { verdictView } from './verdict-view.ts';
import './explorer.ts';
import './settings-form.ts';

function header(workspace: Workspace, run: Run) {
  const { user, item } = wordsOf(run);
  const facts = run.sides.map(
    ({ file, subject, matched }) => `${plural(matched!, subject === 'items' ? item : user)} described by ${file.name}`,
  );
  return fileHeader(workspace, run, { facts, addSide: `Add ${item} or ${user} details` });
}

function outcome(run: Run, progress: unknown = nothing) {
  const hasCurve = run.epochs.length > 0 || !(run.evaluation ?? run.inspection?.implicit);
  return html`<div class="outcome">
    <section class="card stack">
      ${
        run.evaluation
          ? verdictView(run)
          : html`<h2>How good is it?</h2>
              <p class="muted">The answer will come from rows that the model never sees.</p>`
      }
      ${progress}
    </section>
    ${
      hasCurve
        ? html`<section class="card stack">
            <h2>How it learnt</h2>
            ${curveView(run)}
          </section>`
        : nothing
    }
  </div>`;
}

export function runningView(workspace: Workspace, run: Run) {
  return html`
    ${header(workspace, run)}
    ${outcome(
      run,
      progressView(run, () => workspace.cancel()),
    )}
    ${
      run.overview
        ? html`<section class="card stack">
            <h2>The data</h2>
            ${dataView(run)}
          </section>`
        : nothing
    }
  `;
}

export function resultView(workspace: Workspace, run: Run) {
  const retrain = ({ detail }: CustomEvent<Partial<Request>>) => workspace.change(run, detail);
  // What was looked up or rated holds for as long as the rows do, across retraining.
  return keyed(
    run.request.read,
    html`
      ${header(workspace, run)} ${run.offers!.canImprove ? improvementView(workspace) : nothing} ${outcome(run)}
      <section class="card" aria-label="Explore">
        <f-explorer .run=${run} .busy=${!!workspace.running} @apply=${retrain}></f-explorer>
      </section>
      ${importDetails(workspace, run)}
      <details class="card">
        <summary>
          <h2>Advanced</h2>
          <small>Model, settings and device</small>
        </summary>
        <f-settings-form .run=${run} @apply=${retrain}></f-settings-form>
      </details>
    `,
  );
}
