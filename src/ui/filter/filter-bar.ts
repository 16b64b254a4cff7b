import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Count } from '../../filter/crossfilter.ts';
import { describeCondition, describeCount } from '../../filter/describe.ts';
import { icon } from '../parts/icons.ts';
import { WorkspaceElement } from '../parts/workspace-element.ts';
import { describeError } from '../run.ts';
import { countsFor } from './queries.ts';
import { select, selectionOf } from './selecting.ts';
import '../styles/filter.css';

function chip(text: string, timeZone: string | undefined, remove: () => void) {
  const label = describeCondition(text, timeZone);
  return html`<button class="condition" aria-label="Remove the filter: ${label}" title=${label} @click=${remove}>
    <span>${label}</span>${icon('close')}
  </button>`;
}

/** The first table's count, and those of at most one other. */
const countsLine = (counts: Count[]) => counts.slice(0, 2).map(describeCount).join(' · ');

/** The conditions in force, what they leave, and whether the results were computed again for them. */
@customElement('f-filter-bar')
export class FilterBar extends WorkspaceElement {
  private readonly selected = new Task(this, {
    args: () => [this.run.number, selectionOf(this.run)] as const,
    task: ([number, selection]) => countsFor(number, selection),
  });

  private computeFor(conditions: string[], timeZone?: string): void {
    void this.workspace.change(this.run, { filter: conditions.length > 0 ? { conditions, timeZone } : undefined });
  }

  private renderComputed() {
    const { workspace, run } = this;
    const { conditions = [], timeZone } = run.recipe!.filter ?? {};
    if (conditions.length === 0) return nothing;
    const without = (text: string) =>
      this.computeFor(
        conditions.filter((other) => other !== text),
        timeZone,
      );
    const onlySelect = () => {
      select(workspace, { conditions: [...conditions, ...(selectionOf(run).conditions ?? [])] });
      this.computeFor([]);
    };
    return html`<div class="conditions computed" role="group" aria-label="Filter that was computed for">
      ${conditions.map((text) => chip(text, timeZone, () => without(text)))}
      <p class="grow"><b>${countsLine(run.narrowed!)}.</b> The results were computed again from these alone.</p>
      <div class="row"><button class="link" @click=${onlySelect}>Only select</button></div>
    </div>`;
  }

  private renderSelected() {
    const { workspace, run } = this;
    const { conditions = [], timeZone } = selectionOf(run);
    if (conditions.length === 0) return nothing;
    const { value, error } = this.selected;
    const without = (text: string) => select(workspace, { conditions: conditions.filter((other) => other !== text) });
    const computable = value?.counts[0]!.count ? value.onFiles : [];
    const compute = () => this.computeFor([...(run.recipe!.filter?.conditions ?? []), ...computable], timeZone);
    return html`<div class="conditions" role="group" aria-label="Filter">
      ${conditions.map((text) => chip(text, timeZone, () => without(text)))}
      <p class="grow" aria-live="polite">
        ${error ? describeError(error) : value && html`<b>${countsLine(value.counts)}.</b> This only selects.`}
      </p>
      <div class="row">
        <button
          class="link"
          title="Do the analysis again as if the file had only the rows that pass the conditions on its own columns"
          ?hidden=${computable.length === 0}
          @click=${compute}
        >
          Compute again for these
        </button>
        <button class="link" @click=${() => select(workspace, { conditions: [] })}>Clear filter</button>
      </div>
    </div>`;
  }

  override render() {
    return [this.renderComputed(), this.renderSelected()];
  }
}
