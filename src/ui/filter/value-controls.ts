import { html, nothing } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { styleMap } from 'lit/directives/style-map.js';
import { largest } from '../../core/columns.ts';
import { formatCount } from '../../core/text.ts';
import { parseCondition } from '../../filter/condition.ts';
import { valueLabel } from '../../filter/describe.ts';
import type { Bar, Facet, Listing } from '../../filter/facets.ts';
import type { Workspace } from '../workspace.ts';
import { setCondition, toggle } from './selecting.ts';

const MORE_VALUES = 30;

/** A category's commonest values, each over a bar of its count. */
export function valueList(workspace: Workspace, facet: Facet, listing: Listing, list: (listing: Listing) => void) {
  const { name, bars, more } = facet;
  const most = largest(bars.map(({ count }) => count)) || 1;
  const row = ({ value, count, isChosen }: Bar) =>
    html`<button
      aria-pressed=${isChosen}
      title=${value}
      style=${styleMap({ '--share': `${(100 * count) / most}%` })}
      @click=${() => toggle(workspace, name, value)}
    >
      <span>${valueLabel(value)}</span> <small>${formatCount(count)}</small>
    </button>`;
  const onSearch = ({ target }: Event) => list({ ...listing, search: (target as HTMLInputElement).value });
  return html`${
      listing.length
        ? html`<input type="text" aria-label="Find a value of ${name}" placeholder="Find a value" @input=${onSearch} />`
        : nothing
    }
    <div class="values ${bars.some(({ isChosen }) => isChosen) ? 'some' : ''}">
      ${repeat(bars, ({ value }) => value, row)}
    </div>
    ${bars.length === 0 ? html`<small>No values.</small>` : nothing}
    <div class="row">
      ${
        more > 0
          ? html`<button class="link" @click=${() => list({ ...listing, length: bars.length + MORE_VALUES })}>
              ${formatCount(more)} more…
            </button>`
          : nothing
      }
      ${listing.length ? html`<button class="link" @click=${() => list({})}>Fewer</button>` : nothing}
    </div>`;
}

/** It filters as the user types. All of that typing is undone at once. */
export function searchBox(workspace: Workspace, name: string, conditions: string[] = []) {
  const own = conditions.map(parseCondition).find(({ column, operator }) => column === name && operator === '~');
  const searched = own?.values[0] ?? '';
  function onInput({ target }: Event): void {
    const words = (target as HTMLInputElement).value.trim();
    setCondition(workspace, { column: name, operator: '~', values: words ? [words] : [] }, !!searched && !!words);
  }
  // A space that has just been typed is not yet in the condition, and must stay in the box.
  function show(box?: Element): void {
    if (box instanceof HTMLInputElement && box.value.trim() !== searched) box.value = searched;
  }
  return html`<input type="text" aria-label="Search ${name}" placeholder="Contains…" ${ref(show)} @input=${onInput} />`;
}
