// From a graph of similar messages to topics: communities, joined down to the wanted number and refined in a space.
import { findCommunities } from '../../algorithms/graph/communities.ts';
import type { Partition } from '../../algorithms/graph/parts.ts';
import type { WeightedRows } from '../../algorithms/text/vectors.ts';
import { NONE, passing, sequence, sum, tally } from '../../core/columns.ts';
import { rowOfEntries } from '../../core/csr.ts';
import { nodesOf } from '../../core/graph.ts';
import { checkpoint, type Job } from '../../core/job.ts';
import type { Placing, Space } from './space.ts';

/** Each try joins topics with another regard for their sizes, and the fit decides which suits the file. */
const EVENNESS = [0.3, 0.8, 0.15, 0.5];
/** There are to be this many communities for each wanted topic, so that the joining has a choice. */
const SURPLUS = 1.5;
const HIGHEST_RESOLUTION = 500;
const MOST_COMMUNITIES = 1000;
const ROUNDS_BETWEEN = 3;
const ROUNDS_FOR_SAMPLE = 6;
const ROUNDS_FOR_ALL = 2;
const ROUNDS = 12;
/** Refining ends when no more than this share of the messages moves. */
const SETTLED = 0.004;
/** All tries together may have this many messages. */
const TRY_BUDGET = 85_000;
const MOST_TRIES = 10;
/** This power of the cosines lets small, close subjects stand apart from their large neighbours. */
const SHARPNESS = 3;

export const sizesOf = ({ partOf, count }: Partition) =>
  tally(
    partOf.map((part) => Math.min(part, count)),
    count + 1,
  ).subarray(0, count);

/** Only some of the parts, numbered in the given order. */
export function keepParts({ partOf, count }: Partition, kept: Uint32Array): Partition {
  const numbers = new Uint32Array(count).fill(NONE);
  kept.forEach((part, place) => (numbers[part] = place));
  return { partOf: partOf.map((part) => numbers[part] ?? NONE), count: kept.length };
}

/** Joins the two topics that lose least by it, until `wanted` are left. Gives the new number of each. */
export async function agglomerate(space: Space, topics: Partition, wanted: number, job: Job, evenness: number) {
  const { count } = topics;
  const clusters = space.clusters(topics, evenness);
  const costs = new Float64Array(count * count);
  for (let b = 0; b < count; b++) for (let a = 0; a < b; a++) costs[b * count + a] = clusters.cost(a, b);
  const live = Array.from(sequence(count));
  let joinedTo = sequence(count);
  while (live.length > wanted) {
    await checkpoint(job);
    let least = Infinity;
    let [a, b] = live as [number, number];
    for (let second = 1; second < live.length; second++) {
      for (let first = 0, row = live[second]! * count; first < second; first++) {
        if (!(costs[row + live[first]!]! < least)) continue;
        a = live[first]!;
        b = live[second]!;
        least = costs[row + a]!;
      }
    }
    clusters.absorb(a, b);
    live.splice(live.indexOf(b), 1);
    joinedTo = joinedTo.map((part) => (part === b ? a : part));
    for (const other of live) costs[Math.max(a, other) * count + Math.min(a, other)] = clusters.cost(a, other);
  }
  return joinedTo.map((part) => live.indexOf(part));
}

/** One round of placing. No topic is lost: the member that fits best stays, if none would, and is clear. */
async function placeOnce(space: Space, topics: Partition): Promise<Placing> {
  const placing = await space.place(topics);
  const { partOf, fit, isClear } = placing;
  const anchors = new Uint32Array(topics.count).fill(NONE);
  const rank = (message: number) => (partOf[message] === topics.partOf[message] ? fit[message]! : -Number.MAX_VALUE);
  topics.partOf.forEach((part, message) => {
    if (part !== NONE && (anchors[part] === NONE || rank(message) > rank(anchors[part]!))) anchors[part] = message;
  });
  anchors.forEach((message, part) => {
    if (message === NONE) return;
    partOf[message] = part;
    isClear[message] = 1;
  });
  return placing;
}

/** Moves each message to its best topic, again and again: classification EM (Celeux and Govaert 1992). */
export async function refine(space: Space, topics: Partition, rounds = ROUNDS): Promise<Placing & Partition> {
  const placed = { ...(await placeOnce(space, topics)), count: topics.count };
  const moved = passing(placed.partOf.length, (at) => placed.partOf[at] !== topics.partOf[at]).length;
  return rounds > 1 && moved > SETTLED * placed.partOf.length ? refine(space, placed, rounds - 1) : placed;
}

export const onlyClear = ({ partOf, count, isClear }: Placing & Partition): Partition => ({
  partOf: partOf.map((part, message) => (isClear[message] ? part : NONE)),
  count,
});

/** The communities of two messages or more. A higher resolution is tried while they are too few for the wanted topics. */
async function findSeeds(links: WeightedRows, resolution: number, wanted: number, seed: number, job: Job) {
  for (let tried = resolution; ; tried *= 2) {
    const parts = await findCommunities(links, { method: 'louvain', resolution: tried, tries: 1 }, seed, {
      signal: job.signal,
    });
    const several = sizesOf(parts).filter((size) => size > 1).length;
    if (several < SURPLUS * wanted && tried < HIGHEST_RESOLUTION && parts.count < parts.partOf.length) continue;
    // Communities are numbered from the largest.
    return {
      resolution: tried,
      ...keepParts(parts, sequence(Math.min(parts.count, MOST_COMMUNITIES, Math.max(several, wanted)))),
    };
  }
}

/** Weakens the links whose ends several searches do not keep together (Lancichinetti and Fortunato 2012). */
async function agreedLinks(given: WeightedRows, tries: number, { resolution, seed, job }: Clustering) {
  const links = { ...given, weights: given.weights.map((weight) => weight ** SHARPNESS) };
  const from = rowOfEntries(links);
  const votes = new Uint8Array(from.length);
  for (let attempt = 1; attempt < tries; attempt++) {
    const { partOf } = await findSeeds(links, resolution, 0, seed * MOST_TRIES + attempt, job);
    for (let at = 0; at < from.length; at++) votes[at]! += +(partOf[from[at]!] === partOf[links.columns[at]!]);
  }
  return { ...links, weights: links.weights.map((weight, at) => (weight * (1 + votes[at]!)) / tries) };
}

export interface Clustering {
  resolution: number;
  /** Without it, there are as many topics as communities. */
  wanted?: number;
  seed: number;
  job: Job;
  onProgress?(fraction: number): void;
}

/** The topics are halved and refined in turn. Where there is time it is done several times, and the best fit is kept. */
async function search(
  space: Space,
  given: WeightedRows,
  messages: number,
  settings: Clustering,
): Promise<Placing & Partition> {
  const { wanted, seed, job, onProgress } = settings;
  const affordable = Math.max(1, Math.min(MOST_TRIES, Math.floor(TRY_BUDGET / messages)));
  const tries = wanted ? affordable : 1;
  const links = wanted ? given : await agreedLinks(given, affordable, settings);
  const found: (Placing & Partition)[] = [];
  for (let { resolution } = settings; found.length < tries;) {
    onProgress?.(found.length / tries);
    const seeds = await findSeeds(links, resolution, wanted ?? 0, seed * MOST_TRIES + found.length, job);
    let topics: Partition = seeds;
    if (topics.count === 0) return { ...topics, fit: new Float32Array(), isClear: new Uint8Array() };
    resolution = seeds.resolution;
    while (wanted && topics.count > wanted) {
      topics = await refine(space, topics, ROUNDS_BETWEEN);
      const count = Math.max(wanted, Math.floor(topics.count / 2));
      const numbers = await agglomerate(space, topics, count, job, EVENNESS[found.length % EVENNESS.length]!);
      topics = { partOf: topics.partOf.map((part) => numbers[part] ?? NONE), count };
    }
    found.push(await refine(space, topics, messages > nodesOf(links) ? ROUNDS_FOR_SAMPLE : ROUNDS));
  }
  return found.reduce((best, other) => (sum(other.fit) > sum(best.fit) ? other : best));
}

/** The topics of all messages, of which `links` joins those that are `linked`. */
export async function cluster(
  space: Space,
  messages: number,
  linked: Uint32Array,
  links: WeightedRows,
  settings: Clustering,
) {
  const isSample = linked.length < messages;
  const found = await search(isSample ? space.pick(linked) : space, links, messages, settings);
  if (!isSample) return found;
  const partOf = new Uint32Array(messages).fill(NONE);
  linked.forEach((message, at) => (partOf[message] = found.partOf[at]!));
  return refine(space, { partOf, count: found.count }, ROUNDS_FOR_ALL);
}
