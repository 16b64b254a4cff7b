import { html } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { PageElement } from './element.ts';
import type * as PlotModule from './plot.ts';

export type Plot = typeof PlotModule;
export type Drawing = (plot: Plot, width: number) => PlotModule.PlotOptions;

export function draw(plot: Plot, drawing: Drawing, width: number) {
  const margins = { marginTop: 26, marginBottom: 42, marginLeft: 48 };
  const picture = plot.plot({ width, height: 240, ...margins, ...drawing(plot, width) });
  // Plot labels its groups, which ARIA forbids without a role. The chart's own label speaks for all of them.
  picture.querySelectorAll('g[aria-label]').forEach((group) => group.removeAttribute('aria-label'));
  return picture;
}

/** An Observable Plot chart that fills its width. Plot is large, so it loads with the first chart. Emits `pick`. */
@customElement('f-chart')
export class Chart extends PageElement {
  @property({ attribute: false }) drawing!: Drawing;
  /** What the chart shows, for those who cannot see it. */
  @property() label = '';
  @state() private plot?: Plot;
  @state() private width = 0;
  private readonly resizes = new ResizeObserver(
    ([entry]) => (this.width = Math.floor(entry!.contentRect.width) || this.width),
  );

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
    void import('./plot.ts').then((plot) => (this.plot = plot));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  override render() {
    const { plot, width } = this;
    const picture = plot && width > 0 ? draw(plot, this.drawing, width) : undefined;
    // A mark with a tip keeps the datum under the pointer as the picture's value.
    const pick = () => picture?.value && this.emit('pick', picture.value);
    return html`<div role="img" aria-label=${this.label} @click=${pick}>${picture}</div>`;
  }
}
