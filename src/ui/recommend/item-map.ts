import { html, type PropertyValues, svg } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { plural } from '../../core/text.ts';
import { placeLabels } from '../../draw/labels.ts';
import type { Item } from '../../recommend/catalogue.ts';
import type { MapPoint } from '../../recommend/lists/item-map.ts';
import { itemName } from '../../recommend/lists/wording.ts';
import { PageElement } from '../parts/element.ts';
import { customFigure } from '../parts/figure.ts';
import { Zoom } from '../parts/zoom.ts';
import { itemDetail } from './lists.ts';
import { type Run, wordsOf } from './run.ts';
import '../styles/map.css';

const MARGIN = 28;
const SHADES = 5;

/** A zoomable scatter of items. Emits `pick` with an item. */
@customElement('f-item-map')
export class ItemMap extends PageElement {
  @property({ attribute: false }) run!: Run;
  @property({ attribute: false }) points: MapPoint[] = [];
  @property() selected?: string;
  @property({ attribute: false }) related?: Item[];
  private readonly zoom = new Zoom(this, '.map', 30);

  override updated(changed: PropertyValues<this>): void {
    const point = changed.has('selected') && this.points.find(({ id }) => id === this.selected);
    if (point && this.zoom.view.k > 1) this.zoom.centreOn(this.place(point));
  }

  private place({ x, y }: MapPoint): [number, number] {
    const { width, height } = this.zoom.size;
    return [MARGIN + x * (width - 2 * MARGIN), MARGIN + y * (height - 2 * MARGIN)];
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
    const { points, selected } = this;
    const { view, size } = this.zoom;
    const relatedIds = new Set(this.related?.map(({ id }) => id));
    const chosen = points.filter(({ id }) => id === selected);
    const related = points.filter(({ id }) => relatedIds.has(id));
    const wanted = [...chosen, ...related, ...points].map((point) => {
      const [x, y] = view.apply(this.place(point));
      return { text: itemName(point), x, y: y - 10, strong: point.id === selected };
    });
    const { items, implicit } = this.run.inspection!;
    const content = html`
      <div class="map-frame">
        <svg class="map" tabindex="0" role="img" aria-label="Map of items. Arrow keys move it; plus and minus zoom.">
          <g transform=${view.toString()}>
            ${guard([points, size], () => this.dots())} ${related.map((point) => this.dot(point, 'related', 2))}
            ${chosen.map((point) => [this.dot(point, 'halo', 12), this.dot(point, 'related', 4)])}
          </g>
          ${placeLabels(wanted, size.width, size.height).map(({ text, x, y, strong }) => svg`<text class=${strong ? 'strong' : ''} x=${x} y=${y}>${text}</text>`)}
        </svg>
        ${this.zoom.buttons()}
      </div>
    `;
    const { item } = wordsOf(this.run);
    const part = points.length < items ? `The ${plural(points.length, `most popular ${item}`)}; larger` : 'Larger';
    const picture = {
      name: 'map',
      title: `Map of ${item}s`,
      subtitle: `Those that the same people like lie close. ${part} is more popular.`,
      method: "UMAP on the model's factors. The axes have no meaning.",
      legend: [
        { label: 'Chosen and similar', color: 'var(--highlight)' },
        ...(implicit
          ? []
          : [
              { label: 'Rated low', color: 'var(--edge)' },
              { label: 'Rated high', color: 'var(--accent)' },
            ]),
      ],
    };
    return customFigure(this.run, picture, content, async () => this.snapshot());
  }

  /** The map as it is in view, with the style sheet's part written into it. */
  private snapshot(): SVGSVGElement {
    const map = this.querySelector<SVGSVGElement>('.map')!;
    const copy = map.cloneNode(true) as SVGSVGElement;
    for (const [name, value] of Object.entries(this.zoom.size)) copy.setAttribute(name, String(value));
    const set = (selector: string, attributes: Record<string, string>) =>
      copy
        .querySelectorAll(selector)
        .forEach((part) => Object.entries(attributes).forEach(([name, value]) => part.setAttribute(name, value)));
    set('path', { 'stroke-linecap': 'round', 'vector-effect': 'non-scaling-stroke', stroke: 'var(--accent)' });
    for (let shade = 0; shade < SHADES; shade++) set(`.shade-${shade}`, { 'stroke-opacity': `${0.15 + 0.15 * shade}` });
    set('.related', { stroke: 'var(--highlight)' });
    set('.halo', { stroke: 'var(--text)' });
    set('text', { 'font-size': '11', 'text-anchor': 'middle', fill: 'var(--text)' });
    return copy;
  }
}
