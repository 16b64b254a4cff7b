import { select } from 'd3-selection';
import { zoom, zoomIdentity, type ZoomTransform } from 'd3-zoom';
import { html, nothing, type PropertyValues, svg } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { plural } from '../../data/text.ts';
import type { Item } from '../../recommend/catalogue.ts';
import type { MapPoint } from '../../recommend/item-map.ts';
import { PageElement } from '../parts/element.ts';
import { icon } from '../parts/icons.ts';
import type { Run } from '../workspace.ts';
import { itemDetail, itemName } from './lists.ts';
import { placeLabels } from './map-labels.ts';

const MARGIN = 28;
const SHADES = 5;
const KEY_STEP = 60;

/** A zoomable scatter of items. Emits `pick` with an item. */
@customElement('f-item-map')
export class ItemMap extends PageElement {
  @property({ attribute: false }) run!: Run;
  @property({ attribute: false }) points: MapPoint[] = [];
  @property() selected?: string;
  @property({ attribute: false }) related?: Item[];
  @state() private view: ZoomTransform = zoomIdentity;
  @state() private size = { width: 0, height: 0 };

  private readonly zooming = zoom<SVGSVGElement, unknown>()
    .scaleExtent([1, 30])
    // A plain wheel or one finger scrolls the page. A pinch arrives as a wheel with Ctrl.
    .filter((event) =>
      event.type === 'wheel'
        ? event.ctrlKey || event.metaKey
        : event.type === 'touchstart'
          ? event.touches.length > 1 || this.view.k > 1
          : !event.button,
    )
    .on('zoom', ({ transform }) => (this.view = transform));

  private readonly resizes = new ResizeObserver(([entry]) => {
    const { width, height } = entry!.contentRect;
    this.size = { width, height };
    this.zooming.translateExtent([
      [0, 0],
      [width, height],
    ]);
  });

  private get picture() {
    return select(this.querySelector<SVGSVGElement>('svg.map')!);
  }

  override firstUpdated(): void {
    this.picture.call(this.zooming);
    this.resizes.observe(this.querySelector('.map-frame')!);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  override updated(changed: PropertyValues<this>): void {
    const point = changed.has('selected') && this.view.k > 1 && this.points.find(({ id }) => id === this.selected);
    if (point) this.zooming.translateTo(this.picture, ...this.place(point));
  }

  private place({ x, y }: MapPoint): [number, number] {
    return [MARGIN + x * (this.size.width - 2 * MARGIN), MARGIN + y * (this.size.height - 2 * MARGIN)];
  }

  private zoomBy(factor: number): void {
    this.zooming.scaleBy(this.picture, factor);
  }

  private onKey(event: KeyboardEvent): void {
    const step = KEY_STEP / this.view.k;
    const move = { ArrowLeft: [step, 0], ArrowRight: [-step, 0], ArrowUp: [0, step], ArrowDown: [0, -step] }[event.key];
    const factor = { '+': 1.5, '=': 1.5, '-': 1 / 1.5 }[event.key];
    if (move) this.zooming.translateBy(this.picture, move[0]!, move[1]!);
    if (factor) this.zoomBy(factor);
    if (move || factor) event.preventDefault();
  }

  /** Dots are strokes of no length, whose width the browser keeps while the picture zooms. */
  private dot(point: MapPoint, style: string, extra = 0) {
    const width = 4 + 10 * Math.sqrt(point.ratings / this.points[0]!.ratings) + extra;
    return svg`<path class=${style} d="M${this.place(point).join(' ')}h0.001" stroke-width=${width} @click=${() => this.emit('pick', point)}><title>${itemName(point)}: ${itemDetail(point, this.run)}</title></path>`;
  }

  private dots() {
    const { implicit } = this.run.inspection!;
    const byMean = this.points.toSorted((a, b) => a.mean - b.mean);
    return byMean.map((point, rank) =>
      this.dot(point, `shade-${implicit ? 3 : Math.floor((SHADES * rank) / byMean.length)}`),
    );
  }

  override render() {
    const { points, view, size, selected } = this;
    const relatedIds = new Set(this.related?.map(({ id }) => id));
    const chosen = points.filter(({ id }) => id === selected);
    const related = points.filter(({ id }) => relatedIds.has(id));
    const wanted = [...chosen, ...related, ...points].map((point) => {
      const [x, y] = view.apply(this.place(point));
      return { text: itemName(point), x, y: y - 10, strong: point.id === selected };
    });
    const { items, implicit } = this.run.inspection!;
    return html`
      <div class="map-frame">
        <svg
          class="map"
          tabindex="0"
          role="img"
          aria-label="Map of items. Arrow keys move it; plus and minus zoom."
          @keydown=${this.onKey}
        >
          <g transform=${view.toString()}>
            ${guard([points, size], () => this.dots())} ${related.map((point) => this.dot(point, 'related', 2))}
            ${chosen.map((point) => [this.dot(point, 'halo', 12), this.dot(point, 'related', 4)])}
          </g>
          ${placeLabels(wanted, size.width, size.height).map(({ text, x, y, strong }) => svg`<text class=${strong ? 'strong' : ''} x=${x} y=${y}>${text}</text>`)}
        </svg>
        <div class="map-buttons">
          <button class="button square" aria-label="Zoom in" @click=${() => this.zoomBy(1.8)}>${icon('plus')}</button>
          <button class="button square" aria-label="Zoom out" @click=${() => this.zoomBy(1 / 1.8)}>
            ${icon('minus')}
          </button>
          <button
            class="button square"
            aria-label="Show all"
            @click=${() => this.zooming.transform(this.picture, zoomIdentity)}
          >
            ${icon('fit')}
          </button>
        </div>
      </div>
      <p class="legend">
        <span><i class="key related"></i>Chosen and similar</span>
        ${implicit ? nothing : html`<span>Rated low <i class="key ramp"></i> high</span>`}
        <span
          >${points.length < items ? `The ${plural(points.length, 'most popular item')}; larger` : 'Larger'} is more
          popular. Pinch or Ctrl-scroll to zoom.</span
        >
      </p>
    `;
  }
}
