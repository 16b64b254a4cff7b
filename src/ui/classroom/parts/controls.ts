import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import type { z } from 'zod';
import type { Sketch } from '../../../classroom/lessons/sketch.ts';
import { menu } from '../../parts/form.ts';
import type { Panel } from '../lesson.ts';

type NumberKey<State> = { [Key in keyof State]: State[Key] extends number ? Key : never }[keyof State] & string;

/** Its range comes from the schema, so a slider and a link allow the same values. */
export function slider<State>({ schema, state, change }: Panel<State>, key: NumberKey<State>, label: string, step = 1) {
  const { minValue, maxValue } = (schema.shape[key] as z.ZodDefault<z.ZodNumber>).unwrap();
  const value = String(state[key]);
  const onInput = (event: Event) =>
    change({ [key]: (event.target as HTMLInputElement).valueAsNumber } as Partial<State>);
  return html`<label class="field slider">
    <span>${label} <b aria-hidden="true">${value}</b></span>
    <input type="range" min=${minValue!} max=${maxValue!} step=${step} .value=${live(value)} @input=${onInput} />
  </label>`;
}

/** Prepared graphs to start drawing from. */
export function graphMenu(graphs: Record<string, Sketch>, graph: Sketch, onChange: (graph: Sketch) => void) {
  const names = Object.keys(graphs);
  const current = names.find((name) => JSON.stringify(graphs[name]) === JSON.stringify(graph));
  const choices = (current ? names : [...names, 'Your own']).map((name): [string, string] => [name, name]);
  return menu('Graph', choices, current ?? 'Your own', (name) => onChange(graphs[name] ?? graph));
}
