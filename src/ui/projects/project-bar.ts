import { html } from 'lit';
import { EXTENSION, FORMAT } from '../../projects/format.ts';
import type { Packed } from '../../projects/project.ts';
import { fileButton } from '../parts/form.ts';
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

/** Whether the open work is saved, and the ways to take it elsewhere. */
export function projectBar(workspace: Workspace, run: Run) {
  const { project } = run;
  const { warning, isSaved, isSaving } = project;
  const whole = run.parent ?? run;
  const archive = async () => session.projects.archive(await toHandOn(whole));
  const report = async () => (await import('../report/report.ts')).buildReport(run);
  return html`<nav class="row project" aria-label="Project">
      <button class="link" @click=${() => workspace.close()}>${icon('back')} Projects</button>
      <small class="grow saving">${isSaving ? 'Saving…' : isSaved ? savedView() : 'Not saved'}</small>
      ${run.parent ? '' : fileButton('Repeat on a newer file…', '', (files) => workspace.repeatOn(files))}
      <div class="row">
        <f-download name="${titleOf(whole)}${EXTENSION}" label="Project" .build=${archive}></f-download>
        <f-download name="${titleOf(run)} report.html" label="Report" .build=${report}></f-download>
      </div>
    </nav>
    ${warning && html`<p class="note unsure" role="alert">${warning}</p>`}`;
}
