import { aboveChance, reduceRanks } from '../../algorithms/stats/friedman.ts';
import { countTerms, rowCount, sliceRows } from '../../algorithms/text/vectors.ts';
import { gather, NONE, sequence } from '../../core/columns.ts';
import { type Pattern, rowOf, toPattern } from '../../core/csr.ts';
import { checkpoint } from '../../core/job.ts';
import { type Collection, reporter, type Tools } from '../context.ts';

const BLOCKS_PER_SHARD = 20_000;
const FALSE_DISCOVERY_RATE = 0.05;

/** Who wrote each post. A post with no author counts as by an author of its own, and so do all posts of a lone author. */
export interface Writers {
  writerOf: Uint32Array;
  count: number;
}

export function writersOf({ posts: { author, count: posts } }: Collection): Writers {
  if (!author || author.dictionary.size < 2) return { writerOf: sequence(posts), count: posts };
  let count = author.dictionary.size;
  return { writerOf: author.indices.map((index) => (index === NONE ? count++ : index)), count };
}

/** The texts of each writer's posts. */
export function textsByWriter(
  { posts }: Collection,
  { writerOf, count }: Writers,
  rows = sequence(posts.count),
): Pattern {
  return toPattern(count, gather(writerOf, rows), gather(posts.text.indices, rows));
}

export interface Relevance {
  blocks: number;
  treatments: number;
  statistic: number;
  p: number;
  /** The significant tokens, strongest first, and how many standard deviations each is above chance. */
  significant: Uint32Array;
  z: Float64Array;
  /** 1 for each post that holds one of them. */
  isRelevant: Uint8Array;
}

/** F-FMCR's second agent: the Friedman test with authors as blocks and words as treatments, ranked in the pool. */
export async function mine(collection: Collection, { map, job }: Tools): Promise<Relevance> {
  const { tokens, isContent, vocabulary } = collection.corpus;
  const tokenOf = sequence(vocabulary.size).filter((token) => isContent[token]);
  const termOf = new Uint32Array(vocabulary.size).fill(NONE);
  tokenOf.forEach((token, term) => (termOf[token] = term));
  const treatments = tokenOf.length;
  await checkpoint(job);
  const counts = countTerms(tokens, textsByWriter(collection, writersOf(collection)), termOf, treatments);
  const input = (first: number, end: number) => ({ rows: sliceRows(counts, first, end), treatments });
  const shards = map(
    'rank',
    { count: rowCount(counts), length: BLOCKS_PER_SHARD, input, onProgress: reporter(job, 'mine') },
    job,
  );
  const { blocks, statistic, p, z } = await reduceRanks(shards, treatments);

  await checkpoint(job);
  const terms = aboveChance(z, FALSE_DISCOVERY_RATE);
  const significant = gather(tokenOf, terms);
  const isSignificant = new Uint8Array(vocabulary.size);
  for (const token of significant) isSignificant[token] = 1;
  await checkpoint(job);
  const isRelevant = Uint8Array.from(
    collection.posts.text.indices,
    (text) => +rowOf(tokens, text).some((token) => isSignificant[token]),
  );
  return { blocks, treatments, statistic, p, significant, z: gather(z, terms), isRelevant };
}
