import { Task } from '@lit/task';
import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { plural } from '../../../core/text.ts';
import type { Shown } from '../../../jobs/network/results.ts';
import { PageElement } from '../../parts/element.ts';
import { answer } from '../../parts/lists.ts';
import { results } from '../../session.ts';
import type { Explore } from '../state.ts';
import { leadersView, legendView, nodeView, routeView } from './panels.ts';
import { toolbar } from './toolbar.ts';
import '../../styles/network-stage.css';
import './picture.ts';
import './timeline.ts';

const NEIGHBOURS = 10;
const MORE_NEIGHBOURS = 100;

/** The picture, with its tools above it, its panels over its edge, and its timeline along its foot. */
@customElement('f-network-stage')
export class NetworkStage extends PageElement {
  @property({ attribute: false }) explore!: Explore;
  @property({ attribute: false }) shown!: Shown;
  @property({ attribute: false }) selected?: string;
  @property({ attribute: false }) pathStart?: string;
  @state() private period?: string;
  @state() private neighbours = NEIGHBOURS;
  private focused?: Element;

  private readonly panels = new Task(this, {
    args: () => [this.shown, this.period, this.selected, this.neighbours] as const,
    task: async ([shown, period, selected, neighbours]) => ({
      ...(await results.network.panels(shown, period)),
      detail: selected === undefined ? undefined : await results.network.detail(selected, shown, neighbours, period),
    }),
  });

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('selected')) this.neighbours = NEIGHBOURS;
    if (!this.explore.run.network!.hasTimes) this.period = undefined;
  }

  /** A button in a panel often removes itself. The focus then stays near. */
  override updated(): void {
    if (this.focused && !this.focused.isConnected && document.activeElement === document.body)
      this.querySelector<HTMLElement>('.details')?.focus({ preventScroll: true });
  }

  private renderPanels({ detail, ...panels }: NonNullable<typeof this.panels.value>) {
    const { explore, period } = this;
    const showMore = () => (this.neighbours += MORE_NEIGHBOURS);
    const details = explore.view.path
      ? routeView(explore, panels)
      : detail
        ? nodeView(explore, panels, detail, showMore)
        : leadersView(explore, panels, period);
    return html`
      <section class="panel details" aria-label="Details" tabindex="0">${details}</section>
      ${legendView(explore, panels)}
    `;
  }

  override render() {
    const { explore, shown, selected, period } = this;
    const { nodes = 0, score, caption } = this.panels.value ?? {};
    const { title } = explore.view;
    const timeline = html`<f-network-timeline
      .selection=${shown.selection}
      .run=${explore.run}
      @period=${({ detail }: CustomEvent<string | null>) => (this.period = detail ?? undefined)}
    ></f-network-timeline>`;
    return html`
      ${toolbar(explore, score)}
      <div class="ground" role="region" aria-label="Picture">
        <f-network-picture
          .explore=${explore}
          .shown=${shown}
          .selected=${selected}
          .period=${period}
          .score=${score}
          description="A network of ${plural(nodes, 'node')}, sized by ${score?.label}."
        ></f-network-picture>
        <div class="over">
          ${title ? html`<h2>${title}</h2>` : nothing}
          ${this.pathStart ? html`<p class="note" role="status">Now click or find the node where the path ends.</p>` : nothing}
          ${caption ? html`<p class="note">${caption} Filter to see the rest.</p>` : nothing}
        </div>
        <div class="panels" @focusin=${({ target }: Event) => (this.focused = target as Element)}>
          ${answer(this.panels, (found) => this.renderPanels(found), '')}
        </div>
      </div>
      ${explore.run.network!.hasTimes ? timeline : nothing}
    `;
  }
}
