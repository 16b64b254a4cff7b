import { shortest, summarize } from '../../../core/columns.ts';

/** What the rating column holds. */
export interface ScaleReading {
  /** Plays, clicks or quantities rather than ratings. */
  counts: boolean;
  /** The value that seems to mean "not rated". */
  mark?: number;
  /** The mark is 0, and could as well be an answer. */
  mayBeAnswer?: boolean;
  /** Values outside this range are slips of the hand. */
  range: [low: number, high: number];
}

/** What the column's name or the user says. */
export interface Said {
  counts?: boolean;
  missing?: number | 'none';
  /** The scale starts at 0. */
  fromZero?: boolean;
}

/** Shares are judged from at most this many values, evenly spread. */
const SAMPLE_SIZE = 100_000;
const USUAL_MARKS = [99, 999, 9999, -99, -999, -9999, -9, -1];
/** From narrow to wide. */
const USUAL_SCALES: [number, number][] = [
  [0, 1],
  [-1, 1],
  [0, 5],
  [-5, 5],
  [0, 10],
  [-10, 10],
  [0, 20],
  [0, 100],
  [-100, 100],
];

/** The narrowest usual scale that holds all but 1% of the values, or all but one of a dozen or more. */
function usualScale(sorted: Float32Array): [number, number] | undefined {
  const spare = Math.max(sorted.length / 100, sorted.length >= 12 ? 1 : 0);
  const outside = ([low, high]: [number, number]) =>
    sorted.reduce((count, value) => count + +(value < low || value > high), 0);
  return USUAL_SCALES.find((scale) => outside(scale) <= spare);
}

/** A usual mark far from a scale that the other values keep to, or a pile of zeros below a rarely used 1. */
function findMark(sorted: Float32Array, fromZero = false): number | undefined {
  for (const mark of USUAL_MARKS.filter((usual) => sorted.includes(usual))) {
    const rest = sorted.filter((value) => value !== mark);
    const scale = rest.length > 0 ? usualScale(rest) : undefined;
    if (!scale || (mark > 0 ? mark < 4 * scale[1] : mark >= scale[0])) continue;
    // −1 is a rating on a scale such as −1, 0, 1, 2.
    if (mark !== -1 || rest.at(-1)! >= 4) return mark;
  }
  const levels = [...new Set(sorted)];
  const times = (level: number) => sorted.lastIndexOf(level) - sorted.indexOf(level) + 1;
  if (fromZero || levels[0] !== 0 || levels.length < 4 || levels.length > 102 || levels[1]! < 0.5) return undefined;
  const zeros = times(0);
  const next = times(levels[1]!);
  const risesAgain = levels.slice(2).some((level) => times(level) > 1.5 * next);
  return zeros >= Math.max(5, sorted.length / 5) && zeros > 3 * next && risesAgain ? 0 : undefined;
}

/** Counts have a long tail: many different values, most of them far below the largest. */
function looksLikeCounts(sorted: Float32Array): boolean {
  const at = (share: number) => sorted[Math.floor(share * (sorted.length - 1))]!;
  const tail = new Set(sorted.filter((value) => value > Math.max(10, 3 * at(0.5))));
  return (
    at(0.1) >= 0 && tail.size >= 4 && at(0.98) > 4 * at(0.5) && at(1) > 10 * at(0.5) && (at(1) > 100 || at(0.3) <= 1)
  );
}

/** Distinct, in ascending order. */
function valuesOutside(values: Float32Array, low: number, high: number): Float32Array {
  const outside = new Set<number>();
  for (let at = 0; at < values.length; at++) if (values[at]! < low || values[at]! > high) outside.add(values[at]!);
  return Float32Array.from(outside).sort();
}

/** The usual scale, stretched over any values that continue it without a gap. */
function findRange(sorted: Float32Array, values: Float32Array): [number, number] {
  const scale = usualScale(sorted);
  if (!scale) return [-Infinity, Infinity];
  let [low, high] = scale;
  const gap = Math.max(1, (high - low) / 10);
  const outside = valuesOutside(values, low, high);
  for (const value of outside) if (value > high && value - high <= gap) high = value;
  for (const value of outside.reverse()) if (value < low && low - value <= gap) low = value;
  return [low, high];
}

function sample(values: Float32Array): Float32Array {
  if (values.length <= SAMPLE_SIZE) return values.slice();
  const picks = new Float32Array(SAMPLE_SIZE);
  // The golden ratio spreads the picks without locking on to a period in the file, such as a wide sheet's width.
  for (let n = 0; n < SAMPLE_SIZE; n++) {
    const place = n * 0.6180339887498949;
    picks[n] = values[Math.floor((place - Math.floor(place)) * values.length)]!;
  }
  return picks;
}

/** Reads the scale of a column of ratings. */
export function readScale(values: Float32Array, { counts: named, missing, fromZero }: Said): ScaleReading {
  const sorted = sample(values).sort();
  const given = typeof missing === 'number' ? Math.fround(missing) : undefined;
  const counts = named ?? looksLikeCounts(sorted);
  // A play count of 99 is real.
  if (counts || missing === 'none') return { counts, mark: given, range: [-Infinity, Infinity] };
  const mark = given ?? findMark(sorted, fromZero);
  // Stars start at 1, and no scale has most of its answers at its foot. But people do answer 0 out of 10.
  const mayBeAnswer = given === undefined && mark === 0 && sorted.at(-1)! > 5 && sorted[sorted.length >> 1]! > 0;
  return {
    counts,
    mark,
    mayBeAnswer,
    range: findRange(
      sorted.filter((value) => value !== mark),
      values,
    ),
  };
}

/** "1 to 5". */
export function describeScale(values: Float32Array): string {
  const { min, max } = summarize(values);
  return `${shortest(min)} to ${shortest(max)}`;
}
