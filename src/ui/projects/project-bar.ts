import { html } from 'lit';
import { capitalize } from '../../core/text.ts';
import { EXTENSION, FORMAT } from '../../projects/format.ts';
import type { Packed } from '../../projects/project.ts';
import type { Direction } from '../history.ts';
import { icon } from '../parts/icons.ts';
import { type Run, titleOf } from '../run.ts';
import { session } from '../session.ts';
import type { Workspace } from '../workspace.ts';
import { isPersistent, MAY_BE_CLEARED } from './persistence.ts';
import '../parts/download.ts';

function savedView() {
  if (isPersistent()) return 'Saved in this browser';
  return html`Saved in this browser,
    <button class="link underlined" popovertarget="about-storage">which may clear it</button>
    <span id="about-storage" class="popover" popover>${MAY_BE_CLEARED}</span>`;
}

async function toHandOn(run: Run): Promise<Packed> {
  if (!run.posts?.pseudonyms) return run.project.packed();
  const members = await session.packToHandOn(run.number!);
  return { format: FORMAT, name: titleOf(run), notes: {}, members };
}

export function savedState({ project }: Run) {
  return html`<small class="saving"
    >${project.isSaving ? 'Saving…' : project.isSaved ? savedView() : 'Not saved'}</small
  >`;
}

function retraceButton(workspace: Workspace, direction: Direction) {
  return html`<button
    class="button square quiet"
    aria-label=${capitalize(direction)}
    title=${capitalize(direction)}
    aria-disabled=${!workspace.canRetrace(direction)}
    @click=${() => workspace.retrace(direction)}
  >
    ${icon(direction)}
  </button>`;
}

/** The name of the open work, the way back through its changes, and the ways to take it elsewhere. */
export function projectBar(workspace: Workspace, run: Run) {
  const whole = run.parent ?? run;
  const archive = async () => session.projects.archive(await toHandOn(whole));
  const report = async () => (await import('../report/report.ts')).buildReport(run);
  return html`<nav class="project" aria-label="Project">
    <button class="link" @click=${() => workspace.close()}>${icon('back')} Projects</button>
    <h1 tabindex="-1">${run.request.file.name}</h1>
    <div class="history">${retraceButton(workspace, 'undo')}${retraceButton(workspace, 'redo')}</div>
    <f-download name="${titleOf(whole)}${EXTENSION}" label="Project" .build=${archive}></f-download>
    <f-download name="${titleOf(run)} report.html" label="Report" look="primary" .build=${report}></f-download>
  </nav>`;
}
