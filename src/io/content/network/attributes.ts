import type { AttributeType } from './model.ts';

/** Only what would be written back the same way: `007` and a 64-bit id are text. */
const FORMS: [AttributeType, RegExp][] = [
  ['integer', /^-?(0|[1-9]\d{0,14})$/],
  ['real', /^-?((0|[1-9]\d{0,14})(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i],
  ['boolean', /^(true|false)$/i],
];

/** The declared type if every value fits it, or with none declared the first that fits. Otherwise text. */
export function inferType(values: (string | undefined)[], declared?: AttributeType): AttributeType {
  const fits = ([type, form]: [AttributeType, RegExp]) =>
    type === (declared ?? type) && values.every((value) => value === undefined || form.test(value));
  return FORMS.find(fits)?.[0] ?? 'text';
}

/** The type for one of the names that GEXF and GraphML use. */
export function typeNamed(name = ''): AttributeType {
  if (/^(int|integer|long|short|byte)$/.test(name)) return 'integer';
  return /^(float|double)$/.test(name) ? 'real' : name === 'boolean' ? name : 'text';
}

/** `name`, or if that is taken, `name_2`, `name_3` and so on. It is then taken too. */
export function freeName(name: string, taken: Set<string>): string {
  let free = name;
  for (let copy = 2; taken.has(free.toLowerCase()); copy++) free = `${name}_${copy}`;
  taken.add(free.toLowerCase());
  return free;
}
