import { html, nothing, type SVGTemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import {
  MOST_NODES,
  nameOf,
  type Place,
  removeNode,
  type Sketch,
  toggleLink,
} from '../../../classroom/lessons/sketch.ts';
import { largestAt } from '../../../core/columns.ts';
import { PageElement } from '../../parts/element.ts';
import { lineBetween, placed } from './graph.ts';

/** How a lesson shows a node. `size` is a multiple of the usual one. */
export interface NodeLook {
  color?: string;
  size?: number;
  note?: string;
  isMarked?: boolean;
}

/** A press that travels further than this is a drag. */
const CLICK_PIXELS = 5;
const NUDGES: Record<string, Place> = { ArrowLeft: [-4, 0], ArrowRight: [4, 0], ArrowUp: [0, -4], ArrowDown: [0, 4] };
const NEAR_EDGE = 5;
const FAR_EDGE = 95;
const FREE_PLACES = Array.from({ length: 81 }, (_, at): Place => [10 + 10 * (at % 9), 10 + 10 * Math.floor(at / 9)]);

const inside = (place: number[]) => place.map((at) => Math.round(Math.min(FAR_EDGE, Math.max(NEAR_EDGE, at)))) as Place;

/** A graph to draw on, by pointer or keyboard. Emits `draw` with the new sketch, and `choose` with a focused node. */
@customElement('f-sketch-pad')
export class SketchPad extends PageElement {
  @property({ attribute: false }) sketch!: Sketch;
  @property({ attribute: false }) looks: NodeLook[] = [];
  /** Drawn under the links. */
  @property({ attribute: false }) backdrop: SVGTemplateResult[] = [];
  /** The first end of a link. */
  @state() private held?: number;
  private press?: { x: number; y: number; isDrag: boolean };

  override willUpdate(): void {
    if (this.held! >= this.sketch.places.length) this.held = undefined;
  }

  private draw(sketch: Sketch): void {
    this.emit('draw', (this.sketch = sketch));
  }

  private async focusOn(node: number): Promise<void> {
    await this.updateComplete;
    this.querySelectorAll<HTMLElement>('.node')[node]?.focus();
  }

  private placeOf({ clientX, clientY }: MouseEvent): Place {
    const { left, top, width, height } = this.querySelector('.board')!.getBoundingClientRect();
    return inside([(100 * (clientX - left)) / width, (100 * (clientY - top)) / height]);
  }

  /** With no place given, it goes where there is most room. It is linked to a held node. */
  private add(place?: Place): void {
    const { places, links } = this.sketch;
    if (places.length >= MOST_NODES) return;
    const room = FREE_PLACES.map(([x, y]) =>
      Math.min(...places.map((other) => Math.hypot(x - other[0], y - other[1]))),
    );
    const grown = { places: [...places, place ?? FREE_PLACES[largestAt(room)]!], links };
    this.draw(this.held === undefined ? grown : toggleLink(grown, this.held, places.length));
    this.held = undefined;
    void this.focusOn(places.length);
  }

  private erase(node: number): void {
    this.held = undefined;
    if (this.sketch.places.length > 1) this.draw(removeNode(this.sketch, node));
    void this.focusOn(Math.max(0, node - 1));
  }

  private moveTo(node: number, place: Place): void {
    this.draw({ ...this.sketch, places: this.sketch.places.with(node, place) });
  }

  private onClick(node: number, { detail: clicks }: MouseEvent): void {
    if (clicks > 0 && this.press?.isDrag) return;
    if (this.held !== undefined && this.held !== node) this.draw(toggleLink(this.sketch, this.held, node));
    this.held = this.held === undefined ? node : undefined;
  }

  private onKey(node: number, event: KeyboardEvent): void {
    const nudge = NUDGES[event.key];
    if (nudge) this.moveTo(node, inside(this.sketch.places[node]!.map((at, axis) => at + nudge[axis]!)));
    else if (event.key === 'Delete' || event.key === 'Backspace') this.erase(node);
    else if (event.key === 'Escape') this.held = undefined;
    else return;
    event.preventDefault();
  }

  private onPress(event: PointerEvent): void {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.press = { x: event.clientX, y: event.clientY, isDrag: false };
  }

  private onDrag(node: number, event: PointerEvent): void {
    const { press } = this;
    if (!press || !(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
    press.isDrag ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > CLICK_PIXELS;
    if (press.isDrag) this.moveTo(node, this.placeOf(event));
  }

  private renderNode(place: Place, node: number) {
    const { color = 'var(--edge)', size = 1, note, isMarked } = this.looks[node] ?? {};
    const others = this.sketch.links.flatMap(([a, b]) => (a === node ? nameOf(b) : b === node ? nameOf(a) : []));
    return html`<button
      class="node ${isMarked ? 'marked' : ''}"
      style="${placed(place)}; --color: ${color}; --size: ${size}"
      aria-label="Node ${nameOf(node)}${note ? `, ${note}` : ''}, linked to ${others.join(' ') || 'none'}"
      aria-pressed=${node === this.held}
      @click=${(event: MouseEvent) => this.onClick(node, event)}
      @keydown=${(event: KeyboardEvent) => this.onKey(node, event)}
      @focus=${() => this.emit('choose', node)}
      @pointerdown=${this.onPress}
      @pointermove=${(event: PointerEvent) => this.onDrag(node, event)}
    >
      ${nameOf(node)} ${note ? html`<span>${note}</span>` : nothing}
    </button>`;
  }

  override render() {
    const {
      held,
      sketch: { places, links },
    } = this;
    return html`<div class="board" role="group" aria-label="Graph" style="--crowding: ${places.length > 18 ? 0.78 : 1}">
        <svg aria-hidden="true" @click=${(event: MouseEvent) => this.add(this.placeOf(event))}>
          ${this.backdrop} ${links.map(([a, b]) => lineBetween(places[a]!, places[b]!))}
        </svg>
        ${places.map((place, node) => this.renderNode(place, node))}
      </div>
      <div class="row">
        <button class="button" ?disabled=${places.length >= MOST_NODES} @click=${() => this.add()}>Add node</button>
        <button class="button" ?disabled=${held === undefined || places.length < 2} @click=${() => this.erase(held!)}>
          Remove node
        </button>
        <small class="grow">
          ${held === undefined ? 'Press two nodes to link or unlink them. Dragging or arrow keys move one.' : `Now press another node to link or unlink it with ${nameOf(held)}. Escape lets go.`}
        </small>
      </div>`;
  }
}
