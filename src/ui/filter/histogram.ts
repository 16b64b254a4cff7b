import { html, svg } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { largest } from '../../core/columns.ts';
import { plural } from '../../core/text.ts';
import { rangeOf } from '../../filter/bins.ts';
import { valueLabel } from '../../filter/describe.ts';
import type { Facet } from '../../filter/facets.ts';
import { PageElement } from '../parts/element.ts';

/** Out of a height of 100, so that a bin with any rows can be seen. */
const LOWEST_BAR = 3;

/** A column's bins, over which a drag or the arrow keys choose a range. Emits `brush` with the range, or none. */
@customElement('f-histogram')
export class Histogram extends PageElement {
  @property({ attribute: false }) facet!: Facet;
  /** The bin that is pointed at, and the one where the range under way began. */
  @state() private cursor?: number;
  @state() private anchor?: number;

  private binAt({ currentTarget, clientX }: PointerEvent): number {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    return this.within(Math.floor((this.facet.bars.length * (clientX - left)) / width));
  }

  private within(bin: number): number {
    return Math.min(this.facet.bars.length - 1, Math.max(0, bin));
  }

  private get span(): [first: number, last: number] | undefined {
    const { cursor, anchor = cursor } = this;
    if (cursor === undefined || cursor >= this.facet.bars.length) return undefined;
    return [Math.min(cursor, anchor!), Math.max(cursor, anchor!)];
  }

  private rangeIn([first, last]: [number, number]): string {
    const ends = this.facet.ends!;
    return rangeOf([ends[first]![0], ends[last]![1]]);
  }

  /** Choosing what is already chosen clears it. */
  private finish(): void {
    const { span } = this;
    this.anchor = undefined;
    if (!span) return;
    const isSame = this.facet.bars.every(({ isChosen }, bin) => isChosen === (bin >= span[0] && bin <= span[1]));
    this.emit('brush', isSame ? undefined : this.rangeIn(span));
  }

  private onDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.anchor = this.cursor = this.binAt(event);
  }

  private onKey(event: KeyboardEvent): void {
    const { cursor = -1 } = this;
    const next = { ArrowLeft: cursor - 1, ArrowRight: cursor + 1, Home: 0, End: Infinity }[event.key];
    if (next !== undefined) {
      this.anchor = event.shiftKey ? (this.anchor ?? this.cursor) : undefined;
      this.cursor = this.within(next);
    } else if (event.key === 'Enter' || event.key === ' ') this.finish();
    else return;
    event.preventDefault();
  }

  private leave(): void {
    this.anchor = this.cursor = undefined;
  }

  override render() {
    const { facet, span, anchor } = this;
    const { bars, ends, noun, name } = facet;
    const most = largest(bars.map(({ count }) => count)) || 1;
    const inSpan = (bin: number) => !!span && bin >= span[0] && bin <= span[1];
    const isLit = (bin: number) =>
      anchor === undefined ? facet.conditions.length === 0 || bars[bin]!.isChosen : inSpan(bin);
    const width = bars.length > 120 ? 1 : 0.84;
    const outline = (lit: boolean) =>
      bars
        .map(({ count }, bin) =>
          count > 0 && isLit(bin) === lit
            ? `M${bin + (1 - width) / 2} 100v-${Math.max(LOWEST_BAR, (100 * count) / most).toFixed(1)}h${width}V100z`
            : '',
        )
        .join('');
    const rows = bars.reduce((total, { count }, bin) => total + (inSpan(bin) ? count : 0), 0);
    const reading = span && `${valueLabel(this.rangeIn(span))}: ${plural(rows, noun)}`;
    return html`<div
        class="bins"
        role="slider"
        tabindex="0"
        aria-label="Range of ${name}. Hold Shift to widen it, and press Enter to filter"
        aria-valuemin="0"
        aria-valuemax=${bars.length - 1}
        aria-valuenow=${this.cursor ?? 0}
        aria-valuetext=${reading ?? 'None'}
        @pointerdown=${this.onDown}
        @pointermove=${(event: PointerEvent) => (this.cursor = this.binAt(event))}
        @pointerup=${() => anchor === undefined || this.finish()}
        @pointerleave=${this.leave}
        @pointercancel=${this.leave}
        @blur=${this.leave}
        @keydown=${this.onKey}
      >
        <svg viewBox="0 0 ${bars.length} 100" preserveAspectRatio="none" aria-hidden="true">
          ${span && svg`<rect x=${span[0]} width=${span[1] - span[0] + 1} height="100"></rect>`}
          <path class="dim" d=${outline(false)}></path>
          <path d=${outline(true)}></path>
        </svg>
      </div>
      <small class="ends">
        ${reading ?? html`<span>${valueLabel(ends![0]![0])}</span><span>${valueLabel(ends!.at(-1)![1])}</span>`}
      </small>`;
  }
}
