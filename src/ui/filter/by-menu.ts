import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Facet, Facets } from '../../filter/facets.ts';
import { menu } from '../parts/form.ts';
import { answer } from '../parts/lists.ts';
import { WorkspaceElement } from '../parts/workspace-element.ts';
import type { Run } from '../run.ts';
import type { Workspace } from '../workspace.ts';
import { facetsFor, NO_LISTINGS } from './queries.ts';
import { unitMenu, zoneMenu } from './range-controls.ts';
import { select, selectionOf } from './selecting.ts';
import '../styles/filter.css';

const FEW_GROUPS = 60;

/** A column of the file with a few values and no blanks says most. Failing that, a time does. */
function likeliest(facets: Facet[]): Facet | undefined {
  const isFew = ({ type, bars, more }: Facet) =>
    type === 'category' && bars.length > 1 && more < FEW_GROUPS && bars.every(({ value }) => value);
  return (
    facets.find((facet) => isFew(facet) && !facet.isResult && !facet.role) ??
    facets.find(({ type }) => type === 'time') ??
    facets.find(isFew) ??
    facets[0]
  );
}

const comparable = ({ facets }: Facets) => facets.filter(({ type }) => type !== 'text');

/** Chooses the column to compare by, and starts with a likely one. */
@customElement('f-by-menu')
export class ByMenu extends WorkspaceElement {
  private readonly facets = new Task(this, {
    args: () => [this.run.number, selectionOf(this.run)] as const,
    task: async ([number, selection]) => comparable(await facetsFor(number, selection, NO_LISTINGS)),
    onComplete: (facets) => {
      const by = selectionOf(this.run).by === undefined && this.checkVisibility() && likeliest(facets)?.name;
      if (by) select(this.workspace, { by }, true);
    },
  });

  private renderMenus(facets: Facet[]) {
    const { workspace, run } = this;
    const { by = '' } = selectionOf(run);
    const chosen = facets.find(({ name }) => name === by);
    const names = [...new Set([by, ...facets.map(({ name }) => name)])].toSorted((a, b) => a.localeCompare(b));
    return html`<div class="fields">
      ${menu(
        'Column to compare by',
        names.map((name) => [name, name]),
        by,
        (name) => select(workspace, { by: name || undefined }),
      )}
      ${chosen?.type === 'time' ? [unitMenu(workspace, chosen), zoneMenu(workspace, run)] : nothing}
    </div>`;
  }

  override render() {
    return answer(this.facets, (facets) => this.renderMenus(facets), 'Loading the columns…');
  }
}

export function byMenu(workspace: Workspace, run: Run) {
  return html`<f-by-menu .workspace=${workspace} .run=${run}></f-by-menu>`;
}
