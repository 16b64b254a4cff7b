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

/** What is wrong with a number, or nothing. The browser shows it at the field, and does not submit the form. */
function complaint({ title, integer, bounds = {} }: SettingDescription, value: number): string {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = bounds as Record<string, number>;
  const rules: [isBroken: boolean, wanted: string][] = [
    [integer && Math.abs(value % 1) > 0, 'a whole number'],
    [value < minimum!, `at least ${minimum}`],
    [value <= exclusiveMinimum!, `above ${exclusiveMinimum}`],
    [value > maximum!, `at most ${maximum}`],
    [value >= exclusiveMaximum!, `below ${exclusiveMaximum}`],
  ];
  const broken = rules.find(([isBroken]) => isBroken);
  return broken ? `${title} must be ${broken[1]}.` : '';
}

/** A control made from a setting's schema. Left empty, it shows the value that was `used`. */
export function settingField(setting: SettingDescription, given: unknown, used?: unknown) {
  const { key, title, description, integer, choices } = setting;
  const check = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    input.setCustomValidity(complaint(setting, input.valueAsNumber));
  };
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
        @input=${check}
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
