import { Task } from '@lit/task';
import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { plural } from '../../core/text.ts';
import type { Request } from '../../session/request.ts';
import { PageElement } from '../parts/element.ts';
import { answer } from '../parts/lists.ts';
import type { Run } from '../run.ts';
import { results, session } from '../session.ts';
import { legendView, toolbar } from './controls.ts';
import { exportView } from './export-view.ts';
import { groupsView } from './groups-view.ts';
import { measuresView } from './measures-view.ts';
import type { NetworkPicture } from './picture.ts';
import { leadersView, nodeView } from './side-panel.ts';
import { Explore } from './state.ts';
import '../parts/tabs.ts';
import './node-table.ts';
import './picture.ts';

const LEADERS = 10;
const MORE_NEIGHBOURS = 100;

/** The picture, its side panel and the tabs under it. Emits `apply` with changes to the request. */
@customElement('f-network')
export class NetworkView extends PageElement {
  @property({ attribute: false }) run!: Run;
  @state() private neighbours = LEADERS;
  @query('f-network-picture') private picture!: NetworkPicture;
  private focused?: Element;
  readonly explore = new Explore(this);

  private readonly legend = new Task(this, {
    args: () => [this.explore.view] as const,
    task: ([view]) => results.network.legend(view),
  });

  private readonly side = new Task(this, {
    args: () => [this.explore.view, this.explore.selected, this.neighbours] as const,
    task: async ([view, selected, neighbours]) => {
      if (selected !== undefined) return results.network.detail(selected, view, neighbours);
      return (
        await results.network.page(
          view,
          { by: this.explore.ranking.id, descending: true },
          { page: 0, length: LEADERS },
        )
      ).rows;
    },
  });

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('run')) this.explore.adopt(this.run);
  }

  /** A button in the side panel or under the picture often removes itself. The focus then stays near. */
  override updated(): void {
    if (this.focused && !this.focused.isConnected && document.activeElement === document.body) {
      this.querySelector<HTMLElement>('aside')!.focus({ preventScroll: true });
    }
  }

  private readonly pick = ({ detail }: CustomEvent<number | undefined>) => this.explore.select(detail);

  private readonly showCommunity = (community: number) => {
    this.explore.select();
    this.explore.show({ color: undefined, filter: { category: String(community) } });
    this.scrollIntoView({ block: 'start' });
  };

  private readonly setResolution = (resolution: number) => {
    const { analysis } = this.run.request;
    this.emit<Partial<Request>>('apply', {
      analysis: { ...analysis, settings: { ...analysis?.settings, resolution } },
    });
  };

  private get tabs() {
    const { explore } = this;
    const { network, view, selected, ranking } = explore;
    const table = html`<f-node-table
      .network=${network}
      .view=${view}
      .selected=${selected}
      leading=${ranking.id}
      @pick=${this.pick}
    ></f-node-table>`;
    return [
      { label: 'Nodes', content: table },
      { label: 'Communities', content: groupsView(explore, this.showCommunity, this.setResolution) },
      { label: 'Measures', content: measuresView(explore) },
      {
        label: 'Export',
        content: exportView(
          (name) => session.file(name, { view: explore.view }, this.picture.look),
          network.hasLinkFields,
        ),
      },
    ];
  }

  override render() {
    const { explore } = this;
    const { network, view, ranking, selected, labels } = explore;
    // The side panel explains a missing eigenvector, and HITS is not missed where links have no direction.
    const missed = network.rankings.filter(
      ({ id, top }) =>
        top.length === 0 && !['eigenvector', 'hub'].includes(id) && (network.directed || id !== 'authority'),
    );
    const findings = [...network.findings, ...missed.map(({ label, note }) => `${label} has no answer. ${note}`)];
    const showMore = () => (this.neighbours += MORE_NEIGHBOURS);
    return html`
      <section class="card stack" aria-label="Picture">
        ${toolbar(explore)}
        <div class="stage" @focusin=${({ target }: Event) => (this.focused = target as Element)}>
          <div class="stack">
            <f-network-picture
              .view=${view}
              .ranking=${ranking}
              .selected=${selected}
              .labels=${labels}
              description="A network of ${plural(network.nodes, 'node')}, sized by ${ranking.label}."
              @pick=${this.pick}
            ></f-network-picture>
            ${answer(this.legend, (legend) => legendView(explore, legend), '')}
            ${findings.length > 0 ? html`<p class="findings">${findings.join(' ')}</p>` : nothing}
          </div>
          <aside aria-label="Details" tabindex="-1">
            ${answer(this.side, (found) => (Array.isArray(found) ? leadersView(explore, found) : nodeView(explore, found, showMore)))}
          </aside>
        </div>
      </section>
      <section class="card" aria-label="Explore"><f-tabs .tabs=${this.tabs}></f-tabs></section>
    `;
  }
}
