import { Task, TaskStatus } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { TableName } from '../../workers/session.ts';
import { session } from '../session.ts';
import { describeError } from '../workspace.ts';
import { PageElement } from './element.ts';
import { icon } from './icons.ts';

/** A button that builds a table and saves it as CSV. */
@customElement('f-download')
export class Download extends PageElement {
  @property() table!: TableName;

  private readonly saving = new Task(this, {
    autoRun: false,
    task: async () => {
      const href = URL.createObjectURL(await session.csv(this.table));
      Object.assign(document.createElement('a'), { href, download: `${this.table}.csv` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  });

  override render() {
    const { status, error } = this.saving;
    const busy = status === TaskStatus.PENDING;
    return html`
      <button class="button" aria-disabled=${busy} @click=${() => busy || this.saving.run()}>
        ${icon('download')} ${busy ? 'Preparing…' : `${this.table}.csv`}
      </button>
      ${status === TaskStatus.ERROR ? html`<p class="problem" role="alert">${describeError(error)}</p>` : nothing}
    `;
  }
}
