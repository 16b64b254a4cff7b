import { chiSquareTail, reduceRanks } from '../../../algorithms/stats/friedman.ts';
import { rankBlocks } from '../../../algorithms/stats/ranks.ts';
import { sequence, sum } from '../../../core/columns.ts';
import type { State } from './state.ts';

const CURVE_POINTS = 80;
/** The curve reaches at least this far, where every p has all but vanished. */
const CURVE_END = 16;

/** One author as a shard of the map step, which stores only counts above zero. */
function rankAuthor(counts: number[]) {
  const columns = sequence(counts.length).filter((word) => counts[word]! > 0);
  const weights = Float32Array.from(columns, (word) => counts[word]!);
  return rankBlocks({
    rows: { start: Uint32Array.of(0, columns.length), columns, weights },
    treatments: counts.length,
  });
}

/** Frame n is the test on the first n authors. */
export async function trace({ counts, authors, words }: State) {
  const shards = counts.slice(0, authors).map((row) => rankAuthor(row.slice(0, words)));
  const ranks = await Promise.all(shards.map(async (shard) => [...(await reduceRanks([shard], words)).meanRanks]));
  const frames = await Promise.all(
    Array.from({ length: authors + 1 }, async (_, blocks) => {
      const ranked = shards.slice(0, blocks);
      const { meanRanks, statistic, p } = await reduceRanks(ranked, words);
      const rankSums = Array.from(meanRanks, (mean) => Math.round(2 * mean * blocks) / 2 || 0);
      return { rankSums, squares: sum(ranked.map(({ squares }) => squares)), statistic, p };
    }),
  );
  const end = Math.max(CURVE_END, ...frames.map(({ statistic }) => 1.1 * statistic));
  const tail = Array.from({ length: CURVE_POINTS + 1 }, (_, point) => (end * point) / CURVE_POINTS).map(
    (statistic) => ({ statistic, p: chiSquareTail(statistic, words - 1) }),
  );
  return { frames, ranks, tail };
}
