import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { quote } from '../../core/text.ts';
import type { Category, ClassName } from '../../posts/sentiment/labels.ts';
import type { Run } from '../run.ts';

/** A form to name the classes of a file's labels, and to put them in order. */
export function classNamesView({ posts, inspection }: Run, apply: (classes: ClassName[]) => void) {
  if (inspection!.columns.label === undefined) return nothing;
  const { classes } = posts!;
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const names = form.getAll('name');
    const places = form.getAll('place').map(Number);
    const named = classes.map(({ label }, at) => ({
      label,
      name: String(names[at]).trim() || label,
      place: places[at]!,
    }));
    apply(named.sort((a, b) => a.place - b.place).map(({ label, name }) => ({ label, name })));
  }
  const row = ({ label, name }: Category, at: number) =>
    html`<div class="fields">
      <label class="field"><span>Name of ${quote(label)}</span><input type="text" name="name" value=${name} /></label>
      <label class="field"
        ><span>Place of ${quote(label)}</span><input type="number" name="place" value=${at + 1}
      /></label>
    </div>`;
  const form = html`<form class="stack" @submit=${submit}>
    <p class="muted">
      Classes that are named negative, neutral or positive, with or without “very”, are shown as feelings. Any other
      names are shown as they are, in your order.
    </p>
    ${classes.map(row)}
    <div><button class="button">Use these names</button></div>
  </form>`;
  return html`<details
    class="divided"
    ?open=${classes.every(({ label, name }) => label === name && /^[-\d.]+$/.test(label))}
  >
    <summary><h3>Name the classes</h3></summary>
    ${keyed(classes, form)}
  </details>`;
}
