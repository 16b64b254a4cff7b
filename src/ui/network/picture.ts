import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { NodeRow, View } from '../../network/explorer.ts';
import type { Camera, Look } from '../../network/picture/picture.ts';
import type { Ranking } from '../../network/summary.ts';
import { PageElement } from '../parts/element.ts';
import { swatch } from '../parts/lists.ts';
import { Zoom } from '../parts/zoom.ts';
import { results, session } from '../session.ts';
import { currentTheme, onThemeChange } from '../theme.ts';
import { nameOf, scoreOf } from './names.ts';

/** Runs `work` now, or once more after the run in progress, however often it is asked for meanwhile. */
function latestOnly(work: () => Promise<void>): () => Promise<void> {
  let busy = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted) {
      wanted = false;
      // A question about a network that has just been replaced has no answer, and the new one will ask its own.
      await work().catch(() => {});
    }
    busy = false;
  };
}

/**
 * The network, as the worker paints it. While a new image is on its way the last one is stretched to follow the zoom.
 * Emits `pick` with the node that was clicked, or with nothing.
 */
@customElement('f-network-picture')
export class NetworkPicture extends PageElement {
  @property({ attribute: false }) view!: View;
  /** The score that sizes the nodes. A new one means that the results have changed. */
  @property({ attribute: false }) ranking!: Ranking;
  @property({ attribute: false }) selected?: number;
  @property({ attribute: false }) labels = true;
  @property() description = '';
  /** What the canvas holds. */
  @state() private painted?: { key: string; ranking: Ranking; camera: Camera };
  @state() private hovered?: { row: NodeRow; x: number; y: number };
  private pointer?: [x: number, y: number];
  private readonly zoom = new Zoom(this, '.network', 200);
  private connection?: AbortController;

  get look(): Look {
    const { size, view } = this.zoom;
    return {
      camera: { ...size, zoom: view.k, x: view.x, y: view.y },
      theme: currentTheme(),
      selected: this.selected,
      labels: this.labels,
    };
  }

  private get isCurrent(): boolean {
    return this.painted?.ranking === this.ranking && this.painted.key === JSON.stringify([this.view, this.look]);
  }

  private readonly repaint = latestOnly(async () => {
    const { view, look, ranking } = this;
    if (this.isCurrent || look.camera.width === 0) return;
    // Two pixels to the point is as fine as the eye needs.
    const bitmap = await session.draw(view, look, Math.min(2, devicePixelRatio));
    const canvas = Object.assign(this.querySelector('canvas')!, { width: bitmap.width, height: bitmap.height });
    canvas.getContext('bitmaprenderer')!.transferFromImageBitmap(bitmap);
    this.painted = { key: JSON.stringify([view, look]), ranking, camera: look.camera };
  });

  private readonly hover = latestOnly(async () => {
    const { pointer } = this;
    const row = pointer && (await results.network.nodeAt(this.view, this.look.camera, ...pointer));
    this.hovered = row && this.pointer && { row, x: pointer[0], y: pointer[1] };
  });

  override connectedCallback(): void {
    super.connectedCallback();
    onThemeChange(() => this.requestUpdate(), (this.connection = new AbortController()).signal);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection?.abort();
  }

  override updated(changed: PropertyValues<this>): void {
    const before = changed.get('view');
    if (before && JSON.stringify(before.filter) !== JSON.stringify(this.view.filter)) this.zoom.reset();
    else if (changed.has('selected')) void this.bringIntoView();
    void this.repaint();
  }

  private async bringIntoView(): Promise<void> {
    const { camera, selected } = this.look;
    if (selected === undefined || camera.zoom === 1) return;
    const [x, y] = await results.network.placeOf(this.view, camera, selected);
    if (x < 0 || x > camera.width || y < 0 || y > camera.height) this.zoom.centreOn(this.zoom.view.invert([x, y]));
  }

  private onPointer(event: PointerEvent): void {
    this.pointer = event.type === 'pointermove' && !event.buttons ? [event.offsetX, event.offsetY] : undefined;
    void this.hover();
  }

  private async onClick({ offsetX, offsetY }: MouseEvent): Promise<void> {
    this.emit('pick', (await results.network.nodeAt(this.view, this.look.camera, offsetX, offsetY))?.node);
  }

  private renderTip({ row, x, y }: NonNullable<typeof this.hovered>) {
    const { width, height } = this.zoom.size;
    const place = {
      left: `${x}px`,
      top: `${y}px`,
      translate: `${x > width / 2 ? 'calc(-100% - 12px)' : '12px'} ${y > height / 2 ? 'calc(-100% - 12px)' : '12px'}`,
    };
    return html`<div class="tip popover" style=${styleMap(place)}>
      <b>${swatch(row.color)}${nameOf(row)}</b>
      <small>${this.ranking.label} ${scoreOf(row, this.ranking.id)} · community ${row.community}</small>
    </div>`;
  }

  override render() {
    const { view } = this.zoom;
    const { zoom = view.k, x = view.x, y = view.y } = this.painted?.camera ?? {};
    const stretch = view.k / zoom;
    const transform = `translate(${view.x - stretch * x}px, ${view.y - stretch * y}px) scale(${stretch})`;
    return html`<div class="map-frame">
      <div
        class="network map ${this.hovered ? 'pointing' : ''}"
        tabindex="0"
        role="img"
        aria-label="${this.description} Arrow keys move it; plus and minus zoom."
        aria-busy=${!this.isCurrent}
        @pointermove=${this.onPointer}
        @pointerleave=${this.onPointer}
        @click=${this.onClick}
        @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && this.emit('pick', undefined)}
      >
        <canvas style=${styleMap({ transform })}></canvas>
      </div>
      ${this.painted ? nothing : html`<p class="empty waiting">Drawing…</p>`}
      ${this.hovered && this.renderTip(this.hovered)} ${this.zoom.buttons()}
    </div>`;
  }
}
