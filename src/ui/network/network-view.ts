import { Task, TaskStatus } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { formatCount } from '../../core/text.ts';
import { byMenu } from '../filter/by-menu.ts';
import { COMPARE_BY, select } from '../filter/selecting.ts';
import { frame } from '../frame/frame.ts';
import type { Remark, View } from '../frame/view.ts';
import { WorkspaceElement } from '../parts/workspace-element.ts';
import { save } from '../run.ts';
import { results, session } from '../session.ts';
import { groupComparisonView } from './comparison-view.ts';
import { exportView } from './export-view.ts';
import { groupsView } from './groups-view.ts';
import { measuresView } from './measures-view.ts';
import { query } from './query.ts';
import { Explore, PICTURE } from './state.ts';
import { statisticsView } from './statistics-view.ts';
import { networkVerdict } from './verdict.ts';
import '../parts/analysis-form.ts';
import '../styles/network.css';
import './node-table.ts';
import './stage/stage.ts';

/** A finished network, in the frame. */
@customElement('f-network')
export class NetworkView extends WorkspaceElement {
  private readonly explore = new Explore(this);

  /** Of what the filter leaves. */
  private readonly overview = new Task(this, {
    args: () => [this.explore.shown] as const,
    task: ([shown]) => results.network.overview(shown),
  });

  /** The first picture does not wait for slow exact scores. A run that begins meanwhile stops them. */
  private readonly refining = new Task(this, {
    args: () => [this.run, !!this.workspace.running] as const,
    task: async ([run, isBusy]) => {
      if (isBusy || !run.network!.canRefine) return;
      run.network = await results.network.refine();
      save(run);
      select(this.workspace);
    },
  });

  override willUpdate(): void {
    this.explore.refresh();
  }

  private get notes(): Remark[] {
    const { network, inspection } = this.run;
    const { findings, rankings, directed, lead } = network!;
    const { text, unsure } = inspection!.notes.find(({ option }) => option === 'directed')!;
    // The lead explains a missing eigenvector, and HITS is not missed where links have no direction.
    const missed = rankings.filter(
      ({ id, top }) => top.length === 0 && !['eigenvector', 'hub'].includes(id) && (directed || id !== 'authority'),
    );
    const estimated = rankings.filter(({ isEstimate }) => isEstimate);
    return [
      { text: `${text} ${unsure ? 'Switch if each link points from its first node to its second.' : ''}`, unsure },
      ...[...findings, ...(lead ? [lead.why] : [])].map((finding) => ({ text: finding })),
      ...missed.map(({ label, note }) => ({ text: `${label} has no answer. ${note}` })),
      ...estimated.map(({ label, note }) => ({ text: `${label}: ${note}` })),
    ];
  }

  private get views(): View[] {
    const { explore, workspace, run } = this;
    const { shown, selected, pathStart } = explore;
    const network = this.overview.value ?? run.network!;
    const stage = () =>
      html`<f-network-stage .explore=${explore} .shown=${shown} .selected=${selected} .pathStart=${pathStart}>
      </f-network-stage>`;
    const nodes = () => html`<f-node-table .explore=${explore} .shown=${shown} .selected=${selected}></f-node-table>`;
    const statistics = () =>
      query(
        shown,
        () => results.network.statistics(shown),
        (found) => statisticsView(run, found),
      );
    const compared = () =>
      query(
        shown,
        () => results.network.compare(shown),
        (found) => groupComparisonView(run, found, shown.view),
      );
    const comparison = () =>
      html`${byMenu(workspace, run)} ${shown.selection?.by === undefined ? nothing : compared()}`;
    return [
      { label: PICTURE, icon: 'network', fills: true, content: stage },
      { label: 'Nodes', icon: 'table', content: nodes },
      { label: 'Communities', icon: 'groups', content: () => groupsView(run, network, explore) },
      { label: 'Statistics', icon: 'bars', content: statistics },
      { label: COMPARE_BY, icon: 'compare', content: comparison },
      { label: 'Export', icon: 'download', group: 'Tools', content: () => exportView(explore) },
      { label: 'Measures', icon: 'flask', group: 'Method', content: () => measuresView(run) },
    ];
  }

  override render() {
    const { workspace, run, explore } = this;
    const loops = run.inspection?.rejections.find(({ reason }) => reason.endsWith('itself'))?.count;
    const back = html`<button class="button" @click=${() => workspace.backToPosts()}>Back to the posts</button>`;
    return frame(workspace, run, {
      verdict: networkVerdict(this.overview.value ?? run.network!),
      facts: [
        ...(loops ? [`${formatCount(loops)} from a node to itself left out`] : []),
        ...(run.network!.canRefine && this.refining.status === TaskStatus.PENDING
          ? ['making the estimates exact…']
          : []),
      ],
      notes: this.notes,
      views: this.views,
      actions: run.parent && back,
      addSide: 'Add node table',
      startsWithoutColumns: true,
      settings: () =>
        html`<f-analysis-form
          .run=${run}
          .used=${run.network!}
          .describe=${() => session.jobs.network.describeSettings()}
          @apply=${({ detail }: CustomEvent) => explore.change(detail)}
        ></f-analysis-form>`,
    });
  }
}
