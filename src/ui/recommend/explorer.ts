import { html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { ListOptions } from '../../recommend/recommender.ts';
import { PageElement } from '../parts/element.ts';
import { accuracyView } from './accuracy-view.ts';
import { dataView } from './data-view.ts';
import { exportView } from './export-view.ts';
import { type Run, wordsOf } from './run.ts';
import '../parts/tabs.ts';
import './communities-panel.ts';
import './compare-panel.ts';
import './item-panel.ts';
import './list-controls.ts';
import './new-item-panel.ts';
import './user-panel.ts';
import './visitor-panel.ts';

const NO_OPTIONS: ListOptions = {};

/** The tabs under the verdict. Every list and export follows the same filters. */
@customElement('f-explorer')
export class Explorer extends PageElement {
  @property({ attribute: false }) run!: Run;
  /** Another job is at work. */
  @property({ attribute: false }) busy = false;

  override render() {
    const { run, busy } = this;
    const { lists: options = NO_OPTIONS } = run.project.choices;
    const change = ({ detail }: CustomEvent<ListOptions>) => {
      run.project.choose({ lists: detail });
      this.requestUpdate();
    };
    const controls = (ordered: boolean) =>
      html`<f-list-controls
        .run=${run}
        .options=${options}
        .ordered=${ordered && run.offers!.hasTwoOrders}
        @apply=${change}
      ></f-list-controls>`;
    const { implicit, purchases } = run.inspection!;
    const tabs = [
      {
        label: 'Recommendations',
        content: html`<f-user-panel .run=${run} .options=${options} .controls=${controls(true)}></f-user-panel>`,
      },
      {
        label: purchases ? 'Bought together' : 'Similar items',
        content: html`<f-item-panel .run=${run} .options=${options} .controls=${controls(false)}></f-item-panel>`,
      },
      {
        label: implicit ? 'Pick a few yourself' : 'Rate a few yourself',
        content: html`<f-visitor-panel .run=${run} .options=${options} .controls=${controls(true)}></f-visitor-panel>`,
      },
      { label: `New ${wordsOf(run).item}`, content: html`<f-new-item-panel .run=${run}></f-new-item-panel>` },
      { label: 'Accuracy', content: accuracyView(run) },
      { label: 'Compare', content: html`<f-compare-panel .run=${run} .busy=${busy}></f-compare-panel>` },
      {
        label: 'Communities',
        content: html`<f-communities-panel
          .run=${run}
          @apply=${({ detail }: CustomEvent) => this.emit('apply', detail)}
        ></f-communities-panel>`,
      },
      { label: 'Data', content: dataView(run) },
      { label: 'Export', content: html`<div class="stack">${controls(true)} ${exportView(run, options)}</div>` },
    ];
    return html`<f-tabs .tabs=${tabs}></f-tabs>`;
  }
}
