import type { Index, Neighbours } from '../../algorithms/text/neighbours.ts';
import { rowCount, type WeightedRows } from '../../algorithms/text/vectors.ts';
import { NONE } from '../../core/columns.ts';
import { groupLinks, transpose, unite } from '../../core/graph.ts';
import { shared } from '../../core/shared.ts';
import type { Tools } from '../context.ts';

const QUERIES_PER_SHARD = 4000;

export interface NeighbourSearch {
  wanted: number;
  budget: number;
  onProgress?(fraction: number): void;
}

/** `findNeighbours` for every query, in the pool. With no `queries`, the index's own rows are the queries. */
export async function nearestMessages(
  given: Index,
  others: WeightedRows | undefined,
  { wanted, budget, onProgress }: NeighbourSearch,
  { map, job }: Pick<Tools, 'map' | 'job'>,
): Promise<Neighbours> {
  const index = { rows: shared(given.rows), postings: shared(given.postings) };
  const queries = others ? shared(others) : index.rows;
  const count = rowCount(queries);
  const found = { rows: new Uint32Array(count * wanted), cosines: new Float32Array(count * wanted) };
  const input = (first: number, end: number) => ({ index, queries, first, end, isOwn: !others, wanted, budget });
  let done = 0;
  for await (const { rows, cosines } of map(
    'neighbours',
    { count, length: QUERIES_PER_SHARD, input, shares: true, onProgress },
    job,
  )) {
    found.rows.set(rows, done);
    found.cosines.set(cosines, done);
    done += rows.length;
  }
  return found;
}

/** An undirected graph of the neighbours. A link that both ends chose weighs its cosine, and one that only one did, half. */
export function toLinks({ rows, cosines }: Neighbours, wanted: number): WeightedRows {
  const from = new Uint32Array(rows.length);
  const to = new Uint32Array(rows.length);
  const weights = new Float32Array(rows.length);
  let count = 0;
  for (let place = 0; place < rows.length; place++) {
    if (rows[place] === NONE || !(cosines[place]! > 0)) continue;
    from[count] = Math.floor(place / wanted);
    to[count] = rows[place]!;
    weights[count++] = cosines[place]! / 2;
  }
  // Grouped by their far end, the links come out with their rows in order.
  const incoming = groupLinks(rows.length / wanted, to.subarray(0, count), from.subarray(0, count), weights);
  return unite(transpose(incoming), incoming) as WeightedRows;
}
