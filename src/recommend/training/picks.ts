import { gather, NONE, passing, sequence, tally, topOf } from '../../core/columns.ts';
import { type Pattern, rowOf, toPattern } from '../../core/csr.ts';
import { type Adjacency, strengths, transpose } from '../../core/graph.ts';
import { checkpoint, inTurns, type Job } from '../../core/job.ts';
import type { Random } from '../../core/random.ts';
import type { Ratings } from '../../core/ratings.ts';
import type { Size } from '../model.ts';

/** The pairs of items that are counted: about three seconds of two cores. */
const MOST_PAIRS = 4e9;

export const pairSeconds = ({ pairs }: Size) => 7e-10 * Math.min(MOST_PAIRS, pairs);

/** Who has which of the most popular items, numbered in the items' order. */
export interface Picks {
  /** The item that each number stands for. */
  items: Uint32Array;
  byUser: Adjacency;
  byItem: Adjacency;
}

/** Adds, as further users, runs of `length` rows that follow each other in time. Each run overlaps the last by half. */
async function withStretches(rowsByUser: Pattern, time: ArrayLike<number>, length: number, job: Job): Promise<Pattern> {
  const start = Array.from(rowsByUser.start);
  const columns = new Uint32Array(3 * rowsByUser.columns.length);
  columns.set(rowsByUser.columns);
  await inTurns(rowsByUser.start.length - 1, job, (user) => {
    const rows = rowOf(rowsByUser, user).sort((a, b) => (time[a] || 0) - (time[b] || 0) || a - b);
    for (let first = -length / 2; first < rows.length; first += length / 2) {
      const run = rows.subarray(Math.max(0, first), first + length);
      columns.set(run, start.at(-1));
      start.push(start.at(-1)! + run.length);
    }
  });
  return { start: Uint32Array.from(start), columns: columns.subarray(0, start.at(-1)) };
}

/**
 * A user with n items has n² pairs. Where there are too many, a random part of the users stands for all.
 * A pick counts once, or if `isWeighted` as much as its value.
 */
export async function popularPicks(
  ratings: Ratings,
  most: number,
  random: Random,
  job: Job,
  { stretch = 0, isWeighted = false } = {},
): Promise<Picks> {
  const counts = new Float64Array(ratings.items);
  ratings.item.forEach((item, row) => (counts[item]! += isWeighted ? ratings.value[row]! : 1));
  const items = Uint32Array.from(
    topOf(
      counts,
      most,
      sequence(ratings.items).filter((item) => counts[item]! > 0),
    ),
  ).sort();
  const numbers = new Uint32Array(ratings.items).fill(NONE);
  items.forEach((item, number) => (numbers[item] = number));
  const share =
    MOST_PAIRS / tally(ratings.user, ratings.users).reduce((total, count) => total + Math.min(count, most) ** 2, 0);
  const isCounted = random.choose(Math.ceil(Math.min(1, share) * ratings.users), ratings.users);
  const { user, item, time } = ratings;
  await checkpoint(job);
  const rows = passing(user.length, (row) => numbers[item[row]!] !== NONE && isCounted[user[row]!] === 1);
  await checkpoint(job);
  const own = toPattern(ratings.users, gather(user, rows), rows);
  await checkpoint(job);
  const { start, columns } = stretch && time ? await withStretches(own, time, stretch, job) : own;
  const byUser = {
    start,
    columns: gather(numbers, gather(item, columns)),
    weights: isWeighted ? gather(ratings.value, columns) : undefined,
  };
  await checkpoint(job);
  return { items, byUser, byItem: transpose(byUser, items.length) };
}

/** A function of each row's number of entries, or with weights of the sum of their squares. */
export function byCount(rows: Adjacency, weightOf: (count: number) => number): Float64Array {
  return strengths({ ...rows, weights: rows.weights?.map((weight) => weight ** 2) }).map(weightOf);
}

/** The same entries, each times the weight of its row and that of its column. */
export function weigh({ start, columns, weights: own }: Adjacency, ofRow: Float64Array, ofColumn?: Float64Array) {
  const weights = new Float32Array(columns.length);
  for (let row = 0; row < ofRow.length; row++) {
    for (let at = start[row]!; at < start[row + 1]!; at++)
      weights[at] = ofRow[row]! * (ofColumn ? ofColumn[columns[at]!]! : 1) * (own ? own[at]! : 1);
  }
  return { start, columns, weights };
}
