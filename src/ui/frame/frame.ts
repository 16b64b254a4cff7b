import { html, noChange, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import { slugOf } from '../address.ts';
import { fileButton } from '../parts/form.ts';
import { icon } from '../parts/icons.ts';
import { WorkspaceElement } from '../parts/workspace-element.ts';
import { savedState } from '../projects/project-bar.ts';
import type { Run } from '../run.ts';
import { sizesOf } from '../sizes.ts';
import type { Workspace } from '../workspace.ts';
import { notesLine } from './notes.ts';
import { READING, readingView } from './reading-view.ts';
import { panelId, tabId, viewList } from './view-list.ts';
import type { FrameParts, View } from './view.ts';
import '../filter/columns.ts';
import '../filter/filter-bar.ts';
import '../styles/frame.css';

const GROUPS = [undefined, 'Tools', 'Method'];
/** From this width the columns have a place of their own. Under it they are a drawer. */
const ROOMY = matchMedia('(width >= 1200px)');

/** The views at the left, the result in the middle and the file's columns at the right. */
@customElement('f-frame')
export class Frame extends WorkspaceElement {
  @property({ attribute: false }) parts!: FrameParts;
  @state() private showsColumns = false;
  /** The run that each view was last drawn from, by its label. */
  private readonly drawn = new Map<string, Run>();
  private shown?: string;

  private readonly fitColumns = () => (this.showsColumns = ROOMY.matches && !this.parts.startsWithoutColumns);

  override connectedCallback(): void {
    super.connectedCallback();
    this.fitColumns();
    ROOMY.addEventListener('change', this.fitColumns);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    ROOMY.removeEventListener('change', this.fitColumns);
  }

  private get views(): View[] {
    const { workspace, run, parts } = this;
    const settings = () =>
      html`<section class="card stack">
        <h2>Advanced settings</h2>
        ${parts.settings()}
      </section>`;
    const all: View[] = [
      ...parts.views,
      { label: READING, icon: 'file', group: 'Method', content: () => readingView(workspace, run) },
      { label: 'Advanced', icon: 'settings', group: 'Method', content: settings },
    ];
    return GROUPS.flatMap((name) => all.filter(({ group }) => group === name));
  }

  /** A link in one view opens another, whose tab then comes into sight, and takes the focus that the link loses. */
  override updated(): void {
    const tab = this.querySelector<HTMLElement>('.view-list [aria-selected=true]')!;
    if (tab.id === (this.shown ??= tab.id)) return;
    this.shown = tab.id;
    this.querySelector('.notes')!.removeAttribute('open');
    tab.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    if (!document.activeElement?.closest('.view-list, .side')) tab.focus();
  }

  /** A view out of sight does no work for a change of choices until it is opened again. */
  private renderPanel(view: View, isOpen: boolean) {
    const drawnFrom = this.drawn.get(view.label);
    const isDue = isOpen || (drawnFrom && drawnFrom !== this.run);
    if (isDue) this.drawn.set(view.label, this.run);
    return html`<div
      id=${panelId(view)}
      class="view ${view.fills ? 'fills' : ''}"
      role="tabpanel"
      aria-labelledby=${tabId(view)}
      tabindex="0"
      ?hidden=${!isOpen}
    >
      ${isDue ? view.content() : noChange}
    </div>`;
  }

  private renderFoot() {
    const { workspace, run } = this;
    const { actions, addSide } = this.parts;
    const add = (files: File[]) => files.length > 0 && workspace.addSides(files.map((file) => ({ file, read: {} })));
    return html`<div class="foot">
      ${actions} ${addSide ? fileButton(addSide, '', add) : nothing}
      ${run.parent ? nothing : fileButton('Repeat on a newer file…', '', (files) => workspace.repeatOn(files))}
      ${savedState(run)}
    </div>`;
  }

  private toggleColumns(): void {
    this.showsColumns = !this.showsColumns;
    const next = this.showsColumns ? '.side .button' : '[aria-controls=columns]';
    void this.updateComplete.then(() => this.querySelector<HTMLElement>(next)!.focus());
  }

  private renderColumns() {
    const { workspace, run, showsColumns } = this;
    const onKey = ({ key }: KeyboardEvent) => key === 'Escape' && !ROOMY.matches && this.toggleColumns();
    return html`<aside id="columns" class="side" aria-label="Columns" ?hidden=${!showsColumns} @keydown=${onKey}>
      <header>
        <h2>Filter and compare</h2>
        <button class="button square quiet" aria-label="Close the columns" @click=${this.toggleColumns}>
          ${icon('close')}
        </button>
      </header>
      ${showsColumns ? html`<f-columns .workspace=${workspace} .run=${run}></f-columns>` : nothing}
    </aside>`;
  }

  override render() {
    const { workspace, run, parts, views, showsColumns } = this;
    const open = views.find(({ label }) => slugOf(label) === workspace.view) ?? views[0]!;
    const { warning } = run.project;
    return html`
      ${viewList(views, open, (label) => workspace.turnTo(label))}
      <div class="middle">
        <h2 class="unseen">Results</h2>
        <div class="summary">
          <button
            class="button"
            aria-controls="columns"
            aria-expanded=${showsColumns}
            ?hidden=${showsColumns}
            @click=${this.toggleColumns}
          >
            ${icon('filter')} Filter
          </button>
          ${parts.verdict ? html`<p class="verdict" role="status">${parts.verdict}</p>` : nothing}
          ${notesLine(workspace, run, parts)}
        </div>
        ${warning && html`<p class="note unsure" role="alert">${warning}</p>`}
        ${parts.banner ? html`<div class="banner">${parts.banner}</div>` : nothing}
        <f-filter-bar .workspace=${workspace} .run=${run}></f-filter-bar>
        ${repeat(
          views,
          ({ label }) => label,
          (view) => this.renderPanel(view, view === open),
        )}
      </div>
      ${this.renderColumns()} ${this.renderFoot()}
    `;
  }
}

/** A finished run, in the frame that all workspaces share. */
export function frame(workspace: Workspace, run: Run, parts: FrameParts) {
  return keyed(run.project, html`<f-frame .workspace=${workspace} .run=${run} .parts=${parts}></f-frame>`);
}

/** A run under way: the file's name and sizes, above its progress and whatever has been found so far. */
export function waitingRoom(run: Run, content: unknown) {
  return html`<div class="waiting-room stack">
    <header class="file">
      <h1 tabindex="-1">${run.request.file.name}</h1>
      <p class="muted">${run.inspection ? sizesOf(run).join(' · ') : 'Reading…'}</p>
    </header>
    ${content}
  </div>`;
}
