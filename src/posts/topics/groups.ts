import type { Partition } from '../../algorithms/graph/parts.ts';
import { perronByPart, perronByPartDemand } from '../../algorithms/graph/perron-by-part.ts';
import { buildIndex } from '../../algorithms/text/neighbours.ts';
import { pickRows, type WeightedRows } from '../../algorithms/text/vectors.ts';
import { gather, NONE, orderDescending, where } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { checkpoint, type Job } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import { plural } from '../../core/text.ts';
import type { PostsContent } from '../../io/content/posts.ts';
import { type Collection, reporter, type Tools } from '../context.ts';
import { fadeByTime, layPheromone } from '../hdao-pfec/colony.ts';
import { nearestMessages, toLinks } from '../hdao-pfec/links.ts';
import { agglomerate, cluster, keepParts, onlyClear, sizesOf } from './clustering.ts';
import type { Space } from './space.ts';
import { embeddingsOf, VectorSpace, vectorWidth } from './vector-space.ts';
import { type Topics, weighTopics } from './weights.ts';
import { WordSpace } from './word-space.ts';

const NEIGHBOURS = 20;
/** The postings that a post reads to find its neighbours: more where there are few posts. */
const postingsFor = (posts: number) => Math.round(Math.min(2000, Math.max(500, 2e7 / posts)));
/** Past this many messages a sample is linked and forms the topics, and then every message is placed. */
const MOST_LINKED = 30_000;
/** Embeddings are compared pair by pair, for at most this many multiply-adds. */
const PAIR_BUDGET = 4e10;
/** Among fewer, the full resolution would part even two messages that have only each other. */
const FEW_MESSAGES = 30;
/** A topic needs one message for every so many of the file, up to this many. */
const MESSAGES_FOR_EACH = 500;
const FEWEST_MESSAGES = 5;
const FEWEST_FOR_THEMES = 9;
const THEME_EVENNESS = 0.6;

export interface Groups extends Topics {
  /** Each message's topic, from 0 for the one with most posts, or `NONE` if it has no clear one. */
  groupOf: Uint32Array;
  count: number;
  /** The messages that are linked, and their links weighted by pheromone. */
  linked: Uint32Array;
  trails: WeightedRows;
  /** Each message's Perron-Frobenius score within its topic. */
  centrality: Float32Array;
  /** No number of topics was asked for, so they are narrow ones, and a post must fit one closely. */
  isFine?: boolean;
  /** Each topic's theme, from 0 for the one with most posts. Few topics have none. */
  themeOf?: Uint32Array;
  /** The names that the user gave, by topic. */
  names?: Map<number, string>;
  /** Every form of the words that the user has taken out. */
  ignored?: string[];
}

export interface GroupSettings {
  resolution: number;
  rounds: number;
  topics?: number;
  /** Whether groups are found on the pheromone, and not on plain similarity. */
  antGroups?: boolean;
}

type Kit = Pick<Tools, 'compute' | 'job'>;

export function spaceOf(
  posts: PostsContent,
  { vectors, terms, firstPost, isFine }: Topics & Pick<Groups, 'isFine'>,
  tools: Kit,
): Space {
  return posts.vector
    ? new VectorSpace(embeddingsOf(posts, firstPost), tools)
    : new WordSpace(vectors, terms.length, tools.job, isFine);
}

const postsOf = ({ partOf, count }: Partition, messageOf: Uint32Array) =>
  sizesOf({ partOf: gather(partOf, messageOf), count });

/** The topics with at least some messages, by their posts. */
export function byPosts(topics: Partition, messageOf: Uint32Array, fewest = 1): Uint32Array {
  const messages = sizesOf(topics);
  return orderDescending(postsOf(topics, messageOf)).filter((topic) => messages[topic]! >= fewest);
}

/** Joins n topics into about √n themes. */
async function findThemes(space: Space, topics: Partition, messageOf: Uint32Array, job: Job) {
  if (topics.count < FEWEST_FOR_THEMES) return undefined;
  const count = Math.round(Math.sqrt(topics.count));
  const themeOf = await agglomerate(space, topics, count, job, THEME_EVENNESS);
  const order = byPosts({ partOf: topics.partOf.map((topic) => themeOf[topic] ?? NONE), count }, messageOf);
  return keepParts({ partOf: themeOf, count }, order).partOf;
}

/** HDAO-PFEC's reduce: the Perron vector of each topic's links. It also finds their themes. */
export async function completeGroups(
  given: Omit<Groups, 'centrality'>,
  space: Space,
  { compute, job }: Kit,
): Promise<Groups> {
  const { groupOf, count, linked, trails, messageOf } = given;
  const parts = { partOf: gather(groupOf, linked).map((topic) => Math.min(topic, count)), count: count + 1 };
  const scores = await compute.run(job, (k) => perronByPart(k, trails, parts), perronByPartDemand(trails));
  const centrality = new Float32Array(groupOf.length);
  linked.forEach((message, at) => (centrality[message] = groupOf[message] === NONE ? 0 : scores[at]!));
  return { ...given, centrality, themeOf: await findThemes(space, { partOf: groupOf, count }, messageOf, job) };
}

/** The links from each of some messages to its nearest among them. */
export async function linkAmong(topics: Topics, space: Space, messages: Uint32Array, tools: Omit<Tools, 'seed'>) {
  const index = buildIndex(pickRows(topics.vectors, messages), topics.terms.length);
  await checkpoint(tools.job);
  if (space instanceof VectorSpace) {
    const found = await space.pick(messages).neighbours(NEIGHBOURS);
    return { index, links: toLinks(found, found.length) };
  }
  const search = { wanted: NEIGHBOURS, budget: postingsFor(messages.length), onProgress: reporter(tools.job, 'link') };
  return { index, links: toLinks(await nearestMessages(index, undefined, search, tools), NEIGHBOURS) };
}

export function drawLinked(posts: PostsContent, messages: number, seed: number, most: number): Uint32Array {
  const affordable = Math.floor(Math.sqrt(PAIR_BUDGET / vectorWidth(posts)));
  return where(new Random(seed, 'linked posts').choose(Math.min(most, affordable, messages), messages), 1);
}

/** The messages' mutual weights, and the links from each to its nearest. */
export async function linkMessages(collection: Collection, tools: Tools, { most = MOST_LINKED, isFine = true } = {}) {
  await checkpoint(tools.job);
  const topics = { ...(await weighTopics(collection)), isFine };
  await checkpoint(tools.job);
  const space = spaceOf(collection.posts, topics, tools);
  const linked = drawLinked(collection.posts, topics.firstPost.length, tools.seed, most);
  return { topics, space, linked, ...(await linkAmong(topics, space, linked, tools)) };
}

/** HDAO-PFEC: mutual weights, the Hessian's links, the ant colony as the map, and Perron-Frobenius as the reduce. */
export async function findGroups(
  collection: Collection,
  { resolution, rounds, antGroups, topics: wanted }: GroupSettings,
  tools: Tools,
  linking?: Awaited<ReturnType<typeof linkMessages>>,
): Promise<Groups> {
  const { seed, job } = tools;
  const { topics, space, linked, index, links } =
    linking ?? (await linkMessages(collection, tools, { isFine: !wanted }));
  const messages = topics.firstPost.length;
  if (wanted && wanted > linked.length)
    throw new InputError(
      `There cannot be ${plural(wanted, 'topic')} among ${plural(linked.length, 'different post')}.`,
    );
  await checkpoint(job);
  const { time } = collection.posts;
  const trails = await layPheromone(
    fadeByTime(links, time && gather(time, gather(topics.firstPost, linked))),
    index.rows,
    topics.terms.length,
    rounds,
    tools,
  );

  const settings = {
    resolution: resolution * Math.min(1, Math.sqrt(messages / FEW_MESSAGES)),
    wanted,
    seed,
    job,
    onProgress: reporter(job, 'groups', 0, 0.7),
  };
  const clear = onlyClear(await cluster(space, messages, linked, antGroups ? trails : links, settings));
  // A few messages are no topic, unless that many were asked for.
  const fewest = wanted ? 1 : Math.max(2, Math.min(FEWEST_MESSAGES, messages / MESSAGES_FOR_EACH));
  const { partOf: groupOf, count } = keepParts(clear, byPosts(clear, topics.messageOf, fewest));
  return completeGroups({ ...topics, groupOf, count, linked, trails }, space, tools);
}
