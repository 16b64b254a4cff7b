import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { plural } from '../../core/text.ts';
import type { Facet, Facets, Listing } from '../../filter/facets.ts';
import { answer } from '../parts/lists.ts';
import { WorkspaceElement } from '../parts/workspace-element.ts';
import { facetsFor, NO_LISTINGS } from './queries.ts';
import { histogram, rangeBoxes, unitMenu, zoneMenu } from './range-controls.ts';
import { COMPARE_BY, select, selectionOf, setCondition } from './selecting.ts';
import { searchBox, valueList } from './value-controls.ts';
import '../styles/filter.css';

/** Past so many rows, the columns take seconds and much memory to load, and wait to be asked for. */
const LOADED_AT_ONCE = 3e6;

/** In the order in which they are listed. The files' own columns are headed by what they describe. */
const HEADINGS = {
  results: 'From the results',
  files: undefined,
  ids: 'Names and ids',
  minor: 'More from the results',
};
const ID_ROLES = ['user', 'item', 'order', 'title', 'id', 'source', 'target', 'node'];

function sectionOf({ isResult, isMinor, type, role = '' }: Facet): keyof typeof HEADINGS {
  if (isResult) return isMinor || type === 'number' ? 'minor' : 'results';
  return ID_ROLES.includes(role) ? 'ids' : 'files';
}

/** Each column of the results and the files, as a small chart that filters. */
@customElement('f-columns')
export class Columns extends WorkspaceElement {
  @state() private listings = NO_LISTINGS;
  @state() private isAskedFor = false;

  private readonly facets = new Task(this, {
    args: () => [this.run.number, selectionOf(this.run), this.listings, this.waits] as const,
    task: ([number, selection, listings, waits]) => (waits ? undefined : facetsFor(number, selection, listings)),
  });

  private get waits(): boolean {
    const { run } = this;
    return run.inspection!.rows.read > LOADED_AT_ONCE && !this.isAskedFor && !run.project.choices.selection;
  }

  private renderControls(facet: Facet, isFirstTime: boolean) {
    const { workspace, run, listings } = this;
    const { name, type } = facet;
    const list = (listing: Listing) => (this.listings = new Map(listings).set(name, listing));
    if (type === 'text') return searchBox(workspace, name, selectionOf(run).conditions);
    if (type === 'category') return valueList(workspace, facet, listings.get(name) ?? {}, list);
    const menus = isFirstTime && html`<div class="pair">${unitMenu(workspace, facet)}${zoneMenu(workspace, run)}</div>`;
    return [histogram(workspace, facet), rangeBoxes(workspace, facet), menus || nothing];
  }

  private renderFacet(facet: Facet, isFirstTime: boolean) {
    const { workspace, run } = this;
    const { name, type, conditions } = facet;
    function compare(): void {
      select(workspace, { by: name });
      workspace.turnTo(COMPARE_BY);
    }
    const clear = () => setCondition(workspace, { column: name, operator: '=', values: [] });
    return html`<section class="facet" role="group" aria-label=${name}>
      <header>
        <h4 class="grow" title=${name}>${name}</h4>
        <button class="link" aria-label="Clear ${name}" ?hidden=${conditions.length === 0} @click=${clear}>
          Clear
        </button>
        <button
          class="link compare"
          aria-label="Compare by ${name}"
          aria-current=${selectionOf(run).by === name}
          ?hidden=${type === 'text'}
          @click=${compare}
        >
          Compare
        </button>
      </header>
      ${this.renderControls(facet, isFirstTime)}
    </section>`;
  }

  private renderFacets({ facets, counts }: Facets) {
    const firstTime = facets.find(({ type }) => type === 'time');
    const headingOf = (facet: Facet) =>
      HEADINGS[sectionOf(facet)] ?? (counts.length > 1 ? `Of each ${facet.noun}` : 'From the file');
    const rank = (facet: Facet) => Object.keys(HEADINGS).indexOf(sectionOf(facet));
    const ordered = facets.toSorted((a, b) => rank(a) - rank(b) || +(b === firstTime) - +(a === firstTime));
    return html`${[...Map.groupBy(ordered, headingOf)].map(
      ([heading, own]) =>
        html`<h3>${heading}</h3>
          ${repeat(
            own,
            ({ name }) => name,
            (facet) => this.renderFacet(facet, facet === firstTime),
          )}`,
    )}`;
  }

  override render() {
    if (!this.waits) return answer(this.facets, (facets) => this.renderFacets(facets!), 'Loading the columns…');
    return html`<div class="stack">
      <p class="muted">
        The file has ${plural(this.run.inspection!.rows.read, 'row')}, so its columns take a while to load.
      </p>
      <button class="button" @click=${() => (this.isAskedFor = true)}>Load the columns</button>
    </div>`;
  }
}
