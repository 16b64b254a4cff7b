import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { DeviceInfo } from '../compute/compute.ts';
import { ratingsEditor, titlesEditor } from './file-view.ts';
import { PageElement } from './parts/element.ts';
import { fileButton } from './parts/form.ts';
import { icon } from './parts/icons.ts';
import { resultView, runningView } from './recommend/results-view.ts';
import { startView } from './start-view.ts';
import { restoreTheme, toggleTheme } from './theme.ts';
import { type Notice, Workspace } from './workspace.ts';

const carriesFiles = (event: DragEvent) => !!event.dataTransfer?.types.includes('Files');

function deviceView({ backend, name, reason }: DeviceInfo) {
  const about =
    backend === 'gpu'
      ? 'Models train on the graphics card, through WebGPU.'
      : `${reason ?? 'You chose the CPU.'} The CPU gives the same results.`;
  return html`<button class="device ${backend}" popovertarget="about-device">
      ${backend === 'gpu' ? 'WebGPU' : 'CPU'}<span> · ${name}</span>
    </button>
    <p id="about-device" class="popover" popover><b>${name}</b><br />${about}</p>`;
}

/** The frame of the page. A file can be dropped anywhere on it. */
@customElement('frobenius-app')
export class App extends PageElement {
  private readonly workspace = new Workspace(this);
  /** The number of nested elements that a dragged file is over. */
  @state() private dragDepth = 0;
  private shown: { view?: unknown; notice?: Notice } = {};

  override connectedCallback(): void {
    super.connectedCallback();
    restoreTheme();
    this.addEventListener('dragenter', (event) => (this.dragDepth += +carriesFiles(event)));
    this.addEventListener('dragleave', () => (this.dragDepth = Math.max(0, this.dragDepth - 1)));
    this.addEventListener('dragover', (event) => carriesFiles(event) && event.preventDefault());
    this.addEventListener('drop', (event) => {
      this.dragDepth = 0;
      if (!carriesFiles(event)) return;
      event.preventDefault();
      void this.workspace.open([...event.dataTransfer!.files]);
    });
  }

  /** A new view or notice starts at the top, and takes the focus that the old view has lost. */
  override updated(): void {
    const { running, result, notice } = this.workspace;
    const view = running ?? result?.request;
    if ((running && view !== this.shown.view) || (notice && notice !== this.shown.notice)) scrollTo(0, 0);
    if (view !== this.shown.view && !document.activeElement?.closest('main :not([hidden] *)')) {
      this.querySelector<HTMLElement>('.page:not([hidden]) h1')?.focus({ preventScroll: true });
    }
    this.shown = { view, notice };
  }

  private renderNotice({ text, isError, run, titles, waiting }: Notice) {
    const { workspace } = this;
    const editor = titles?.preview
      ? titlesEditor(workspace, titles)
      : isError && run?.preview && !run.request.sameRows
        ? ratingsEditor(workspace, run)
        : undefined;
    const mayBeRatings = (waiting ?? titles)?.file;
    return html`<section class="card notice stack ${isError ? 'error' : ''}">
      <div class="row">
        <p class="grow" role=${isError ? 'alert' : 'status'}>
          ${text} ${run && workspace.result ? 'Your earlier results are below.' : nothing}
        </p>
        ${run && !isError ? html`<button class="button" @click=${() => workspace.change(run, {})}>Start again</button>` : nothing}
        ${mayBeRatings && html`<button class="button" @click=${() => workspace.openAsRatings(mayBeRatings)}>It holds ratings</button>`}
        <button class="button square" aria-label="Dismiss" @click=${() => workspace.say()}>${icon('close')}</button>
      </div>
      ${
        editor &&
        html`<details>
          <summary>Change how the file is read</summary>
          ${editor}
        </details>`
      }
    </section>`;
  }

  override render() {
    const { workspace } = this;
    const { running, result, notice, device } = workspace;
    const failure = device?.reason?.startsWith('The GPU failed')
      ? `${device.reason} The work goes on with the CPU.`
      : undefined;
    return html`
      <header class="bar">
        <span class="brand grow"><img src="./icon.svg" alt="" width="26" height="26" />Frobenius</span>
        ${device && deviceView(device)}
        ${running || result ? fileButton('Open…', '', (files) => workspace.open(files)) : nothing}
        <button class="button square" aria-label="Switch between light and dark" @click=${toggleTheme}>
          ${icon('theme')}
        </button>
      </header>
      <main class=${this.dragDepth > 0 ? 'dragging' : ''}>
        ${notice && this.renderNotice(notice)} ${failure && html`<p class="note unsure" role="status">${failure}</p>`}
        ${running && html`<div class="page">${runningView(workspace, running)}</div>`}
        <div class="page" ?hidden=${!!running}>${result ? resultView(workspace, result) : startView(workspace)}</div>
      </main>
    `;
  }
}
