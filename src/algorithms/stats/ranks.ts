import type { Adjacency } from '../../core/graph.ts';

/** Some blocks' ranks. Every treatment has `zeroRanks`, and those in `columns` have `excess` more. */
export interface RankShard {
  blocks: number;
  zeroRanks: number;
  columns: Uint32Array;
  excess: Float64Array;
  /** Σ (rank − mean rank)² over all cells. */
  squares: number;
}

/**
 * The map step of the Friedman test: ranks within each row, where ties take their mean rank. Stored values are positive.
 * A row's zeros all tie, so it costs only its stored entries.
 */
export function rankBlocks({ rows, treatments }: { rows: Required<Adjacency>; treatments: number }): RankShard {
  const { start, columns, weights } = rows;
  const middle = (treatments + 1) / 2;
  const excess = new Float64Array(columns.length);
  const order: number[] = [];
  let zeroRanks = 0;
  let squares = 0;
  for (let row = 0; row < start.length - 1; row++) {
    order.length = 0;
    for (let at = start[row]!; at < start[row + 1]!; at++) order.push(at);
    order.sort((a, b) => weights[a]! - weights[b]!);
    const zeros = treatments - order.length;
    const zeroRank = (zeros + 1) / 2;
    zeroRanks += zeroRank;
    squares += zeros * (zeroRank - middle) ** 2;
    for (let first = 0, end = 0; first < order.length; first = end) {
      while (end < order.length && weights[order[end]!] === weights[order[first]!]) end++;
      const rank = zeros + (first + 1 + end) / 2;
      squares += (end - first) * (rank - middle) ** 2;
      for (let tied = first; tied < end; tied++) excess[order[tied]!] = rank - zeroRank;
    }
  }
  return { blocks: start.length - 1, zeroRanks, columns, excess, squares };
}
