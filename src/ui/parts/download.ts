import { Task, TaskStatus } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { TableFormat } from '../../io/export/tables.ts';
import { describeError } from '../run.ts';
import { PageElement } from './element.ts';
import { fileButton } from './form.ts';
import { icon } from './icons.ts';

/** A button that builds a file and saves it. */
@customElement('f-download')
export class Download extends PageElement {
  @property() name = '';
  /** The button's label, if it first asks for a file to build from. */
  @property() asks?: string;
  /** What the button says, if not the file's name. */
  @property() label?: string;
  /** The button's further classes. */
  @property() look = '';
  @property({ attribute: false }) build!: (file: File) => Promise<Blob>;

  private readonly saving = new Task(this, {
    autoRun: false,
    task: async ([file]: File[]) => {
      const href = URL.createObjectURL(await this.build(file!));
      Object.assign(document.createElement('a'), { href, download: this.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  });

  override render() {
    const { status, error } = this.saving;
    const busy = status === TaskStatus.PENDING;
    const button = html`<button
      class="button ${this.look}"
      aria-label=${busy || !this.label ? nothing : `${this.label}, ${this.name}`}
      aria-disabled=${busy}
      aria-busy=${busy}
      @click=${() => busy || this.saving.run([])}
    >
      ${icon('download')} ${busy ? 'Preparing…' : (this.label ?? this.name)}
    </button>`;
    const choose = (files: File[]) => files.length > 0 && this.saving.run(files);
    return html`
      ${this.asks && !busy ? fileButton(this.asks, this.look, choose) : button}
      ${status === TaskStatus.ERROR ? html`<p class="problem" role="alert">${describeError(error)}</p>` : nothing}
    `;
  }
}

/** The buttons that save a table, as CSV and for Excel. With `asks`, they first ask for a file to build from. */
export function tableDownloads(
  name: string,
  build: (format: TableFormat, file: File) => Promise<Blob>,
  asks?: Record<TableFormat, string>,
) {
  const button = (format: TableFormat, label?: string) =>
    html`<f-download
      name="${name}.${format}"
      .label=${label}
      .asks=${asks?.[format]}
      .build=${(file: File) => build(format, file)}
    ></f-download>`;
  return html`<div class="row downloads">${button('csv')}${button('xlsx', 'Excel')}</div>`;
}
