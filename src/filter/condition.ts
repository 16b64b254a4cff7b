import { InputError } from '../core/errors.ts';
import { quote } from '../core/text.ts';

export type Operator = '=' | '!=' | '<' | '<=' | '>' | '>=' | '~' | '!~';

export interface Condition {
  column: string;
  operator: Operator;
  /** Any one of them will do. An empty one stands for a blank cell. */
  values: string[];
}

const CONDITION = /^(?:"((?:[^"]|"")*)"|(.+?))\s*(!=|!~|<=|>=|[=<>~])\s*(.*)$/s;
/** Between the ends of a range. */
export const TO = '..';

/** Reads `COLUMN=A|B`. A column with a sign in its name is put in double quotes, and a bar in a value is `\|`. */
export function parseCondition(text: string): Condition {
  const [, quoted, bare, operator, rest = ''] = CONDITION.exec(text.trim()) ?? [];
  if (!operator) throw new InputError(`The condition ${quote(text)} should look like genres=Comedy or price<20.`);
  const values = Array.from(`|${rest}`.matchAll(/\|((?:\\[\\|]|[^|])*)/gs), ([, value]) =>
    value!.trim().replace(/\\([\\|])/g, '$1'),
  );
  return { column: quoted?.replaceAll('""', '"') ?? bare!, operator: operator as Operator, values };
}

export function formatCondition({ column, operator, values }: Condition): string {
  const name = /[=<>~!"]|^\s|\s$|^$/.test(column) ? `"${column.replaceAll('"', '""')}"` : column;
  const listed = values.map((value) => value.replace(/[\\|]/g, '\\$&')).join('|');
  return `${name}${operator}${listed.startsWith('=') ? ' ' : ''}${listed}`;
}

/** Some conditions with those on one column replaced, in their place. With no values, they are only removed. */
export function withCondition(conditions: string[] = [], condition: Condition): string[] {
  const isOwn = (text: string) => parseCondition(text).column === condition.column;
  const place = conditions.findIndex(isOwn);
  const others = conditions.filter((text) => !isOwn(text));
  if (condition.values.length === 0) return others;
  return others.toSpliced(place < 0 ? others.length : place, 0, formatCondition(condition));
}

/** The values that a column has been set to equal. */
export function chosenValues(conditions: string[] = [], column: string): string[] {
  return conditions
    .map(parseCondition)
    .flatMap((own) => (own.column === column && own.operator === '=' ? own.values : []));
}

/** Adds a value to those that a column may have, or takes it away if it is among them. */
export function toggleValue(conditions: string[] = [], column: string, value: string): string[] {
  const chosen = chosenValues(conditions, column);
  const values = chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value];
  return withCondition(conditions, { column, operator: '=', values });
}
