import { TermProbe } from '../../algorithms/text/vectors.ts';
import { gather, NONE, orderDescending, sequence, tally, topOf } from '../../core/columns.ts';
import { rowOf, toPattern } from '../../core/csr.ts';
import type { Groups } from './groups.ts';

const WORDS = 8;
const DIGEST_LENGTH = 5;
/** A post this like one already in a digest adds nothing to it. */
const NEAR_REPEAT = 0.6;
const CANDIDATES = 200;
const TELLING_WORDS = 4;

/** Gives the function that finds the most central of some posts of one topic, less near-repeats. */
export function digestOf({ centrality, vectors, messageOf, terms }: Groups): (posts: Uint32Array) => number[] {
  const probe = new TermProbe(terms.length);
  // A post of one or two words is close to many, and tells a reader little.
  const isTelling = (message: number) => +(rowOf(vectors, message).length >= TELLING_WORDS);
  return (posts) => {
    const postOf = new Map<number, number>();
    for (const post of posts) if (!postOf.has(messageOf[post]!)) postOf.set(messageOf[post]!, post);
    const central = topOf(centrality, CANDIDATES, Uint32Array.from(postOf.keys()));
    const chosen: number[] = [];
    for (const message of central.sort((a, b) => isTelling(b) - isTelling(a))) {
      probe.load(vectors, message);
      if (
        chosen.every((earlier) => probe.dot(vectors, earlier) < NEAR_REPEAT) &&
        chosen.push(message) === DIGEST_LENGTH
      )
        break;
    }
    return chosen.map((message) => postOf.get(message)!);
  };
}

/** The words that set each topic apart. One that is in the share p of a group's messages and q of all scores p · log(p / q). */
export function describeTopics(groups: Groups): string[][] {
  const { groupOf, count, vectors, terms } = groups;
  const grouped = sequence(groupOf.length).filter((message) => groupOf[message] !== NONE);
  const members = toPattern(count, gather(groupOf, grouped), grouped);
  const everywhere = tally(vectors.columns, terms.length);
  const inside = new Uint32Array(terms.length);
  return Array.from({ length: count }, (_, group) => {
    const own = rowOf(members, group);
    const met: number[] = [];
    for (const message of own) for (const term of rowOf(vectors, message)) if (inside[term]!++ === 0) met.push(term);
    const repeated = met.filter((term) => inside[term]! > 1);
    const scores = repeated.map(
      (term) => inside[term]! * Math.log((inside[term]! * (groupOf.length + 1)) / (own.length * everywhere[term]!)),
    );
    for (const term of met) inside[term] = 0;
    return Array.from(orderDescending(scores).subarray(0, WORDS), (at) => terms[repeated[at]!]!);
  });
}
