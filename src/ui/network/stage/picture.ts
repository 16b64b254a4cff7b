import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Shown } from '../../../jobs/network/results.ts';
import type { NodeRow } from '../../../network/explorer.ts';
import type { Look } from '../../../network/picture/picture.ts';
import { clearArea } from '../../../network/picture/projection.ts';
import { PageElement } from '../../parts/element.ts';
import { swatch } from '../../parts/lists.ts';
import { Zoom } from '../../parts/zoom.ts';
import { results, session } from '../../session.ts';
import { currentTheme, onThemeChange } from '../../theme.ts';
import { nameOf, scoreOf, type ShownScore } from '../names.ts';
import type { Explore } from '../state.ts';
import { Dragging, movedBy, type Place } from './dragging.ts';

/** A picture that takes longer than this to paint waits until the zoom has been still for as long. */
const SLOW_MS = 100;
const KEY_STEP = 12;
const TITLE_HEIGHT = 36;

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

/** The network, as the worker paints it. While a new image is on its way the last one is stretched to follow the zoom. */
@customElement('f-network-picture')
export class NetworkPicture extends PageElement {
  @property({ attribute: false }) explore!: Explore;
  @property({ attribute: false }) shown!: Shown;
  @property({ attribute: false }) selected?: string;
  @property({ attribute: false }) period?: string;
  @property({ attribute: false }) score?: ShownScore;
  @property() description = '';
  /** What the canvas holds, how long it took, and where the selected node is in it. */
  @state() private painted?: { shown: Shown; look: Look; ms: number; place?: Place };
  @state() private hovered?: { row: NodeRow & { isHeld: boolean }; x: number; y: number };
  private pointer?: [x: number, y: number];
  private readonly zoom = new Zoom(this, '.network', 200);
  private readonly dragging = new Dragging(this, (id, point) => this.explore.pin(id, point));
  private connection?: AbortController;

  private get look(): Look {
    const { size, view } = this.zoom;
    const { selected, period } = this;
    // The style sheet knows whether the panels lie over the picture or under it.
    const covered = (name: string) => parseFloat(getComputedStyle(this).getPropertyValue(name)) || 0;
    const top = this.shown.view?.title && covered('--covered') ? TITLE_HEIGHT : 0;
    const inset = { left: 0, top, right: covered('--covered'), bottom: covered('--covered-below') };
    const camera = { ...size, zoom: view.k, x: view.x, y: view.y, inset };
    return { camera, theme: currentTheme(), selected, period, lifted: this.dragging.lifted };
  }

  private get isCurrent(): boolean {
    return this.painted?.shown === this.shown && JSON.stringify(this.painted.look) === JSON.stringify(this.look);
  }

  private readonly repaint = latestOnly(async () => {
    const { view } = this.zoom;
    if (this.painted && this.painted.ms > SLOW_MS && !this.isCurrent)
      await new Promise((done) => setTimeout(done, SLOW_MS));
    const { shown, look } = this;
    if (this.isCurrent || look.camera.width === 0 || view !== this.zoom.view) return;
    const started = performance.now();
    // Two pixels to the point is as fine as the eye needs.
    const bitmap = await session.draw(shown, look, Math.min(2, devicePixelRatio));
    const place = look.selected === undefined ? undefined : await results.network.placeOf(shown, look, look.selected);
    const canvas = Object.assign(this.querySelector('canvas')!, { width: bitmap.width, height: bitmap.height });
    canvas.getContext('bitmaprenderer')!.transferFromImageBitmap(bitmap);
    this.painted = { shown, look, ms: performance.now() - started, place };
    this.explore.look = look;
    if (this.isCurrent) this.dragging.settle();
  });

  private readonly hover = latestOnly(async () => {
    const { pointer } = this;
    const row = pointer && (await results.network.nodeAt(this.shown, this.look, ...pointer));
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
    const conditionsOf = ({ selection }: Shown) => String(selection?.conditions ?? '');
    const before = changed.get('shown');
    if (before && conditionsOf(before) !== conditionsOf(this.shown)) this.zoom.reset();
    else if (changed.has('selected')) void this.bringIntoView();
    void this.repaint();
  }

  private async bringIntoView(): Promise<void> {
    const { look, selected } = this;
    if (selected === undefined || look.camera.zoom === 1) return;
    const { x = 0, y = 0 } = (await results.network.placeOf(this.shown, look, selected)) ?? {};
    const { right, bottom } = clearArea(look.camera);
    if (x < 0 || x > right || y < 0 || y > bottom) this.zoom.centreOn(this.zoom.view.invert([x, y]));
  }

  private onPointer(event: PointerEvent): void {
    this.pointer = event.type === 'pointermove' && !event.buttons ? [event.offsetX, event.offsetY] : undefined;
    void this.hover();
  }

  /** In a crowd the pointer is always near some node, so only a press on a dot of some size takes hold of it. */
  private onPress(event: PointerEvent, id = this.hovered?.row.isHeld ? this.hovered.row.id : undefined): void {
    this.dragging.hasMoved = false;
    if (id !== undefined && !event.button)
      this.dragging.start(event, results.network.placeOf(this.shown, this.look, id));
  }

  private async onClick({ offsetX, offsetY }: MouseEvent): Promise<void> {
    if (this.dragging.hasMoved) return;
    this.explore.select((await results.network.nodeAt(this.shown, this.look, offsetX, offsetY))?.id);
  }

  /** The selected node can also be moved by a finger, or by the arrow keys. */
  private renderHandle(place: Place) {
    const onKey = (event: KeyboardEvent) => {
      const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!move) return;
      event.preventDefault();
      this.explore.pin(place.id, movedBy(place, KEY_STEP * move[0]!, KEY_STEP * move[1]!), event.repeat);
    };
    return html`<button
      class="handle"
      aria-label="Move the selected node, with the arrow keys"
      style=${styleMap({ left: `${place.x}px`, top: `${place.y}px` })}
      @pointerdown=${(event: PointerEvent) => this.onPress(event, place.id)}
      @keydown=${onKey}
    ></button>`;
  }

  private renderTip({ row, x, y }: NonNullable<typeof this.hovered>) {
    const { width, height } = this.zoom.size;
    const aside = (isFar: boolean) => (isFar ? 'calc(-100% - 12px)' : '12px');
    const place = { left: `${x}px`, top: `${y}px`, translate: `${aside(x > width / 2)} ${aside(y > height / 2)}` };
    return html`<div class="node-tip popover" style=${styleMap(place)}>
      <b>${swatch(row.color)}${nameOf(row)}</b>
      <small>${this.score && `${this.score.label} ${scoreOf(row, this.score)} · `}${row.community}</small>
    </div>`;
  }

  override render() {
    const { painted, hovered } = this;
    const { view } = this.zoom;
    const { zoom = view.k, x = view.x, y = view.y } = painted?.look.camera ?? {};
    const stretch = view.k / zoom;
    const transform = `translate(${view.x - stretch * x}px, ${view.y - stretch * y}px) scale(${stretch})`;
    return html`<div
        class="network ${hovered ? 'pointing' : ''}"
        tabindex="0"
        role="img"
        aria-label="${this.description} Arrow keys move it; plus and minus zoom."
        aria-busy=${!this.isCurrent}
        @pointermove=${this.onPointer}
        @pointerleave=${this.onPointer}
        @pointerdown=${(event: PointerEvent) => this.onPress(event)}
        @click=${this.onClick}
        @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && this.explore.select()}
      >
        <canvas style=${styleMap({ transform })}></canvas>
      </div>
      ${painted ? nothing : html`<p class="empty">Drawing…</p>`} ${this.dragging.render()}
      ${painted?.place ? this.renderHandle(painted.place) : nothing} ${hovered && this.renderTip(hovered)}
      ${this.zoom.buttons()}`;
  }
}
