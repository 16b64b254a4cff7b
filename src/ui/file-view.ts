import { html, nothing } from 'lit';
import { formatCount, plural, quote } from '../core/text.ts';
import { wordsFor } from '../io/content/ratings/words.ts';
import type { ReadOptions } from '../io/options.ts';
import { describeColumns } from '../io/roles/plan.ts';
import type { Joined } from '../projects/project.ts';
import { tableDownloads } from './parts/download.ts';
import { fileButton } from './parts/form.ts';
import { savedState } from './projects/project-bar.ts';
import type { Run } from './run.ts';
import { session } from './session.ts';
import { sizesOf } from './sizes.ts';
import type { Workspace } from './workspace.ts';

/** The first screen does without it. */
const defineEditor = () => void import('./parts/import-editor.ts');

export function mainEditor(workspace: Workspace, run: Run) {
  defineEditor();
  const { file, read } = run.request;
  function apply({ detail }: CustomEvent<ReadOptions>): void {
    workspace.turnTo();
    void workspace.change(run, { read: detail });
  }
  return html`<f-import-editor
    .file=${file}
    .options=${read}
    .preview=${run.preview}
    @apply=${apply}
  ></f-import-editor>`;
}

export function sideEditor(workspace: Workspace, { file, read, preview }: Joined) {
  defineEditor();
  const apply = ({ detail }: CustomEvent<ReadOptions>) => workspace.addSides([{ file, read: detail }]);
  return html`<f-import-editor
    kind=${workspace.result?.network ? 'nodes' : 'items'}
    .file=${file}
    .options=${read}
    .preview=${preview}
    @apply=${apply}
  ></f-import-editor>`;
}

function openImportDetails(): void {
  const details = document.querySelector<HTMLDetailsElement>('#import')!;
  details.open = true;
  details.scrollIntoView({ block: 'start' });
  details.querySelector('summary')!.focus({ preventScroll: true });
}

/** What a workspace puts in the header. */
export interface HeaderParts {
  /** What follows the file's sizes. */
  facts?: string[];
  /** The label of a button that adds a side file. */
  addSide?: string;
  controls?: unknown;
}

/** The file's name and size, and every decision that the reader took. */
export function fileHeader(workspace: Workspace, run: Run, { facts = [], addSide, controls }: HeaderParts = {}) {
  const { request, inspection } = run;
  const finished = run === workspace.result;
  const notes = inspection?.notes.filter(({ option }) => option !== 'directed') ?? [];
  if (
    inspection?.rejections.some(
      ({ reason }) => !/not rated|off the scale|links to itself|adds up to nothing/.test(reason),
    )
  ) {
    notes.push({
      text: `${formatCount(inspection.rows.rejected)} of ${plural(inspection.rows.read, 'row')} could not be used.`,
      option: 'columns',
      unsure: true,
    });
  }
  const called =
    inspection?.kind === 'ratings' && inspection.implicit ? { ...wordsFor(inspection), rating: 'count' } : {};
  const columns =
    inspection?.format.layout === 'rows' && describeColumns(inspection.columns, inspection.format.header, called);
  const add = (files: File[]) => files.length > 0 && workspace.addSides(files.map((file) => ({ file, read: {} })));
  return html`${finished ? html`<div class="row">${savedState(run)}${run.parent ? nothing : fileButton('Repeat on a newer file…', '', (files) => workspace.repeatOn(files))}</div>` : nothing}
    <header class="file">
      <div class="row">
        <div class="grow">
          <h1 tabindex="-1">${request.file.name}</h1>
          <p class="muted">${inspection ? [...sizesOf(run), ...facts].join(' · ') : 'Reading…'}</p>
          ${columns ? html`<small>Read as ${columns}. ${finished ? html`<button class="link underlined" @click=${openImportDetails}>Change</button>` : nothing}</small>` : nothing}
        </div>
        ${controls} ${finished && addSide ? fileButton(addSide, '', add) : nothing}
      </div>
      ${notes.map(
        ({ text, option, unsure }) =>
          html`<p class="note ${unsure ? 'unsure' : ''}">
            ${text}
            ${option === 'as' && unsure && finished && !run.posts ? html`<button class="link underlined" @click=${() => workspace.openAs(run.network ? 'ratings' : 'network', request.file)}>It holds ${run.network ? 'ratings' : 'links'}</button> · <button class="link underlined" @click=${() => workspace.openAs('posts', request.file)}>It holds posts</button> ·` : nothing}
            ${option && finished ? html`<button class="link underlined" @click=${openImportDetails}>Review</button>` : nothing}
          </p>`,
      )}
    </header>`;
}

/** Every row accounted for, and the preview in which the guesses can be changed. */
export function importDetails(workspace: Workspace, run: Run) {
  const { rows, rejections } = run.inspection!;
  return html`<details id="import" class="card">
    <summary>
      <h2>How the file was read</h2>
      <small
        >${formatCount(rows.read)} rows read = ${formatCount(rows.kept)} kept + ${formatCount(rows.merged)} merged +
        ${formatCount(rows.rejected)} rejected</small
      >
    </summary>
    <div class="stack">
      ${
        rejections.length > 0
          ? html`<div class="row">
              <ul class="grow reasons">
                ${rejections.map(({ count, reason, line, value }) => html`<li>${plural(count, 'row')}: ${reason}. <span class="muted">First on line ${formatCount(line)}${value && `: ${quote(value)}`}</span></li>`)}
              </ul>
              ${tableDownloads('rejected-rows', (format) => session.table('rejected-rows', format))}
            </div>`
          : nothing
      }
      ${mainEditor(workspace, run)}
      ${run.sides.map(
        (side) =>
          html`<h3 class="divided">
              ${side.subject ? `About the ${side.subject},` : 'Node table'} from ${side.file.name}
            </h3>
            ${sideEditor(workspace, side)}
            <div>
              <button class="button" @click=${() => workspace.removeSide(side.file)}>Remove ${side.file.name}</button>
            </div>`,
      )}
    </div>
  </details>`;
}
