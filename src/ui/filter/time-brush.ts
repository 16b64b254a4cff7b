import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { WorkspaceElement } from '../parts/workspace-element.ts';
import { facetsFor, NO_LISTINGS } from './queries.ts';
import { histogram, unitMenu, zoneMenu } from './range-controls.ts';
import { selectionOf } from './selecting.ts';
import '../styles/filter.css';

/** The first column of times as a wide brush, for the foot of a view. Without such a column it shows nothing. */
@customElement('f-time-brush')
export class TimeBrush extends WorkspaceElement {
  private readonly facets = new Task(this, {
    args: () => [this.run.number, selectionOf(this.run)] as const,
    task: ([number, selection]) => facetsFor(number, selection, NO_LISTINGS),
  });

  override render() {
    const { workspace, run } = this;
    const facet = this.facets.value?.facets.find(({ type }) => type === 'time');
    if (!facet) return nothing;
    return html`<div class="time-brush" role="group" aria-label="Timeline">
      ${histogram(workspace, facet)} ${unitMenu(workspace, facet)} ${zoneMenu(workspace, run)}
    </div>`;
  }
}
