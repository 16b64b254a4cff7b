import '../offline/without-eval.ts';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { DeviceInfo } from '../compute/compute.ts';
import { openQuestion } from '../io/questions.ts';
import type { WorkspaceId } from '../jobs/index.ts';
import { Door } from './classroom/door.ts';
import { mainEditor, sideEditor } from './editors.ts';
import { addFont } from './font.ts';
import { PageElement } from './parts/element.ts';
import { fileButton } from './parts/form.ts';
import { icon } from './parts/icons.ts';
import { projectBar } from './projects/project-bar.ts';
import { questionView } from './question-view.ts';
import { hidesAlike, type Notice, type Run } from './run.ts';
import { startView } from './start/start-view.ts';
import { restoreTheme, toggleTheme } from './theme.ts';
import { LazyViews, VIEWS } from './views.ts';
import { Workspace } from './workspace.ts';

/** The single file carries its icon in this link. */
const LOGO = document.querySelector<HTMLLinkElement>('link[rel=icon]')!.href;

const carriesFiles = (event: DragEvent) => !!event.dataTransfer?.types.includes('Files');

function deviceView({ backend, name, reason }: DeviceInfo) {
  const about =
    backend === 'gpu'
      ? 'The heavy sums run on the graphics card, through WebGPU. Those that the CPU finishes sooner stay there.'
      : `${reason ?? 'You chose the CPU.'} The CPU gives the same results.`;
  return html`<button class="device ${backend}" popovertarget="about-device">
      ${backend === 'gpu' ? 'WebGPU' : 'CPU'}<span> · ${name}</span>
    </button>
    <p id="about-device" class="popover" popover><b>${name}</b><br />${about}</p>`;
}

/** Until the file has shown what it holds, the network's plain bar is all there is to see. */
function workspaceOf({ recipe, preview }: Run): WorkspaceId {
  const id = recipe?.workspace ?? preview?.plan?.kind;
  return id && id in VIEWS ? (id as WorkspaceId) : 'network';
}

/** The frame of the page. A file can be dropped anywhere on it. */
@customElement('frobenius-app')
export class App extends PageElement {
  private readonly workspace = new Workspace(this);
  private readonly classroom = new Door(this, this.workspace);
  private readonly views = new LazyViews(this);
  /** The number of nested elements that a dragged file is over. */
  @state() private dragDepth = 0;
  private shown: { view?: unknown; notice?: Notice } = {};

  override connectedCallback(): void {
    super.connectedCallback();
    addFont();
    restoreTheme();
    addEventListener('keydown', (event) => this.onShortcut(event));
    this.addEventListener('dragenter', (event) => (this.dragDepth += +carriesFiles(event)));
    this.addEventListener('dragleave', () => (this.dragDepth = Math.max(0, this.dragDepth - 1)));
    this.addEventListener('dragover', (event) => carriesFiles(event) && event.preventDefault());
    this.addEventListener('drop', (event) => {
      this.dragDepth = 0;
      if (!carriesFiles(event)) return;
      event.preventDefault();
      this.classroom.leave();
      void this.workspace.open([...event.dataTransfer!.files]);
    });
  }

  /** A box of text has its own undo. */
  private onShortcut(event: KeyboardEvent): void {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
    if (this.classroom.isOpen || (event.target as Element).matches(':read-write')) return;
    event.preventDefault();
    void this.workspace.retrace(key === 'y' || event.shiftKey ? 'redo' : 'undo');
  }

  /** A run that takes the place of what is shown. A network, posts or a first model that are only computed again stay in view. */
  private get replacing(): Run | undefined {
    const { running, result } = this.workspace;
    // Until the names are gone, the earlier results would still show and download them.
    if (running && result && !hidesAlike(running.request, result.request)) return running;
    return running?.sameRows && (running.request.improve || !result?.evaluation) ? undefined : running;
  }

  /** A new view or notice starts at the top, and takes the focus that the old view has lost. */
  override updated(): void {
    if (this.views.isLoading) return;
    const { result, notice } = this.workspace;
    const view = this.replacing ?? result?.request.read;
    if ((this.replacing && view !== this.shown.view) || (notice && notice !== this.shown.notice)) scrollTo(0, 0);
    if (view !== this.shown.view && !document.activeElement?.closest('main :not([hidden] *)')) {
      this.querySelector<HTMLElement>('.project h1, .page:not([hidden]) h1')?.focus({ preventScroll: true });
    }
    this.shown = { view, notice };
  }

  private renderNotice({ text, isError, run, side, doubtful }: Notice) {
    const { workspace } = this;
    const question = isError && openQuestion(run?.preview?.notes);
    if (question && !run!.sameRows && text.includes(question.text)) return questionView(workspace, run!, question);
    const editor = side?.preview
      ? sideEditor(workspace, side)
      : isError && run?.preview && !run.sameRows
        ? mainEditor(workspace, run)
        : undefined;
    const reopen = (as: 'ratings' | 'network' | 'posts', label: string) =>
      doubtful && as !== run?.preview?.plan?.kind
        ? html`<button class="button" @click=${() => workspace.openAs(as, doubtful)}>${label}</button>`
        : nothing;
    return html`<section class="card notice stack ${isError ? 'error' : ''}">
      <div class="row">
        <p class="grow" role=${isError ? 'alert' : 'status'}>
          ${text} ${run && workspace.result ? 'Your earlier results are below.' : nothing}
        </p>
        ${run && !isError ? html`<button class="button" @click=${() => workspace.change(run, {})}>Start again</button>` : nothing}
        ${reopen('ratings', 'It holds ratings')} ${reopen('posts', 'It holds posts')}
        ${reopen('network', 'It holds links')}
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
    const { workspace, classroom, views } = this;
    const { running, result, notice, device } = workspace;
    const failure = device?.reason?.startsWith('The GPU failed')
      ? `${device.reason} The work goes on with the CPU.`
      : undefined;
    return html`
      <header class="bar">
        <span class="brand"><img src=${LOGO} alt="" width="26" height="26" /><span>Frobenius</span></span>
        ${result && !this.replacing && !classroom.isOpen ? projectBar(workspace, result) : nothing}
        ${device && deviceView(device)} ${classroom.button()}
        ${(running || result) && !classroom.isOpen ? fileButton('Open…', 'quiet', (files) => workspace.open(files)) : nothing}
        <button class="button square quiet" aria-label="Switch between light and dark" @click=${toggleTheme}>
          ${icon('theme')}
        </button>
      </header>
      ${classroom.view()}
      <main class=${this.dragDepth > 0 ? 'dragging' : ''} ?hidden=${classroom.isOpen}>
        ${notice && this.renderNotice(notice)} ${failure && html`<p class="note unsure" role="status">${failure}</p>`}
        ${running && !running.request.improve ? (this.replacing ? html`<div class="page">${views.of(workspaceOf(running)).runningView(workspace, running)}</div>` : html`<section class="card popover floating">${views.of(workspaceOf(result ?? running)).progressView?.(workspace, running)}</section>`) : nothing}
        <div class="page" ?hidden=${!!this.replacing}>
          ${result ? views.of(workspaceOf(result)).resultView(workspace, result) : startView(workspace)}
        </div>
      </main>
    `;
  }
}
