import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import { formatCount } from '../../core/text.ts';
import { pathIcon } from '../parts/icons.ts';
import { END } from './lesson.ts';
import type { Player } from './player.ts';

const SPEEDS = [1, 4, 16, 64];

const ICONS = {
  Reset: 'M5 5v5h5M5.3 10A7.3 7.3 0 1 1 5 14',
  'Step back': 'M15 6l-6 6 6 6',
  Play: 'M8 5.5v13l10.5-6.5z',
  Pause: 'M7.5 6h2.5v12H7.5zM14 6h2.5v12H14z',
  Step: 'M9 6l6 6-6 6',
  'Go to the end': 'M7 6l6 6-6 6M17 6v12',
};

function key(label: keyof typeof ICONS, press: () => void, style = '') {
  return html`<button class="button square ${style}" aria-label=${label} title=${label} @click=${press}>
    ${pathIcon(ICONS[label])}
  </button>`;
}

/** Play, pause, step and scrub. */
export function transportView(player: Player, unit: string) {
  const { step, lastStep, isPlaying } = player;
  const valueOf = (event: Event) => Number((event.target as HTMLInputElement).value);
  return html`<div class="row transport" role="group" aria-label="Playback">
    ${key('Reset', () => player.goTo(0))} ${key('Step back', () => player.goTo(player.step - 1))}
    ${key(isPlaying ? 'Pause' : 'Play', () => (isPlaying ? player.pause() : player.play()), 'primary')}
    ${key('Step', () => player.goTo(player.step + 1))} ${key('Go to the end', () => player.goTo(END))}
    <select aria-label="Speed" @change=${(event: Event) => (player.speed = valueOf(event))}>
      ${SPEEDS.map((speed) => html`<option value=${speed}>${speed}×</option>`)}
    </select>
    <input
      class="grow"
      type="range"
      aria-label=${unit}
      max=${lastStep}
      .value=${live(String(step))}
      @input=${(event: Event) => player.goTo(valueOf(event))}
    />
    <span class="count">${unit} <b>${formatCount(step)}</b> of ${formatCount(lastStep)}</span>
  </div>`;
}
