import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { formatCount, plural } from '../../core/text.ts';
import type { NetworkResults } from '../../jobs/network/results.ts';
import type { Filter } from '../../network/picture/selection.ts';
import { menu } from '../parts/form.ts';
import { swatch } from '../parts/lists.ts';
import { results } from '../session.ts';
import { nameOf, scoreOf } from './names.ts';
import type { Explore } from './state.ts';
import '../parts/search.ts';

export function toolbar(state: Explore) {
  const { network, view, ranking } = state;
  const find = async (query: string) =>
    (await results.network.search(query, view)).map((row) => ({
      value: row.node,
      label: nameOf(row),
      detail: `${ranking.label} ${scoreOf(row, ranking.id)}`,
    }));
  const sizes = network.rankings
    .filter(({ top }) => top.length > 0)
    .map(({ id, label }): [string, string] => [id, label]);
  const colors: [string, string][] = [
    ['', 'Community'],
    ...network.colorChoices.map((name): [string, string] => [name, name]),
  ];
  const setLeast = ({ target }: Event) =>
    state.filter({ neighbours: Math.max(0, (target as HTMLInputElement).valueAsNumber) || undefined });
  return html`<div class="toolbar">
    <f-search
      label="Find a node"
      .find=${find}
      @pick=${({ detail }: CustomEvent<number>) => state.reveal(detail)}
    ></f-search>
    ${menu('Size by', sizes, ranking.id, (size) => state.show({ size }))}
    ${menu('Colour by', colors, view.color ?? '', (name) => state.colorBy(name || undefined))}
    <label class="field">
      <span>Neighbours, at least</span>
      <input
        type="number"
        min="0"
        step="1"
        placeholder="0"
        .value=${live(String(view.filter?.neighbours ?? ''))}
        @input=${setLeast}
      />
    </label>
    <label class="check"
      ><input type="checkbox" .checked=${state.labels} @change=${() => state.toggleLabels()} /> Labels</label
    >
  </div>`;
}

function filterLine(state: Explore, { neighbours, category, around }: Filter, passing: number) {
  if (neighbours === undefined && category === undefined && !around) return nothing;
  return html`<p class="note" role="status">
    ${formatCount(passing)} of ${plural(state.network.nodes, 'node')} shown, here and in the table.
    <button class="link underlined" @click=${() => state.show({ filter: undefined })}>Show all nodes</button>
  </p>`;
}

export function legendView(
  state: Explore,
  { title, entries, others, passing, caption }: ReturnType<NetworkResults['legend']>,
) {
  const { filter = {} } = state.view;
  const toggle = (category: string) => state.filter({ category: filter.category === category ? undefined : category });
  return html`
    <div class="legend chips" ?hidden=${entries.length === 0} role="group" aria-label="Legend">
      <span>${title} (nodes)</span>
      ${entries.map(
        ({ name, size, color }) =>
          html`<button aria-pressed=${filter.category === name} title="Show only these" @click=${() => toggle(name)}>
            ${swatch(color)}<b>${name}</b> (${formatCount(size)})
          </button>`,
      )}
      ${others > 0 ? html`<span>and ${plural(others, 'smaller one')}</span>` : nothing}
    </div>
    ${filterLine(state, filter, passing)}
    ${caption ? html`<p class="note">${caption} Filter to see the rest.</p>` : nothing}
  `;
}
