import { Task, TaskStatus } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { html as staticHtml, literal, type StaticValue } from 'lit/static-html.js';
import { plural } from '../../core/text.ts';
import type { Evaluation } from '../../recommend/evaluation/evaluate.ts';
import type { Request } from '../../session/request.ts';
import { byMenu } from '../filter/by-menu.ts';
import { COMPARE_BY } from '../filter/selecting.ts';
import { frame, waitingRoom } from '../frame/frame.ts';
import type { View } from '../frame/view.ts';
import { WorkspaceElement } from '../parts/workspace-element.ts';
import type { Workspace } from '../workspace.ts';
import { accuracyView } from './accuracy-view.ts';
import { loadData } from './data-view.ts';
import { exportView } from './export-view.ts';
import { loadGroups } from './groups-view.ts';
import { loadedPanel, type Loader } from './loaded-panel.ts';
import { type Run, wordsOf } from './run.ts';
import { loadSales } from './sales-view.ts';
import { loadSegments } from './segments-view.ts';
import { curveView, improvementView, progressView } from './training-view.ts';
import { retest } from './verdict-view.ts';
import '../filter/time-brush.ts';
import '../styles/recommend.css';
import './communities-panel.ts';
import './compare-panel.ts';
import './item-panel.ts';
import './new-item-panel.ts';
import './pairs-panel.ts';
import './settings-form.ts';
import './user-panel.ts';
import './visitor-panel.ts';

export { progressView };

/** The views answer a change of filter first, and a brush is not tested at each step. */
const RETEST_DELAY_MS = 400;

export function runningView(workspace: Workspace, run: Run) {
  const verdict = run.evaluation && html`<p class="verdict" role="status">${run.evaluation.verdict.sentence}</p>`;
  return waitingRoom(
    run,
    html`<section class="card stack">${verdict} ${progressView(workspace, run)}</section>
      ${curveView(run)}`,
  );
}

/** The workspace in its frame. Its verdict follows the lists' kind and filters. */
@customElement('f-ratings')
export class RatingsView extends WorkspaceElement<Run> {
  private readonly tested = new Task(this, {
    args: () => [this.run, this.run.project.choices.lists, this.run.project.choices.selection] as const,
    task: async ([run, lists, selection], { signal }) => {
      await new Promise((resolve) => setTimeout(resolve, RETEST_DELAY_MS));
      signal.throwIfAborted();
      return { run, ...(await retest(run, { lists, selection })) };
    },
  });

  private readonly retrain = ({ detail }: CustomEvent<Partial<Request>>) => this.workspace.change(this.run, detail);

  private resultViews(): (View | false)[] {
    const { workspace, run } = this;
    const { choices } = run.project;
    const { implicit, purchases = false, anonymous, period } = run.inspection!;
    const panel = (tag: StaticValue) => () =>
      staticHtml`<${tag} .workspace=${workspace} .run=${run} .choices=${choices}></${tag}>`;
    const load = (loader: Loader) => loadedPanel(workspace, run, loader);
    const brush = period ? html`<f-time-brush .workspace=${workspace} .run=${run}></f-time-brush>` : nothing;
    const pairs: View | false = purchases && { label: 'Pairs', icon: 'table', content: panel(literal`f-pairs-panel`) };
    return [
      anonymous ? pairs : { label: 'Recommendations', icon: 'list', content: panel(literal`f-user-panel`) },
      {
        label: purchases ? 'Bought together' : 'Similar items',
        icon: purchases ? 'basket' : 'map',
        content: panel(literal`f-item-panel`),
      },
      !anonymous && pairs,
      purchases && { label: 'Sales', icon: 'trend', content: () => [load(loadSales), brush] },
      run.offers!.tables.includes('segments') && {
        label: 'Customers',
        icon: 'people',
        content: () => load(loadSegments),
      },
      { label: COMPARE_BY, icon: 'compare', content: () => [byMenu(workspace, run), load(loadGroups)] },
      {
        label: 'Data',
        icon: 'bars',
        group: purchases ? 'Method' : undefined,
        content: () => [load(loadData), purchases ? nothing : brush],
      },
      {
        label: implicit ? 'Pick a few yourself' : 'Rate a few yourself',
        icon: 'star',
        group: 'Tools',
        content: panel(literal`f-visitor-panel`),
      },
      { label: `New ${wordsOf(run).item}`, icon: 'plus', group: 'Tools', content: panel(literal`f-new-item-panel`) },
      { label: 'Export', icon: 'download', group: 'Tools', content: () => exportView(workspace, run) },
    ];
  }

  private methodViews(evaluation: Evaluation): (View | false)[] {
    const { workspace, run } = this;
    const compare = () =>
      html`<f-compare-panel
        .workspace=${workspace}
        .run=${run}
        .choices=${run.project.choices}
        .busy=${!!workspace.running}
      ></f-compare-panel>`;
    const hasCommunities = !run.inspection!.purchases || evaluation.model === 'cbmf';
    const communities = () => html`<f-communities-panel .run=${run} @apply=${this.retrain}></f-communities-panel>`;
    return [
      { label: 'Accuracy', icon: 'target', group: 'Method', content: () => accuracyView(run, evaluation) },
      { label: 'Compare models', icon: 'flask', group: 'Method', content: compare },
      hasCommunities && { label: 'Communities', icon: 'groups', group: 'Method', content: communities },
    ];
  }

  override render() {
    const { workspace, run } = this;
    const { user, item } = wordsOf(run);
    const { value, status } = this.tested;
    const { evaluation = run.evaluation!, sentence = evaluation.verdict.sentence } = value?.run === run ? value : {};
    const { lists, selection } = run.project.choices;
    const isStale = status === TaskStatus.PENDING && !!(lists ?? selection?.conditions?.length);
    return frame(workspace, run, {
      verdict: html`<span class=${isStale ? 'muted' : ''} aria-busy=${isStale}>${sentence}</span>`,
      facts: run.sides.map(
        ({ file, subject, matched }) =>
          `${plural(matched!, subject === 'items' ? item : user)} described by ${file.name}`,
      ),
      notes: evaluation.warnings.map((text) => ({ text })),
      banner: run.offers!.canImprove ? improvementView(workspace) : undefined,
      addSide: `Add ${item} or ${user} details`,
      settings: () => html`<f-settings-form .run=${run} @apply=${this.retrain}></f-settings-form>`,
      views: [...this.methodViews(evaluation), ...this.resultViews()].filter((view) => view !== false),
    });
  }
}

export const resultView = (workspace: Workspace, run: Run) =>
  html`<f-ratings .workspace=${workspace} .run=${run}></f-ratings>`;
