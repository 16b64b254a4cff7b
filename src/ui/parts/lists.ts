import { type Task, TaskStatus } from '@lit/task';
import { html, nothing, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import { formatCount } from '../../core/text.ts';
import { describeError } from '../run.ts';

/** The last answer stays while the next is on its way, so that lists do not flash. */
export function answer<T>(
  task: Pick<Task<[], T>, 'status' | 'value' | 'error'>,
  view: (value: T) => TemplateResult,
  waiting = 'Working…',
) {
  if (task.status === TaskStatus.ERROR) return html`<p class="problem" role="alert">${describeError(task.error)}</p>`;
  return task.value === undefined ? html`<p class="empty">${waiting}</p>` : view(task.value);
}

export function listRow(name: unknown, detail: string, figure: unknown) {
  return html`<li>
    <div class="grow">${name}${detail ? html`<small>${detail}</small>` : nothing}</div>
    ${figure}
  </li>`;
}

/** A dot in a category's colour. */
export const swatch = (color?: string) => html`<i class="key" style=${styleMap({ background: color })}></i>`;

export function pager(
  { page, total, length }: { page: number; total: number; length: number },
  turn: (page: number) => void,
) {
  const last = Math.min(total, (page + 1) * length);
  return html`<div class="row">
    <small class="grow">${formatCount(page * length + 1)} to ${formatCount(last)} of ${formatCount(total)}</small>
    <div class="row">
      <button class="button" ?disabled=${page === 0} @click=${() => turn(page - 1)}>Previous</button>
      <button class="button" ?disabled=${last === total} @click=${() => turn(page + 1)}>Next</button>
    </div>
  </div>`;
}
