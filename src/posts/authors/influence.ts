import { concatenate, largestAt, NONE, sequence, sum } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { groupLinks, mergeRepeats, transpose, unite } from '../../core/graph.ts';
import { checkpoint } from '../../core/job.ts';
import { analyze, checkAnalysis } from '../../network/analysis.ts';
import { type Collection, type Tools, within } from '../context.ts';
import type { Groups } from '../topics/groups.ts';
import type { Accounts } from './accounts.ts';

/** Writing like someone says less than naming them, which counts 1. */
const ECHO = 0.1;
/** Each account also has a link of this weight to no one, so that a star's single reply does not pass on all of its fame. */
const KEPT = 20;

/** For each linked post, a link from its author to that of the post at the end of its strongest trail. */
function echoes({ posts: { author } }: Collection, { linked, trails, firstPost }: Groups) {
  const authorOf = (at: number) => author!.indices[firstPost[linked[at]!]!]!;
  const source: number[] = [];
  const target: number[] = [];
  for (let at = 0; at < linked.length; at++) {
    const first = trails.start[at]!;
    const end = trails.start[at + 1]!;
    const other =
      first < end ? authorOf(trails.columns[first + largestAt(trails.weights.subarray(first, end))]!) : NONE;
    if (other === NONE || authorOf(at) === NONE || other === authorOf(at)) continue;
    source.push(authorOf(at));
    target.push(other);
  }
  return { source: Uint32Array.from(source), target: Uint32Array.from(target) };
}

/**
 * Each account's influence, where the mean is 1. The graph of mentions, replies and echoes falls into many parts, and so
 * has no one Perron vector. With PageRank's damping it has.
 */
export async function findInfluence(
  collection: Collection,
  accounts: Accounts,
  groups: Groups | undefined,
  { compute, job }: Tools,
): Promise<Float32Array> {
  await checkpoint(job);
  const nobody = accounts.names.length;
  const nodes = nobody + 1;
  const echoed = groups ? echoes(collection, groups) : { source: new Uint32Array(), target: new Uint32Array() };
  const source = concatenate(concatenate(accounts.source, echoed.source), sequence(nobody));
  const target = concatenate(concatenate(accounts.target, echoed.target), new Uint32Array(nobody).fill(nobody));
  const weights = new Float32Array(source.length)
    .fill(ECHO)
    .fill(1, 0, accounts.source.length)
    .fill(KEPT, source.length - nobody);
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
  const own = scores[0]!.values!.subarray(0, nobody);
  const mean = sum(own) / nobody;
  return Float32Array.from(own, (score) => score / mean);
}
