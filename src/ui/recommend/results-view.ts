import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Request } from '../../workers/session.ts';
import { fileHeader, importDetails } from '../file-view.ts';
import '../parts/tabs.ts';
import type { Run, Workspace } from '../workspace.ts';
import { dataView } from './data-view.ts';
import { exportView } from './export-view.ts';
import './item-panel.ts';
import './settings-form.ts';
import { curveView, progressView } from './training-view.ts';
import './user-panel.ts';
import { verdictView } from './verdict-view.ts';
import './visitor-panel.ts';

function outcome(run: Run, progress: unknown = nothing) {
  return html`<div class="outcome">
    <section class="card stack">
      ${
        run.evaluation
          ? verdictView(run.evaluation)
          : html`<h2>How good is it?</h2>
              <p class="muted">The answer will come from rows that the model never sees.</p>`
      }
      ${progress}
    </section>
    <section class="card stack">
      <h2>How it learnt</h2>
      ${curveView(run)}
    </section>
  </div>`;
}

export function runningView(workspace: Workspace, run: Run) {
  return html`
    ${fileHeader(workspace, run)}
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
  const tabs = [
    { label: 'Recommendations', content: html`<f-user-panel .run=${run}></f-user-panel>` },
    { label: 'Similar items', content: html`<f-item-panel .run=${run}></f-item-panel>` },
    { label: 'Rate a few yourself', content: html`<f-visitor-panel .run=${run}></f-visitor-panel>` },
    { label: 'Data', content: dataView(run) },
    { label: 'Export', content: exportView(run) },
  ];
  const retrain = ({ detail }: CustomEvent<Partial<Request>>) => workspace.change(run, detail);
  // What was looked up or rated holds for as long as the rows do, across retraining.
  return keyed(
    run.request.read,
    html`
      ${fileHeader(workspace, run)} ${outcome(run)}
      <section class="card" aria-label="Explore"><f-tabs .tabs=${tabs}></f-tabs></section>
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
