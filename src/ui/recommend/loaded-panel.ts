import { Task } from '@lit/task';
import { html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Viewing } from '../../jobs/ratings/results.ts';
import { answer } from '../parts/lists.ts';
import type { Workspace } from '../workspace.ts';
import { ListPanel } from './list-panel.ts';
import type { Run } from './run.ts';

/** Asks for some figures and lays them out. Without a workspace they are for a report, and have no controls. */
export type Loader = (run: Run, shown: Viewing, workspace?: Workspace) => Promise<unknown>;

export const NO_ROWS = html`<p class="empty">No rows pass the filter.</p>`;

/** Shows what a loader gives, and asks again when the lists' options or the selection change. */
@customElement('f-loaded-panel')
export class LoadedPanel extends ListPanel {
  @property({ attribute: false }) load!: Loader;

  private readonly content = new Task(this, {
    args: () => [this.load, ...this.shown] as const,
    task: ([load, lists, selection, run]) => load(run, { lists, selection }, this.workspace),
  });

  override render() {
    return answer(this.content, (content) => html`${content}`);
  }
}

export function loadedPanel(workspace: Workspace, run: Run, load: Loader) {
  const { choices } = run.project;
  return html`<f-loaded-panel .workspace=${workspace} .run=${run} .choices=${choices} .load=${load}></f-loaded-panel>`;
}
