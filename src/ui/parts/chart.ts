import { html } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { PageElement } from './element.ts';
import type * as PlotModule from './plot.ts';

export type Plot = typeof PlotModule;
export type Drawing = (plot: Plot, width: number) => PlotModule.PlotOptions;

/** An Observable Plot chart that fills its width. Plot is large, so it loads when the first chart appears. */
@customElement('f-chart')
export class Chart extends PageElement {
  @property({ attribute: false }) drawing!: Drawing;
  /** What the chart shows, for those who cannot see it. */
  @property() label = '';
  @state() private plot?: Plot;
  @state() private width = 0;
  private readonly resizes = new ResizeObserver(([entry]) => (this.width = Math.floor(entry!.contentRect.width)));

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
    const picture =
      plot && width > 0
        ? plot.plot({
            width,
            height: 220,
            marginTop: 24,
            marginBottom: 40,
            marginLeft: 46,
            ...this.drawing(plot, width),
          })
        : undefined;
    // Plot labels its groups, which ARIA forbids without a role. The label below speaks for all of them.
    picture?.querySelectorAll('g[aria-label]').forEach((group) => group.removeAttribute('aria-label'));
    return html`<div role="img" aria-label=${this.label}>${picture}</div>`;
  }
}
