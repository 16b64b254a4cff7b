import { html } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { quote } from '../../core/text.ts';
import type { Category, ClassName } from '../../posts/sentiment/labels.ts';
import type { Run } from '../run.ts';

/** A form to name the classes of a file's labels, and to put them in order. */
export function classNamesView({ posts }: Run, apply: (classes: ClassName[]) => void) {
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
  return html`<section class="card stack">
    <h2>Name the classes</h2>
    ${keyed(classes, form)}
  </section>`;
}

/** A form for classes of the user's own, for a file with no labels. With none, they are the three feelings again. */
export function ownClassesView({ request: { ownClasses } }: Run, apply: (names?: string[]) => void) {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const written = String(new FormData(event.target as HTMLFormElement).get('classes')).split(',');
    const names = written.map((name) => name.trim()).filter(Boolean);
    apply(names.length > 0 ? names : undefined);
  }
  return html`<form class="card stack" @submit=${submit}>
    <h2>Your own classes</h2>
    <p class="muted">
      It can learn any classes, in any language. Leave the box empty for negative, neutral and positive. Labels that you
      gave for other classes are kept, and come back with those.
    </p>
    <label class="field">
      <span>Classes, with commas between</span>
      <input type="text" name="classes" placeholder="complaint, other" .value=${ownClasses?.join(', ') ?? ''} />
    </label>
    <div><button class="button">Use these classes</button></div>
  </form>`;
}
