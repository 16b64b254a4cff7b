import { html } from 'lit';
import { live } from 'lit/directives/live.js';

/** A labelled menu. `choices` maps each value to its label. */
export function menu(
  label: string,
  choices: [value: string, label: string][],
  value: string,
  onChange: (value: string) => void,
) {
  return html`<label class="field">
    <span>${label}</span>
    <select @change=${(event: Event) => onChange((event.target as HTMLSelectElement).value)}>
      ${choices.map(([choice, text]) => html`<option value=${choice} .selected=${live(choice === value)}>${text}</option>`)}
    </select>
  </label>`;
}

/** A labelled box of text, which reports when it is left. */
export function textBox(label: string, value: string, placeholder: string, onChange: (value: string) => void) {
  return html`<label class="field">
    <span>${label}</span>
    <input
      type="text"
      .value=${value}
      placeholder=${placeholder}
      @change=${(event: Event) => onChange((event.target as HTMLInputElement).value.trim())}
    />
  </label>`;
}

/** A button that opens the file picker. */
export function fileButton(label: string, style: string, onChoose: (files: File[]) => void) {
  function onChange(event: Event): void {
    const input = event.target as HTMLInputElement;
    const files = [...input.files!];
    input.value = ''; // So that choosing the same file again is also a change.
    onChoose(files);
  }
  return html`<label class="button ${style}"
    >${label}<input class="unseen" type="file" multiple @change=${onChange}
  /></label>`;
}
