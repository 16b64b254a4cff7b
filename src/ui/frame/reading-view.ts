import { html, nothing } from 'lit';
import { formatCount, plural, quote } from '../../core/text.ts';
import type { Joined } from '../../projects/project.ts';
import { mainEditor, sideEditor } from '../editors.ts';
import { tableDownloads } from '../parts/download.ts';
import type { Run } from '../run.ts';
import { session } from '../session.ts';
import type { Workspace } from '../workspace.ts';

export const READING = 'How the file was read';

function rejectionsView({ inspection }: Run) {
  const reasons = inspection!.rejections.map(
    ({ count, reason, line, value }) =>
      html`<li>
        ${plural(count, 'row')}: ${reason}.
        <span class="muted">First on line ${formatCount(line)}${value && `: ${quote(value)}`}</span>
      </li>`,
  );
  if (reasons.length === 0) return nothing;
  return html`<div class="row">
    <ul class="grow reasons">
      ${reasons}
    </ul>
    ${tableDownloads('rejected-rows', (format) => session.table('rejected-rows', format))}
  </div>`;
}

function sideView(workspace: Workspace, side: Joined) {
  return html`<section class="card stack">
    <header class="heading">
      <h3>${side.subject ? `About the ${side.subject},` : 'Node table'} from ${side.file.name}</h3>
      <button class="button" @click=${() => workspace.removeSide(side.file)}>Remove ${side.file.name}</button>
    </header>
    ${sideEditor(workspace, side)}
  </section>`;
}

/** Every row accounted for, and the preview in which the guesses can be changed. */
export function readingView(workspace: Workspace, run: Run) {
  const { read, kept, merged, rejected } = run.inspection!.rows;
  const sum = `${formatCount(kept)} kept + ${formatCount(merged)} merged + ${formatCount(rejected)} rejected`;
  return html`<div id="import" class="stack">
    <section class="card stack">
      <header class="heading">
        <h2>${READING}</h2>
        <small>${formatCount(read)} rows read = ${sum}</small>
      </header>
      ${rejectionsView(run)} ${mainEditor(workspace, run)}
    </section>
    ${run.sides.map((side) => sideView(workspace, side))}
  </div>`;
}
