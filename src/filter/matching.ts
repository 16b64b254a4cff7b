import { signed } from '../core/columns.ts';
import { InputError } from '../core/errors.ts';
import type { CodedField, Field, NumericField } from '../core/fields.ts';
import { memoized } from '../core/memoized.ts';
import { fold } from '../core/search.ts';
import { quote } from '../core/text.ts';
import type { Calendar } from './calendar.ts';
import { type Condition, formatCondition, TO } from './condition.ts';

/** From the first, and before the second. */
type Span = [from: number, until: number];

const folded = memoized((values: string[]) => values.map(fold));

/** With a decimal point or a decimal comma. */
const toNumber = (text: string) => (text.trim() === '' ? NaN : Number(text.replace(/^(-?\d+),(\d{1,2})$/, '$1.$2')));

/** A double just above a number. */
const justAbove = (value: number) => value + (Math.abs(value) * Number.EPSILON || Number.MIN_VALUE);

/** The values that a number or a date stands for. */
function spanOf(field: NumericField, text: string, calendar: Calendar): Span {
  if (field.type === 'time') {
    const span = calendar.span(text);
    if (span) return span;
    throw new InputError(`${quote(field.name)} holds times, and ${quote(text)} is no date like 2024-03-31 or 2024-03.`);
  }
  const number = field.values instanceof Float32Array ? Math.fround(toNumber(text)) : toNumber(text);
  if (!Number.isFinite(number))
    throw new InputError(`${quote(field.name)} holds numbers, and ${quote(text)} is not one.`);
  return [number, justAbove(number)];
}

/** What a condition on numbers or times lets through, before any negation. A blank is left out. */
export function spansOf(field: NumericField, { operator, values }: Condition, calendar: Calendar): Span[] {
  const span = (text: string) => spanOf(field, text.trim(), calendar);
  const equals = operator === '=' || operator === '!=';
  return (equals ? values.filter(Boolean) : values).map((value) => {
    if (equals) {
      const [first = '', last = first] = value.split(TO);
      return [first ? span(first)[0] : -Infinity, last ? span(last)[1] : Infinity];
    }
    const [from, until] = span(value);
    return operator[0] === '<'
      ? [-Infinity, operator === '<' ? from : until]
      : [operator === '>' ? until : from, Infinity];
  });
}

function matchNumbers(field: NumericField, condition: Condition, calendar: Calendar): Uint8Array {
  if (condition.operator.endsWith('~'))
    throw new InputError(`${quote(field.name)} holds ${field.type}s, so it has no text to search. Use =, < or >.`);
  const { values } = field;
  const mask = new Uint8Array(values.length);
  for (const [from, until] of spansOf(field, condition, calendar)) {
    for (let row = 0; row < values.length; row++) mask[row]! |= +(values[row]! >= from) & +(values[row]! < until);
  }
  if (condition.values.includes(''))
    for (let row = 0; row < values.length; row++) mask[row]! |= +Number.isNaN(values[row]);
  return mask;
}

/** Marks the values that are a wanted one, or list it. Case and accents count only where some value is exactly it. */
function markEqual({ name, values, parts, aliases }: CodedField, wanted: string, marks: Uint8Array): void {
  const plain = fold(wanted);
  const number = /^0\d/.test(wanted) ? NaN : toNumber(wanted);
  const tests: ((text: string) => boolean)[] = [
    (text) => text === wanted,
    (text) =>
      fold(text) === plain ||
      (Number.isSafeInteger(Math.trunc(number)) && toNumber(text) === number && !/^0\d/.test(text)),
  ];
  for (const test of tests) {
    let isFound = false;
    for (let code = 0; code < values.length; code++) {
      if (!test(values[code]!) && !parts?.[code]!.some(test) && aliases?.[code] !== wanted) continue;
      marks[code] = 1;
      isFound = true;
    }
    if (isFound) return;
  }
  const known = [...new Set(parts?.slice(0, 9).flat() ?? values.slice(0, 3))].slice(0, 3).map(quote).join(', ');
  throw new InputError(`The column ${quote(name)} has no value ${quote(wanted)}. Its values look like ${known}.`);
}

/** Marks the distinct values that pass. */
function matchValues(field: CodedField, condition: Condition, calendar: Calendar): Uint8Array {
  const { name, values } = field;
  const marks = new Uint8Array(values.length);
  if (/[<>]/.test(condition.operator)) {
    const numbers = Float64Array.from(values, toNumber);
    if (!numbers.some(Number.isFinite))
      throw new InputError(`The condition ${quote(formatCondition(condition))} needs numbers on both sides.`);
    return matchNumbers({ name, type: 'number', values: numbers }, condition, calendar);
  }
  for (const wanted of condition.values.filter(Boolean)) {
    if (condition.operator.endsWith('=')) {
      markEqual(field, wanted, marks);
      continue;
    }
    const words = fold(wanted).split(/\s+/);
    const texts = folded(values);
    for (let code = 0; code < texts.length; code++) marks[code]! |= +words.every((word) => texts[code]!.includes(word));
  }
  return marks;
}

function matchTexts(field: CodedField, condition: Condition, calendar: Calendar): Uint8Array {
  const marks = matchValues(field, condition, calendar);
  const passes = new Uint8Array(marks.length + 1).fill(+condition.values.includes(''));
  passes.set(marks, 1);
  const codes = signed(field.codes);
  const mask = new Uint8Array(codes.length);
  for (let row = 0; row < codes.length; row++) mask[row] = passes[codes[row]! + 1]!;
  return mask;
}

/** 1 for each row that passes. A blank cell passes only a negation, or a condition that asks for blanks. */
export function matchField(field: Field, condition: Condition, calendar: Calendar): Uint8Array {
  const mask = 'codes' in field ? matchTexts(field, condition, calendar) : matchNumbers(field, condition, calendar);
  if (condition.operator[0] === '!') for (let row = 0; row < mask.length; row++) mask[row]! ^= 1;
  return mask;
}
