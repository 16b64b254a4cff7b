import { sum } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { groupLinks, mergeRepeats, transpose, unite } from '../../core/graph.ts';
import { checkpoint } from '../../core/job.ts';
import { analyze, checkAnalysis } from '../../network/analysis.ts';
import { type Collection, type Tools, within } from '../context.ts';
import type { Accounts } from './accounts.ts';

/**
 * Each account's influence: its PageRank in the network of mentions and replies, scaled so that the mean is 1. That
 * network falls into many parts, and so has no one Perron vector. With PageRank's damping it has.
 */
export async function findInfluence(
  collection: Collection,
  { names, source, target }: Accounts,
  { compute, job }: Tools,
): Promise<Float32Array> {
  if (source.length === 0) return new Float32Array(names.length).fill(1);
  const nodes = names.length;
  const weights = new Float32Array(source.length).fill(1);
  await checkpoint(job);
  const incoming = mergeRepeats(transpose(groupLinks(nodes, source, target, weights)));
  await checkpoint(job);
  const outgoing = transpose(incoming);
  const graph = { nodes, directed: true, incoming, outgoing, either: unite(outgoing, incoming) };
  const content = { graph, nodes: new Dictionary(), labels: [], attributes: [], rows: collection.posts.rows };
  const { scores } = await analyze(
    compute,
    content,
    checkAnalysis({ only: ['pagerank'] }),
    within(job, 'authors', 0, 1),
  );
  const own = scores[0]!.values!;
  const mean = sum(own) / nodes;
  return Float32Array.from(own, (score) => score / mean);
}
