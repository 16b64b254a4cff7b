// Where each post lies on the map.
import { layOut, layoutDemand } from '../../algorithms/graph/layout.ts';
import { contract, toLevel } from '../../algorithms/graph/level.ts';
import { connectedParts } from '../../algorithms/graph/parts.ts';
import { buildIndex } from '../../algorithms/text/neighbours.ts';
import { pickRows } from '../../algorithms/text/vectors.ts';
import { gather, NONE, passing, summarize, type Summary } from '../../core/columns.ts';
import { rowOf, toPattern } from '../../core/csr.ts';
import { Random } from '../../core/random.ts';
import type { Tools } from '../context.ts';
import { nearestMessages } from '../hdao-pfec/links.ts';
import type { Groups } from './groups.ts';

const NEAREST = 5;
const POSTINGS = 150;
/** Posts at one place are spread by about this share of the map's width. */
const JITTER = 0.002;

/** For each message, a linked one that stands for it: itself, or one of its topic that is near it if any is. */
async function anchorsOf({ groupOf, count, linked, vectors, terms }: Groups, random: Random, tools: Tools) {
  const anchors = new Uint32Array(groupOf.length).fill(NONE);
  linked.forEach((message, at) => (anchors[message] = at));
  const rest = passing(anchors.length, (message) => anchors[message] === NONE);
  if (rest.length === 0) return anchors;
  const index = buildIndex(pickRows(vectors, linked), terms.length);
  const { rows } = await nearestMessages(index, pickRows(vectors, rest), { wanted: NEAREST, budget: POSTINGS }, tools);
  const topicOf = (message: number) => Math.min(count, groupOf[message]!);
  const members = toPattern(count + 1, linked.map(topicOf));
  rest.forEach((message, at) => {
    const own = rowOf(members, topicOf(message));
    const near = rows.subarray(at * NEAREST, (at + 1) * NEAREST);
    anchors[message] =
      near.find((other) => other !== NONE && topicOf(linked[other]!) === topicOf(message)) ??
      own[random.below(own.length)] ??
      random.below(linked.length);
  });
  return anchors;
}

/** The force layout of the links between messages, as x and y for each post. The longer side runs from 0 to 1. */
export async function layOutPosts(groups: Groups, tools: Tools): Promise<Float32Array> {
  const { compute, seed, job } = tools;
  const { trails, linked, groupOf, count, messageOf } = groups;
  const topics = { partOf: gather(groupOf, linked).map((topic) => Math.min(topic, count)), count: count + 1 };
  const communities = { ...topics, between: await contract(toLevel(trails), topics, job), modularity: 0 };
  const parts = connectedParts(trails);
  const { x, y } = await compute.run(
    job,
    (k) => layOut(k, trails, { communities, parts }, seed, job),
    layoutDemand(trails),
  );
  const random = new Random(seed, 'map of posts');
  const anchors = await anchorsOf(groups, random, tools);
  const [across, down] = [x, y].map(summarize) as [Summary, Summary];
  const side = Math.max(across.max - across.min, down.max - down.min) || 1;
  const places = new Float32Array(2 * messageOf.length);
  messageOf.forEach((message, post) => {
    places[2 * post] = (x[anchors[message]!]! - across.min) / side + JITTER * random.normal();
    places[2 * post + 1] = (y[anchors[message]!]! - down.min) / side + JITTER * random.normal();
  });
  return places;
}
