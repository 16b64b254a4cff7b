import { findCommunities } from '../../algorithms/graph/communities.ts';
import { perronByPart, perronByPartDemand } from '../../algorithms/graph/perron-by-part.ts';
import { buildIndex, type Index } from '../../algorithms/text/neighbours.ts';
import { rowCount, type WeightedRows } from '../../algorithms/text/vectors.ts';
import { gather, NONE, orderDescending, tally, where } from '../../core/columns.ts';
import { gatherRows } from '../../core/csr.ts';
import { checkpoint } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import { type Collection, reporter, type Tools, within } from '../context.ts';
import { fadeByTime, layPheromone } from '../hdao-pfec/colony.ts';
import { nearestMessages, toLinks } from '../hdao-pfec/links.ts';
import { type Topics, weighTopics } from './weights.ts';

const NEIGHBOURS = 20;
/** The postings that a post reads to find its neighbours: more where there are few posts. */
const postingsFor = (posts: number) => Math.round(Math.min(2000, Math.max(500, 3e7 / posts)));
const POSTINGS_TO_VOTE = 150;
/** Past this many messages, a seeded sample forms the groups, and each other message joins those nearest to it. */
const MOST_LINKED = 250_000;
const VOTERS = 5;

export interface Groups extends Topics {
  /** Each message's group, from 0 for the one with most posts, or `NONE` if it shares no word with another. */
  groupOf: Uint32Array;
  count: number;
  /** The messages that are linked, and their links weighted by pheromone. */
  linked: Uint32Array;
  trails: WeightedRows;
  /** Each message's Perron-Frobenius score within its group. */
  centrality: Float32Array;
}

export interface GroupSettings {
  resolution: number;
  rounds: number;
  /** Whether groups are found on the pheromone, and not on plain similarity. */
  antGroups?: boolean;
}

function pickRows(rows: WeightedRows, picked: Uint32Array): WeightedRows {
  if (picked.length === rowCount(rows)) return rows;
  const bits = gatherRows(
    { start: rows.start, columns: new Uint32Array(rows.weights.buffer, rows.weights.byteOffset, rows.weights.length) },
    picked,
  );
  return { ...gatherRows(rows, picked), weights: new Float32Array(bits.columns.buffer) };
}

/** The group with most cosine among a message's nearest linked ones. */
async function vote(index: Index, queries: WeightedRows, partOf: Uint32Array, tools: Tools): Promise<Uint32Array> {
  const { rows, cosines } = await nearestMessages(
    index,
    queries,
    { wanted: VOTERS, budget: POSTINGS_TO_VOTE, onProgress: reporter(tools.job, 'groups', 0.7, 1) },
    tools,
  );
  return new Uint32Array(rowCount(queries)).map((_, query) => {
    let best = NONE;
    let most = 0;
    for (let at = query * VOTERS; at < (query + 1) * VOTERS && rows[at] !== NONE; at++) {
      let support = 0;
      for (let other = at; other < (query + 1) * VOTERS; other++)
        if (partOf[rows[other]!] === partOf[rows[at]!]) support += cosines[other]!;
      if (support > most) {
        best = partOf[rows[at]!]!;
        most = support;
      }
    }
    return best;
  });
}

/** Numbers the groups by their posts. One message is no group. */
function byPosts(groupOf: Uint32Array, parts: number, messageOf: Uint32Array): Pick<Groups, 'groupOf' | 'count'> {
  const sizeBy = (groups: Uint32Array) =>
    tally(
      groups.filter((group) => group !== NONE),
      parts,
    );
  const messages = sizeBy(groupOf);
  const order = orderDescending(sizeBy(gather(groupOf, messageOf))).filter((group) => messages[group]! > 1);
  const numbers = new Uint32Array(parts).fill(NONE);
  order.forEach((group, place) => (numbers[group] = place));
  return { groupOf: groupOf.map((group) => numbers[group] ?? NONE), count: order.length };
}

/** The messages' mutual weights, and the links from each to its nearest. */
export async function linkMessages(collection: Collection, tools: Tools) {
  await checkpoint(tools.job);
  const topics = weighTopics(collection);
  await checkpoint(tools.job);
  const messages = topics.firstPost.length;
  const isLinked = new Random(tools.seed, 'linked posts').choose(Math.min(MOST_LINKED, messages), messages);
  const linked = where(isLinked, 1);
  const rest = where(isLinked, 0);
  const index = buildIndex(pickRows(topics.vectors, linked), topics.terms.length);
  await checkpoint(tools.job);
  const search = { wanted: NEIGHBOURS, budget: postingsFor(linked.length), onProgress: reporter(tools.job, 'link') };
  return {
    topics,
    linked,
    rest,
    index,
    links: toLinks(await nearestMessages(index, undefined, search, tools), NEIGHBOURS),
  };
}

/** HDAO-PFEC: mutual weights, the Hessian's links, the ant colony as the map, and Perron-Frobenius as the reduce. */
export async function findGroups(
  collection: Collection,
  { resolution, rounds, antGroups }: GroupSettings,
  tools: Tools,
  linking?: Awaited<ReturnType<typeof linkMessages>>,
): Promise<Groups> {
  const { seed, job, compute } = tools;
  const { topics, linked, rest, index, links } = linking ?? (await linkMessages(collection, tools));
  const messages = topics.firstPost.length;
  await checkpoint(job);
  const { time } = collection.posts;
  const trails = await layPheromone(
    fadeByTime(links, time && gather(time, gather(topics.firstPost, linked))),
    index.rows,
    topics.terms.length,
    rounds,
    tools,
  );

  const parts = await findCommunities(
    antGroups ? trails : links,
    { method: 'leiden', resolution, tries: 1 },
    seed,
    within(job, 'groups', 0, 0.6),
  );
  await checkpoint(job);
  const scores = await compute.run(job, (k) => perronByPart(k, trails, parts), perronByPartDemand(trails));
  const groupOf = new Uint32Array(messages);
  const centrality = new Float32Array(messages);
  linked.forEach((message, at) => {
    groupOf[message] = parts.partOf[at]!;
    centrality[message] = scores[at]!;
  });
  if (rest.length > 0)
    (await vote(index, pickRows(topics.vectors, rest), parts.partOf, tools)).forEach(
      (group, at) => (groupOf[rest[at]!] = group),
    );
  return { ...topics, ...byPosts(groupOf, parts.count, topics.messageOf), linked, trails, centrality };
}
