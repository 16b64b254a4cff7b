import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { capitalize } from '../../../core/text.ts';
import { rangeOf } from '../../../filter/bins.ts';
import { valueLabel } from '../../../filter/describe.ts';
import type { RowSelection, TimeUnit } from '../../../filter/selection.ts';
import { PageElement } from '../../parts/element.ts';
import { menu } from '../../parts/form.ts';
import { pathIcon } from '../../parts/icons.ts';
import type { Run } from '../../run.ts';
import { results } from '../../session.ts';

const STEP_MS = 550;
const PLAY = 'M8 5.5v13l11-6.5z';
const PAUSE = 'M8.5 5.5v13m7-13v13';

/** A slider over the periods, with playback. Emits `period` with the one to show, or with null for all time. */
@customElement('f-network-timeline')
export class Timeline extends PageElement {
  @property({ attribute: false }) run!: Run;
  @property({ attribute: false }) selection?: RowSelection;
  @state() private unit?: TimeUnit;
  /** The place of the period that is shown. */
  @state() private at?: number;
  @state() private accumulates = false;
  @state() private timer?: ReturnType<typeof setInterval>;

  private readonly timeline = new Task(this, {
    args: () => [this.run.number, this.selection, this.unit] as const,
    task: ([, selection, unit]) => results.network.timeline({ ...selection, unit: unit ?? selection?.unit }),
    onComplete: (): void => this.turnTo(this.periods[this.at ?? -1] && this.at),
  });

  private get periods() {
    return this.timeline.value?.periods ?? [];
  }

  private get period(): string | undefined {
    const own = this.periods[this.at ?? -1];
    return own && rangeOf([(this.accumulates ? this.periods[0]! : own).ends[0], own.ends[1]]);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.pause();
  }

  private turnTo(at?: number): void {
    this.at = at;
    if (at === undefined) this.pause();
    this.emit('period', this.period ?? null);
  }

  private pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  /** It passes over periods with no link, and waits for a picture that is slow to paint. */
  private play(): void {
    const step = () => {
      const next = this.periods.findIndex(({ rows }, at) => rows > 0 && at > (this.at ?? -1));
      if (next < 0 || !this.checkVisibility()) this.pause();
      else if (!this.parentElement!.querySelector('[aria-busy=true]')) this.turnTo(next);
    };
    if (this.at === undefined || this.at === this.periods.length - 1) this.turnTo(0);
    this.timer = setInterval(step, STEP_MS);
  }

  private renderTrack(label: string) {
    const { periods, at } = this;
    const most = Math.max(...periods.map(({ rows }) => rows));
    const bars = (from: number, to: number) =>
      periods
        .map(({ rows }, own) => (own >= from && own <= to ? `M${own + 0.1} 1h.8v${-rows / most}h-.8z` : ''))
        .join('');
    const onInput = ({ target }: Event) => {
      this.pause();
      this.turnTo((target as HTMLInputElement).valueAsNumber);
    };
    return html`<div class="track ${at === undefined ? 'whole' : ''}">
      <svg viewBox="0 0 ${periods.length} 1" preserveAspectRatio="none" aria-hidden="true">
        <path d=${bars(0, Infinity)}></path>
        <path class="own" d=${at === undefined ? '' : bars(this.accumulates ? 0 : at, at)}></path>
      </svg>
      <input
        type="range"
        aria-label="Period"
        aria-valuetext=${label}
        max=${periods.length - 1}
        style="--periods: ${periods.length}"
        .value=${live(String(at ?? 0))}
        @input=${onInput}
        @click=${onInput}
      />
    </div>`;
  }

  override render() {
    const { periods, period, timer } = this;
    if (periods.length === 0) return nothing;
    const { unit, units } = this.timeline.value!;
    const label = valueLabel(period ?? rangeOf([periods[0]!.ends[0], periods.at(-1)!.ends[1]]));
    const setUnit = (chosen: string) => {
      this.turnTo();
      this.unit = chosen as TimeUnit;
    };
    const toggleAccumulation = () => {
      this.accumulates = !this.accumulates;
      this.turnTo(this.at);
    };
    return html`
      <button class="button square" aria-label=${timer ? 'Pause' : 'Play'} @click=${timer ? this.pause : this.play}>
        ${pathIcon(timer ? PAUSE : PLAY)}
      </button>
      <div class="when">
        <b>${label}</b>
        <button class="link" ?hidden=${!period} @click=${() => this.turnTo()}>Show all time</button>
      </div>
      ${this.renderTrack(label)}
      ${menu(
        'Step',
        units.map((own) => [own, capitalize(own)]),
        unit,
        setUnit,
      )}
      <label class="check">
        <input type="checkbox" .checked=${this.accumulates} @change=${toggleAccumulation} /> Keep earlier links
      </label>
    `;
  }
}
