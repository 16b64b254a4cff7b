import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { plural } from '../../core/text.ts';
import type { Item } from '../../recommend/catalogue.ts';
import { LEFT_OUT, type LeftOut, LIST_KINDS, type ListKind, USUAL_PERSONAL } from '../../recommend/lists/kinds.ts';
import type { ListOptions } from '../../recommend/recommender.ts';
import { fileButton, menu } from '../parts/form.ts';
import { icon } from '../parts/icons.ts';
import { describeError } from '../run.ts';
import { results } from '../session.ts';
import { ListPanel } from './list-panel.ts';
import { itemFinder, ranksOnly } from './lists.ts';
import { wordsOf } from './run.ts';
import '../parts/search.ts';

const ORDERS: [string, string][] = [
  ['picks', 'Likeliest picks'],
  ['ratings', 'Highest ratings'],
];
const KINDS: Record<ListKind, string> = { new: 'New to them', again: 'Buy again', any: 'Both' };
const TASTES: [string, string][] = [
  ['0', 'Safe'],
  ['0.5', 'Balanced'],
  ['1', 'Personal'],
];
const INCLUDES: Record<LeftOut, string> = {
  returned: 'What the customer returned',
  fees: 'Fees, such as postage',
  stopped: 'Products that have stopped selling',
};
const LENGTHS = [3, 5, 10, 20, 50];
const SIGNS: [string, string][] = [
  ['=', 'is'],
  ['!=', 'is not'],
  ['>', 'is above'],
  ['<', 'is below'],
  ['>=', 'is at least'],
  ['<=', 'is at most'],
];

let instances = 0;

/** The kind, order and length of lists, and which items they may hold. */
@customElement('f-list-controls')
export class ListControls extends ListPanel {
  /** Whose lists they are: those of the file's users, of a visitor, or else of items. */
  @property() whose?: 'users' | 'visitor' | 'prospects';
  @state() private isOpen = false;
  @state() private column?: string;
  @state() private sign = '=';
  @state() private problem?: string;
  /** On the last file of items to leave out. */
  @state() private note?: string;
  private readonly valuesId = `values-${instances++}`;

  private get options(): ListOptions {
    return this.choices.lists ?? {};
  }

  /** A filter that cannot work is told here, and the lists stay as they were. */
  private async change(changes: ListOptions | Promise<ListOptions>): Promise<void> {
    try {
      const options = { ...this.options, ...(await changes) };
      await results.ratings.checkLists(options);
      this.problem = undefined;
      this.workspace.choose({ lists: options });
    } catch (error) {
      this.problem = describeError(error);
    }
  }

  private leaveOut(ids: string[] | Promise<string[]>): Promise<void> {
    return this.change(
      Promise.resolve(ids).then((more) => ({ exclude: [...new Set([...(this.options.exclude ?? []), ...more])] })),
    );
  }

  private async idsIn(file: File): Promise<string[]> {
    const { ids, note } = await results.ratings.idsIn(file);
    this.note = note;
    return ids;
  }

  private renderCondition() {
    const { filters } = this.run.offers!;
    const column = filters.find(({ name }) => name === this.column) ?? filters[0];
    if (!column)
      return html`<p class="muted">To filter by genre, stock or price, add a file that has those for each item.</p>`;
    const sign = column.isNumber || this.sign === '!=' ? this.sign : '=';
    const add = (event: SubmitEvent) => {
      event.preventDefault();
      const condition = `${column.name} ${sign} ${new FormData(event.target as HTMLFormElement).get('value')}`;
      void this.change({ where: [...new Set([...(this.options.where ?? []), condition])] });
    };
    return html`<form class="fields ends" @submit=${add}>
      ${menu(
        `Only ${wordsOf(this.run).item}s whose`,
        filters.map(({ name }) => [name, name]),
        column.name,
        (name) => (this.column = name),
      )}
      ${menu('Condition', column.isNumber ? SIGNS : SIGNS.slice(0, 2), sign, (chosen) => (this.sign = chosen))}
      <label class="field"
        ><span>Value</span
        ><input type="text" name="value" list=${this.valuesId} placeholder=${column.values[0]!} required
      /></label>
      <datalist id=${this.valuesId}>${column.values.map((value) => html`<option value=${value}></option>`)}</datalist>
      <div><button class="button">Add filter</button></div>
    </form>`;
  }

  private renderKinds() {
    const { lists = 'new' } = this.options;
    const labels = this.run.inspection!.purchases ? KINDS : { ...KINDS, again: 'Had before' };
    const button = (kind: ListKind) =>
      html`<button aria-pressed=${kind === lists} @click=${() => this.change({ lists: kind })}>
        ${labels[kind]}
      </button>`;
    return html`<div class="switch" role="group" aria-label="Kind of list">${LIST_KINDS.map(button)}</div>`;
  }

  private renderTaste() {
    const { personal = this.whose === 'visitor' ? USUAL_PERSONAL : 0 } = this.options;
    const tastes = new Map([
      ...TASTES,
      ...(TASTES.some(([own]) => +own === personal) ? [] : [[`${personal}`, `${personal}`] as const]),
    ]);
    return menu('Taste', [...tastes], String(personal), (chosen) => this.change({ personal: Number(chosen) }));
  }

  private renderIncludes() {
    const { include = [] } = this.options;
    const toggle = (rule: LeftOut) =>
      this.change({ include: LEFT_OUT.filter((own) => include.includes(own) !== (own === rule)) });
    const tick = (rule: LeftOut) =>
      html`<label class="check">
        <input type="checkbox" .checked=${live(include.includes(rule))} @change=${() => toggle(rule)} />
        ${INCLUDES[rule]}
      </label>`;
    return html`<fieldset class="ticks">
      <legend>Also list</legend>
      ${LEFT_OUT.map(tick)}
    </fieldset>`;
  }

  override render() {
    const { whose } = this;
    const { hasTwoOrders, hasHistory } = this.run.offers!;
    const isPeoples = whose === 'users' || whose === 'visitor';
    const hasTaste = isPeoples && (ranksOnly(this.run) || (hasTwoOrders && this.options.order !== 'ratings'));
    const { where = [], exclude = [], order = 'picks', top = 10 } = this.options;
    const words = wordsOf(this.run);
    const lengths = [...new Set([...LENGTHS, top])].map((length): [string, string] => [
      `${length}`,
      plural(length, words.item),
    ]);
    const chip = (text: string, without: ListOptions) =>
      html`<button class="button chosen" aria-label="Remove the filter ${text}" @click=${() => this.change(without)}>
        ${text} ${icon('close')}
      </button>`;
    return html`<div class="stack">
      <div class="row ends">
        ${hasHistory && (whose === 'users' || whose === 'prospects') ? this.renderKinds() : nothing}
        ${isPeoples && hasTwoOrders ? menu('List', ORDERS, order, (chosen) => this.change({ order: chosen as 'picks' })) : nothing}
        ${hasTaste && !(hasHistory && whose === 'users' && !this.options.personal) ? this.renderTaste() : nothing}
        ${menu('Length', lengths, String(top), (chosen) => this.change({ top: Number(chosen) }))}
        <button class="button" aria-expanded=${this.isOpen} @click=${() => (this.isOpen = !this.isOpen)}>
          Filter…
        </button>
        ${where.map((condition) => chip(condition, { where: where.filter((other) => other !== condition) }))}
        ${exclude.length > 0 ? chip(`${plural(exclude.length, words.item)} left out`, { exclude: [] }) : nothing}
      </div>
      ${
        this.isOpen
          ? html`<div class="stack inset">
              ${this.run.inspection!.purchases ? this.renderIncludes() : nothing} ${this.renderCondition()}
              <div class="row">
                <f-search
                  class="grow"
                  label="Find ${words.anItem} to leave out"
                  .find=${itemFinder(this.run)}
                  @pick=${({ detail }: CustomEvent<Item>) => this.leaveOut([detail.id])}
                ></f-search>
                ${fileButton(`Leave out the ${words.item}s in a file…`, '', ([file]) => file && this.leaveOut(this.idsIn(file)))}
              </div>
            </div>`
          : nothing
      }
      ${this.note && exclude.length > 0 ? html`<p class="note unsure" role="status">${this.note}</p>` : nothing}
      ${this.problem && html`<p class="problem" role="alert">${this.problem}</p>`}
    </div>`;
  }
}

export function listControls(
  { workspace, run, choices }: Pick<ListPanel, 'workspace' | 'run' | 'choices'>,
  whose?: ListControls['whose'],
) {
  return html`<f-list-controls
    .workspace=${workspace}
    .run=${run}
    .choices=${choices}
    .whose=${whose}
  ></f-list-controls>`;
}
