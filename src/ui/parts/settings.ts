import { html } from 'lit';
import type { BackendChoice } from '../../compute/compute.ts';
import { numberOrName, type SettingDescription } from '../../core/options.ts';
import { capitalize } from '../../core/text.ts';

export const BACKENDS: [BackendChoice, string][] = [
  ['auto', 'Automatic'],
  ['gpu', 'GPU (WebGPU)'],
  ['cpu', 'CPU'],
];

export const SEED = { key: 'seed', title: 'Seed', description: 'The same seed gives the same result.', integer: true };

/** A control made from a setting's schema. Left empty, it shows the value that was `used`. */
export function settingField(
  { key, title, description, integer, choices }: SettingDescription,
  given: unknown,
  used?: unknown,
) {
  const control = choices
    ? html`<select name=${key}>
        ${choices.map((choice) => html`<option value=${choice} .selected=${choice === (given ?? used)}>${capitalize(choice)}</option>`)}
      </select>`
    : html`<input
        name=${key}
        type="number"
        step=${integer ? 1 : 'any'}
        .value=${String(given ?? '')}
        placeholder=${given === undefined && used !== undefined ? `Automatic: ${used}` : 'Automatic'}
      />`;
  return html`<label class="field"><span>${title}</span>${control}<small>${description}</small></label>`;
}

/** The fields of a submitted form that are not empty. */
export function filledSettings(event: SubmitEvent) {
  event.preventDefault();
  const filled = [...new FormData(event.target as HTMLFormElement)].filter(([, text]) => text !== '');
  const { seed, ...settings } = Object.fromEntries(filled.map(([key, text]) => [key, numberOrName(String(text))]));
  return { seed: seed as number | undefined, settings };
}
