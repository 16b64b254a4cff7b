import { LOWEST_SCORE } from '../../compute/kernels/top-k.ts';
import type { Lists, Sums } from '../../compute/lists.ts';
import { NONE, orderDescending } from '../../core/columns.ts';
import type { Pattern } from '../../core/csr.ts';
import { degreeOf, nodesOf } from '../../core/graph.ts';
import { inTurns, type Job } from '../../core/job.ts';

/** Following one link here costs about as much as the kernels take to score this many candidates. */
const LINK_COST = 12;

/** Whether the queries reach few of the candidates, as in a shop where most people have bought two or three things. */
export function reachesFew(terms: Sums[], queries: number, candidates: number): boolean {
  // The candidates are sorted first, which a few queries do not repay.
  let links = candidates * Math.log2(candidates);
  for (const { left, right } of terms)
    for (let at = 0; at < left.columns.length; at++) links += degreeOf(right, left.columns[at]!);
  return LINK_COST * links < queries * candidates;
}

/**
 * Each query's best candidates by bias plus sum, in time that follows the links and not queries × candidates. Of those
 * that a query does not reach, only the highest biases can make its list. Sums and ties are as in the kernels.
 */
export async function bestReached(
  terms: Sums[],
  biases: Float32Array,
  skip: Pattern,
  length: number,
  job: Job,
): Promise<Lists> {
  const places = nodesOf(skip) * length;
  const ids = new Uint32Array(places).fill(NONE);
  const scores = new Float32Array(places).fill(LOWEST_SCORE);
  const byBias = orderDescending(biases);
  const sums = new Float32Array(biases.length);
  const reached = new Uint32Array(biases.length);
  /** The last query that skipped or reached each candidate. */
  const metBy = new Uint32Array(biases.length).fill(NONE);

  const isAhead = (id: number, score: number, place: number) =>
    score > scores[place]! || (score === scores[place] && id < ids[place]! && ids[place] !== NONE);
  function offer(first: number, id: number, score: number): boolean {
    let place = first + length - 1;
    if (!isAhead(id, score, place)) return false;
    for (; place > first && isAhead(id, score, place - 1); place--) {
      ids[place] = ids[place - 1]!;
      scores[place] = scores[place - 1]!;
    }
    ids[place] = id;
    scores[place] = score;
    return true;
  }

  await inTurns(nodesOf(skip), job, (query) => {
    for (let at = skip.start[query]!; at < skip.start[query + 1]!; at++) metBy[skip.columns[at]!] = query;
    let count = 0;
    for (const { left, right, scale = 1 } of terms) {
      for (let entry = left.start[query]!; entry < left.start[query + 1]!; entry++) {
        const middle = left.columns[entry]!;
        const weight = Math.fround(scale * (left.weights ? left.weights[entry]! : 1));
        for (let at = right.start[middle]!, end = right.start[middle + 1]!; at < end; at++) {
          const id = right.columns[at]!;
          if (metBy[id] !== query) {
            metBy[id] = query;
            sums[id] = 0;
            reached[count++] = id;
          }
          sums[id]! += Math.fround(weight * (right.weights ? right.weights[at]! : 1));
        }
      }
    }
    for (let at = 0; at < count; at++) {
      const id = reached[at]!;
      offer(query * length, id, Math.fround(biases[id]! + sums[id]!));
    }
    for (const id of byBias) if (metBy[id] !== query && !offer(query * length, id, biases[id]!)) break;
  });
  return { ids, scores, length };
}
