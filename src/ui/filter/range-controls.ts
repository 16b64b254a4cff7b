import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { capitalize } from '../../core/text.ts';
import { rangeOf } from '../../filter/bins.ts';
import { chosenValues, TO } from '../../filter/condition.ts';
import { hasDates } from '../../filter/describe.ts';
import type { Facet } from '../../filter/facets.ts';
import type { TimeUnit } from '../../filter/selection.ts';
import { menu } from '../parts/form.ts';
import type { Run } from '../run.ts';
import type { Workspace } from '../workspace.ts';
import { select, selectionOf, setCondition } from './selecting.ts';
import './histogram.ts';

const OWN_ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;
const ZONES = ['UTC', OWN_ZONE, ...Intl.supportedValuesOf('timeZone')];

function setRange(workspace: Workspace, { name }: Facet, range?: string): void {
  setCondition(workspace, { column: name, operator: '=', values: range ? [range] : [] });
}

export function histogram(workspace: Workspace, facet: Facet) {
  const brush = ({ detail }: CustomEvent<string | undefined>) => setRange(workspace, facet, detail);
  return facet.bars.length > 0 ? html`<f-histogram .facet=${facet} @brush=${brush}></f-histogram>` : nothing;
}

/** Boxes for the exact ends of a range. A date box shows a day, whatever the brush's precision. */
export function rangeBoxes(workspace: Workspace, facet: Facet) {
  const { name, type, conditions } = facet;
  const [first = '', last = first] = chosenValues(conditions, name)[0]?.split(TO) ?? [];
  const ends: [string, string] = [first, last];
  function box(label: string, end: 0 | 1) {
    function onChange({ target }: Event): void {
      const { value, validity } = target as HTMLInputElement;
      if (validity.valid) setRange(workspace, facet, rangeOf(end === 0 ? [value, last] : [first, value]));
    }
    return type === 'time'
      ? html`<input
          type="date"
          max="9999-12-31"
          min="1000-01-01"
          aria-label="${name} ${label}"
          .value=${/^\d{4}-\d\d-\d\d/.exec(ends[end])?.[0] ?? ''}
          @change=${onChange}
        />`
      : html`<input
          type="number"
          step="any"
          aria-label="${name} ${label}"
          placeholder=${capitalize(label)}
          .value=${ends[end]}
          @change=${onChange}
        />`;
  }
  return html`<div class="pair">${box('from', 0)}${box('to', 1)}</div>`;
}

export function unitMenu(workspace: Workspace, { units, unit }: Facet) {
  const choices = units!.map((own): [string, string] => [own, capitalize(own)]);
  return menu('Count by', choices, unit!, (chosen) => select(workspace, { unit: chosen as TimeUnit }));
}

/** Dates that the results were computed for hold the zone, since one filter has only one. */
export function zoneMenu(workspace: Workspace, run: Run) {
  const { filter } = run.recipe!;
  const { timeZone = 'UTC' } = selectionOf(run);
  const onChange = ({ target }: Event) => select(workspace, { timeZone: (target as HTMLSelectElement).value });
  return html`<label class="field">
    <span>Time zone</span>
    <select ?disabled=${filter?.conditions?.some(hasDates)} @change=${onChange}>
      ${[...new Set([...ZONES, timeZone])].map(
        (zone) =>
          html`<option value=${zone} .selected=${live(zone === timeZone)}>${zone.replaceAll('_', ' ')}</option>`,
      )}
    </select>
  </label>`;
}
