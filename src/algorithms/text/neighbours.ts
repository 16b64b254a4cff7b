import { Best } from '../../core/best.ts';
import { NONE } from '../../core/columns.ts';
import { rowStarts } from '../../core/csr.ts';
import { sharedArray } from '../../core/shared.ts';
import { rowCount, TermProbe, type WeightedRows } from './vectors.ts';

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Rows of length 1, and for each term the rows that hold it. */
export interface Index {
  rows: WeightedRows;
  postings: WeightedRows;
}

export interface NeighbourTask {
  index: Index;
  queries: WeightedRows;
  first: number;
  end: number;
  /** Whether the queries are the index's own rows, which are then not their own neighbours. */
  isOwn: boolean;
  wanted: number;
  /** The most postings that a query looks at. */
  budget: number;
}

/** `wanted` places for each query, nearest first. An empty place is `NONE`. */
export interface Neighbours {
  rows: Uint32Array;
  cosines: Float32Array;
}

export function buildIndex(rows: WeightedRows, terms: number): Index {
  const start = rowStarts(rows.columns, terms);
  const next = start.slice();
  const columns = sharedArray(Uint32Array, rows.columns.length);
  const weights = sharedArray(Float32Array, rows.columns.length);
  for (let row = 0; row < rowCount(rows); row++) {
    for (let at = rows.start[row]!; at < rows.start[row + 1]!; at++) {
      const place = next[rows.columns[at]!]!++;
      columns[place] = row;
      weights[place] = rows.weights[at]!;
    }
  }
  return { rows, postings: { start, columns, weights } };
}

/**
 * Each query's nearest rows by cosine, never over all pairs. The rarest terms' postings are read whole, and the common
 * ones share what is left of the budget. The best candidates by that partial sum are then scored exactly.
 */
export function findNeighbours({
  index: { rows, postings },
  queries,
  first,
  end,
  isOwn,
  wanted,
  budget,
}: NeighbourTask): Neighbours {
  const found = {
    rows: new Uint32Array((end - first) * wanted).fill(NONE),
    cosines: new Float32Array((end - first) * wanted),
  };
  const partial = new Float32Array(rowCount(rows));
  const touched = new Uint32Array(Math.min(budget, rowCount(rows)) + 1);
  const likely = new Best(2 * wanted);
  const nearest = new Best(wanted);
  const probe = new TermProbe(rowCount(postings));
  const lengthOf = (at: number) => postings.start[queries.columns[at]! + 1]! - postings.start[queries.columns[at]!]!;
  const entries: number[] = [];

  function gatherCandidates(query: number): number {
    const { start, columns, weights } = postings;
    entries.length = 0;
    for (let at = queries.start[query]!; at < queries.start[query + 1]!; at++)
      if (queries.weights[at]) entries.push(at);
    entries.sort((a, b) => lengthOf(a) - lengthOf(b));
    // Queries read different stretches of a long list. These are scattered, or a sorted file's order would choose neighbours.
    const stretch = (query * GOLDEN_RATIO) % 1;
    let count = 0;
    for (let place = 0, left = budget; place < entries.length; place++) {
      const entry = entries[place]!;
      const all = lengthOf(entry);
      const taken = Math.min(all, Math.floor(left / (entries.length - place)));
      const from = start[queries.columns[entry]!]! + Math.floor((all - taken) * stretch);
      for (let at = from, weight = queries.weights[entry]!; at < from + taken; at++) {
        const row = columns[at]!;
        touched[count] = row;
        count += +(partial[row] === 0);
        partial[row]! += weight * weights[at]!;
      }
      left -= taken;
    }
    return count;
  }

  for (let query = first; query < end; query++) {
    likely.count = nearest.count = 0;
    for (let at = 0, count = gatherCandidates(query); at < count; at++) {
      const row = touched[at]!;
      if (!isOwn || row !== query) likely.offer(row, partial[row]!);
      partial[row] = 0;
    }
    probe.load(queries, query);
    for (let at = 0; at < likely.count; at++) nearest.offer(likely.items[at]!, probe.dot(rows, likely.items[at]!));
    for (let at = 0; at < nearest.count; at++) {
      found.rows[(query - first) * wanted + at] = nearest.items[at]!;
      found.cosines[(query - first) * wanted + at] = nearest.scores[at]!;
    }
  }
  return found;
}
