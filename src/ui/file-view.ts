import { html, nothing } from 'lit';
import { formatCount, plural, quote } from '../data/text.ts';
import type { ReadOptions } from '../io/options.ts';
import { describeColumns } from '../io/plan.ts';
import './parts/download.ts';
import { fileButton } from './parts/form.ts';
import './parts/import-editor.ts';
import type { Run, Titles, Workspace } from './workspace.ts';

export function ratingsEditor(workspace: Workspace, run: Run) {
  const { file, read } = run.request;
  const apply = ({ detail }: CustomEvent<ReadOptions>) => workspace.change(run, { read: detail });
  return html`<f-import-editor
    .file=${file}
    .options=${read}
    .preview=${run.preview}
    @apply=${apply}
  ></f-import-editor>`;
}

export function titlesEditor(workspace: Workspace, { file, read, preview }: Titles) {
  const apply = ({ detail }: CustomEvent<ReadOptions>) => workspace.setTitles({ file, read: detail });
  return html`<f-import-editor
    kind="items"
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

/** The file's name and size, and every decision that the reader took. */
export function fileHeader(workspace: Workspace, run: Run) {
  const { request, inspection, titles, preview } = run;
  const finished = run === workspace.result;
  const sizes = inspection && [
    plural(inspection.rows.kept, inspection.implicit ? 'pick' : 'rating'),
    plural(inspection.users, 'user'),
    plural(inspection.items, 'item'),
  ];
  if (sizes && titles?.matched) sizes.push(`${plural(titles.matched, 'title')} from ${titles.file.name}`);
  else if (sizes && titles) sizes.push(`titles to come from ${titles.file.name}`);
  const notes = [...(inspection?.notes ?? [])];
  if (inspection?.rejections.some(({ reason }) => !/not rated|off the scale/.test(reason))) {
    notes.push({
      text: `${formatCount(inspection.rows.rejected)} of ${plural(inspection.rows.read, 'row')} could not be used.`,
      option: 'columns',
      unsure: true,
    });
  }
  const columns = inspection?.format.layout === 'rows' && describeColumns(inspection.columns, inspection.format.header);
  const untitled = finished && !titles && preview!.plan.roles.title === undefined;
  const addTitles = ([file]: File[]) => file && workspace.setTitles({ file, read: {} });
  return html`<header class="file">
    <div class="row">
      <div class="grow">
        <h1 tabindex="-1">${request.file.name}</h1>
        <p class="muted">${sizes?.join(' · ') ?? 'Reading…'}</p>
        ${columns ? html`<small>Read as ${columns}. ${finished ? html`<button class="link underlined" @click=${openImportDetails}>Change</button>` : nothing}</small>` : nothing}
      </div>
      ${untitled ? fileButton('Add item titles', '', addTitles) : nothing}
    </div>
    ${notes.map(
      ({ text, option, unsure }) =>
        html`<p class="note ${unsure ? 'unsure' : ''}">
          ${text}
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
              <f-download table="rejected-rows"></f-download>
            </div>`
          : nothing
      }
      ${ratingsEditor(workspace, run)}
      ${
        run.titles
          ? html`<h3 class="divided">Titles from ${run.titles.file.name}</h3>
              ${titlesEditor(workspace, run.titles)}`
          : nothing
      }
    </div>
  </details>`;
}
