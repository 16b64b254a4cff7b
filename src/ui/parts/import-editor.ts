import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyOf } from '../../core/key.ts';
import { capitalize } from '../../core/text.ts';
import type { ReadOptions } from '../../io/options.ts';
import type { Preview, TablePreview } from '../../io/read.ts';
import { CELLS, DELIMITERS, type Kind, KIND_LABELS, type Role, rolesOf } from '../../io/roles/plan.ts';
import { inputPath } from '../../projects/format.ts';
import { describeError } from '../run.ts';
import { session } from '../session.ts';
import { PageElement } from './element.ts';
import { menu, textBox } from './form.ts';
import { memberChooser } from './member-chooser.ts';

const SHOWN_COLUMNS = 12;
const GUESS: [string, string] = ['', 'Automatic'];
const RATING_LAYOUTS = {
  rows: 'One rating a row',
  wide: 'Users down, items across',
  blocks: 'Rows under "item:" lines',
  lists: 'One basket a line',
};
const LINK_LAYOUTS = { rows: 'One link a row', wide: 'A matrix', lists: 'A node, then its neighbours' };

/** The first rows of a file as they are read, with a control for every guess. Emits `apply` with the options. */
@customElement('f-import-editor')
export class ImportEditor extends PageElement {
  @property({ attribute: false }) file!: File;
  @property({ attribute: false }) options!: ReadOptions;
  @property({ attribute: false }) preview?: Preview;
  /** Set when the file can only be of one kind. */
  @property() kind?: Kind;
  @state() private draft: ReadOptions = {};
  @state() private shown?: Preview;
  @state() private problem = '';

  /** The file and the options that the draft began from. */
  private applied?: string;
  private isEdited = false;

  /** Each run brings a new copy of the same options, which must not undo the user's changes. */
  override willUpdate(): void {
    const applied = keyOf([inputPath(this.file), this.options]);
    if (applied === this.applied && this.isEdited) return;
    this.applied = applied;
    this.isEdited = false;
    this.draft = this.options;
    this.shown = this.preview;
    this.problem = '';
  }

  private async set(changes: ReadOptions): Promise<void> {
    this.isEdited = true;
    const draft = (this.draft = { ...this.draft, ...changes });
    try {
      const shown = await session.preview(this.file, { ...draft, as: this.kind ?? draft.as });
      if (draft === this.draft) {
        this.shown = shown;
        this.problem = '';
      }
    } catch (error) {
      if (draft === this.draft) this.problem = describeError(error);
    }
  }

  /** Pins every role as shown, so that changing one never moves another. A role that loses its column takes this one's old one. */
  private setRole({ plan: { kind, roles, layout } }: TablePreview, role: Role, value: string): void {
    const column = value === '' ? undefined : Number(value);
    const pinned = (other: Role) =>
      other === role ? column : column !== undefined && roles[other] === column ? roles[role] : roles[other];
    const names: Role[] = layout === 'wide' ? ['user'] : rolesOf(kind);
    const columns = Object.fromEntries(
      names.map((other) => [other, pinned(other) === undefined ? 'none' : pinned(other)! + 1]),
    );
    void this.set({ as: kind, layout, columns });
  }

  /** A menu for an option that is guessed unless chosen. Column numbers no longer hold if it `reshapes` the table. */
  private option(label: string, key: keyof ReadOptions, choices: Record<string, string>, reshapes = false) {
    return menu(label, [GUESS, ...Object.entries(choices)], String(this.draft[key] ?? ''), (value) => {
      const chosen = value === 'true' || value === 'false' ? value === 'true' : value || undefined;
      void this.set({ [key]: chosen, ...(reshapes && { columns: undefined }) });
    });
  }

  private renderRoles(preview: TablePreview) {
    const { kind, layout, roles, header, width, isGrouped } = preview.plan;
    const columns = Array.from({ length: Math.min(width, 200) }, (_, at): [string, string] => [
      String(at),
      header?.[at] || `Column ${at + 1}`,
    ]);
    const isChosen = (role: Role) => (layout === 'wide' ? role === 'user' : layout === 'rows' || role !== 'item');
    const names = layout === 'lists' || isGrouped ? [] : rolesOf(kind).filter(isChosen);
    return names.map((role) =>
      menu(
        role === 'clock' ? 'Time of day' : capitalize(role),
        [['', 'None'], ...columns],
        String(roles[role] ?? ''),
        (value) => this.setRole(preview, role, value),
      ),
    );
  }

  private renderTable({ plan: { kind, layout, roles, header, width, wideItems }, rows }: TablePreview) {
    const roleAt = (column: number) =>
      Object.entries(roles).find(([, at]) => at === column)?.[0] ??
      (kind === 'nodes'
        ? 'attribute'
        : (layout === 'lists' || wideItems?.[column]) && (kind === 'network' ? 'target' : 'item'));
    const columns = Array.from({ length: width }, (_, at) => at).filter(
      (at) => at < SHOWN_COLUMNS || Object.values(roles).includes(at),
    );
    return html`<div class="scroller" tabindex="0" role="group" aria-label="First rows of ${this.file.name}">
      <table class="preview">
        <thead>
          <tr>
            ${columns.map((at) => html`<th scope="col"><span class=${roleAt(at) ? 'tag' : 'tag unused'}>${roleAt(at) ?? 'no role'}</span>${header?.[at] || `Column ${at + 1}`}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(
            (cells) =>
              html`<tr>
                ${columns.map((at) => html`<td class=${roleAt(at) ? '' : 'muted'}>${cells[at]?.slice(0, 200)}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>`;
  }

  private renderRatingOptions() {
    const setMissing = (text: string) =>
      this.set({ missing: text === '' ? undefined : /^none$/i.test(text) ? 'none' : Number(text.replace(',', '.')) });
    return html`
      ${this.option('Values are', 'implicit', { false: 'Ratings', true: 'Counts, or "did this"' })}
      ${textBox('"Not rated" mark', String(this.draft.missing ?? ''), 'A number, or none', setMissing)}
      ${this.option('Layout', 'layout', RATING_LAYOUTS, true)} ${this.renderDates()}
    `;
  }

  private renderDates() {
    return this.option('Dates', 'dates', { 'day-first': 'Day first', 'month-first': 'Month first' });
  }

  private renderLinkOptions(isTable: boolean) {
    const lists = this.shown?.plan?.listColumns?.map((name) => [name, name]) ?? [];
    return html`
      ${this.option('Links are', 'directed', { true: 'Directed', false: 'Undirected' })}
      ${this.option('Repeats with no weight', 'repeats', { once: 'Count once', add: 'Add up as weight' })}
      ${isTable ? this.option('The two columns hold', 'twoMode', { false: 'The same nodes', true: 'Two kinds of node' }) : textBox('Weight field', String(this.draft.columns?.weight ?? ''), 'A name, or none', (weight) => this.set({ columns: weight ? { weight } : undefined }))}
      ${isTable ? this.option('Layout', 'layout', LINK_LAYOUTS, true) : nothing}
      ${this.option('Of two kinds, keep', 'project', { source: 'The sources alone', target: 'The targets alone' })}
      ${lists.length > 0 ? this.option('Link the names in', 'linksFrom', Object.fromEntries(lists), true) : nothing}
    `;
  }

  private renderTableOptions() {
    const { origin, plan } = this.shown ?? {};
    if (origin === 'JSON' || origin === 'Parquet') return nothing;
    const firstRow = this.option('First row', 'header', { true: 'Column names', false: 'Data' });
    if (plan?.delimiter === CELLS) return firstRow;
    const separators = Object.fromEntries(Object.keys(DELIMITERS).map((name) => [name, capitalize(name)]));
    return html`
      ${this.kind ? nothing : this.option('Decimal mark', 'decimal', { point: 'Point: 3.5', comma: 'Comma: 3,5' })}
      ${this.option('Separator', 'delimiter', separators, true)} ${firstRow}
    `;
  }

  override render() {
    const { shown, draft, problem } = this;
    const kinds = Object.entries(KIND_LABELS).map(([kind, label]): [string, string] => [
      kind,
      kind === 'ratings' ? 'Ratings or orders' : capitalize(label),
    ]);
    const isTable = (shown?.format ?? 'table') === 'table';
    const kind = this.kind ?? shown?.plan?.kind ?? (isTable ? 'ratings' : 'network');
    // What was chosen for one table does not hold for another.
    const choose = (changes: ReadOptions) => {
      if ('member' in changes) this.draft = {};
      void this.set(changes);
    };
    const mayJoin = !this.kind && kind !== 'posts';
    return html`<div class="stack">
      ${shown?.members && memberChooser(shown.members, draft, mayJoin && (this.preview?.members ?? shown.members), choose)}
      ${
        shown?.format === 'table'
          ? html`${this.renderTable(shown)}
              <div class="fields">
                ${this.kind ? nothing : menu('The file holds', kinds, kind, (as) => this.set({ as: as as Kind, columns: undefined, layout: undefined }))}
                ${this.renderRoles(shown)}
              </div>`
          : shown && html`<p>It is a graph file in ${shown.format} format.</p>`
      }
      <div class="fields">
        ${kind === 'ratings' ? this.renderRatingOptions() : kind === 'network' ? this.renderLinkOptions(isTable) : nothing}
        ${kind === 'posts' || (kind === 'network' && isTable) ? this.renderDates() : nothing}
        ${isTable ? this.renderTableOptions() : nothing}
        ${shown?.origin === 'Excel' || shown?.origin === 'Parquet' ? nothing : textBox('Encoding', draft.encoding ?? '', shown?.encoding ?? 'Automatic', (encoding) => this.set({ encoding: encoding || undefined }))}
      </div>
      ${shown?.notes.filter(({ option }) => option === 'encoding').map(({ text }) => html`<small>${text}</small>`)}
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      <div><button class="button primary" @click=${() => this.emit('apply', this.draft)}>Read it this way</button></div>
    </div>`;
  }
}
