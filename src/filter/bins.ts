import { NONE } from '../core/columns.ts';
import type { NumericField } from '../core/fields.ts';
import { type Calendar, UNIT_SECONDS } from './calendar.ts';
import { TO } from './condition.ts';
import { TIME_UNITS, type TimeUnit } from './selection.ts';

/** Numbers or times in ordered classes. */
export interface Bins {
  /** Each bin's lowest value, and then the last one's end. */
  bounds: number[];
  /** Each bin's lowest and highest value, as a condition writes them. */
  ends: [from: string, to: string][];
  /** Each row's bin, or `NONE`. */
  codes: Uint32Array;
  /** Of times: the unit in use, and those that give few enough periods. */
  unit?: TimeUnit;
  units?: TimeUnit[];
  /** Of times: all before the first period, and all after the last, as a condition writes them. */
  outer?: [before: string, after: string];
}

/** So many distinct numbers, or fewer, have a bin each. */
const MOST_SINGLES = 24;
const USUAL_PERIODS = 100;
const MOST_PERIODS = 5000;
const SAMPLE = 10_000;
/** Dates from the year 1 to 9999 can be written. */
const isDate = (time: number) => time > -62e9 && time < 253e9;

export const rangeOf = ([from, to]: [string, string]) => (from === to ? from : `${from}${TO}${to}`);

function codesOf(values: NumericField['values'], bounds: number[]): Uint32Array {
  const edges = Float64Array.from(bounds);
  const codes = new Uint32Array(values.length).fill(NONE);
  for (let row = 0, bin = 0; row < values.length; row++) {
    const value = values[row]!;
    if (!(value >= edges[0]! && value < edges[edges.length - 1]!)) continue;
    // Rows in order of time mostly stay in their bin.
    if (value < edges[bin]! || value >= edges[bin + 1]!) {
      bin = 0;
      for (let span = edges.length - 1; span > 1; span -= span >> 1)
        bin += value >= edges[bin + (span >> 1)]! ? span >> 1 : 0;
    }
    codes[row] = bin;
  }
  return codes;
}

/** Evenly spaced rows' values, in ascending order. */
function sortedSample(values: NumericField['values'], isValid: (value: number) => boolean): Float64Array {
  const stride = Math.ceil(values.length / SAMPLE);
  const sample = Float64Array.from({ length: Math.ceil(values.length / stride) || 0 }, (_, at) => values[at * stride]!);
  const valid = sample.filter(isValid);
  return (valid.length > SAMPLE / 10 ? valid : Float64Array.from(values.filter(isValid))).sort();
}

const quantile = (sorted: Float64Array, share: number) => sorted[Math.round(share * (sorted.length - 1))] ?? 0;

/** The distinct values in ascending order, if they are few. */
function fewValues(values: NumericField['values']): number[] | undefined {
  const distinct = new Set<number>();
  for (let row = 0; row < values.length; row++) {
    if (Number.isFinite(values[row]) && distinct.add(values[row]!).size > MOST_SINGLES) return undefined;
  }
  return [...distinct].sort((a, b) => a - b);
}

/** Round bounds over most of the values: evenly spaced, or in steps of 1, 2 and 5 if they have a long tail. */
function roundBounds(sorted: Float64Array, count: number): number[] {
  const [low, middle, high] = [0.01, 0.5, 0.99].map((share) => quantile(sorted, share)) as [number, number, number];
  const steps = (from: number, to: number) =>
    Array.from({ length: Math.ceil(Math.log10(to)) - Math.floor(Math.log10(from)) + 1 }, (_, at) =>
      [1, 2, 5].map((digit) => Number(`${digit}e${Math.floor(Math.log10(from)) + at}`)),
    ).flat();
  if (high > 0 && high - middle > 8 * (middle - quantile(sorted, 0.1))) {
    const least = Math.max(
      high / 1e5,
      sorted.find((value) => value >= low && value > 0)!,
    );
    const tail = steps(least, high).filter((bound) => bound > least / 2.5 && bound <= high);
    if (tail.length > 3) return [0, ...tail];
  }
  const wanted = (high - low || Math.abs(high) || 1) / count;
  const step = steps(wanted, wanted).find((size) => size >= wanted)!;
  const first = Math.floor(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, at) => +((first + at) * step).toPrecision(12));
}

/** The outer bins take every value beyond the round bounds. A bin's ends are values that it has. */
export function binNumbers({ values }: NumericField, count: number): Bins {
  const isSingle = values instanceof Float32Array;
  const starts = fewValues(values) ?? [-Number.MAX_VALUE, ...roundBounds(sortedSample(values, Number.isFinite), count)];
  const all = [...starts.map((start) => (isSingle ? Math.fround(start) : start)), Infinity];
  const codes = codesOf(values, all);
  const lowest = starts.map(() => Infinity);
  const highest = starts.map(() => -Infinity);
  for (let row = 0; row < codes.length; row++) {
    const bin = codes[row]!;
    if (bin === NONE) continue;
    if (values[row]! < lowest[bin]!) lowest[bin] = values[row]!;
    if (values[row]! > highest[bin]!) highest[bin] = values[row]!;
  }
  const write = (value: number) => {
    const short = [7, 8, 9].map((digits) => +value.toPrecision(digits)).find((own) => Math.fround(own) === value);
    return String((isSingle ? short : undefined) ?? value);
  };
  const skipped = Math.max(0, lowest.findIndex(Number.isFinite));
  if (skipped > 0) for (let row = 0; row < codes.length; row++) if (codes[row] !== NONE) codes[row]! -= skipped;
  const ends = starts.map((start, bin): [string, string] =>
    lowest[bin]! > highest[bin]! ? [String(start), String(start)] : [write(lowest[bin]!), write(highest[bin]!)],
  );
  return { bounds: all.slice(skipped), ends: ends.slice(skipped), codes };
}

/** Calendar periods that cover the times. A few stray dates far from the rest are in none. */
export function binTimes({ values }: NumericField, calendar: Calendar, wanted?: TimeUnit): Bins {
  const sorted = sortedSample(values, isDate);
  const [early, late] = [quantile(sorted, 0.01), quantile(sorted, 0.99)];
  const reach = 3 * (late - early) + UNIT_SECONDS.day;
  let [first, last] = [early, late];
  for (let row = 0; row < values.length; row++) {
    const time = values[row]!;
    if (time < first && time >= early - reach && isDate(time)) first = time;
    if (time > last && time <= late + reach && isDate(time)) last = time;
  }
  const within = (most: number) =>
    TIME_UNITS.filter((own) => own === 'year' || (last - first) / UNIT_SECONDS[own] < most);
  const units = within(MOST_PERIODS);
  const unit = wanted && units.includes(wanted) ? wanted : within(USUAL_PERIODS)[0]!;
  const bounds = calendar.bounds(first, last, unit);
  const ends = bounds
    .slice(1)
    .map((end, bin): [string, string] => [calendar.name(bounds[bin]!, unit), calendar.name(end - 1, unit)]);
  const before = `${TO}${calendar.name(bounds[0]! - 1, unit)}`;
  const after = `${calendar.name(bounds.at(-1)!, unit)}${TO}`;
  return { bounds, ends, codes: codesOf(values, bounds), unit, units, outer: [before, after] };
}
