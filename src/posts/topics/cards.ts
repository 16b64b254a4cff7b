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

export interface Card {
  /** The words that set the group apart, most telling first. */
  words: string[];
  /** Its most central posts, less near-repeats. */
  digest: number[];
}

function digestOf({ centrality, vectors, firstPost }: Groups, members: Uint32Array, probe: TermProbe): number[] {
  const chosen: number[] = [];
  // A post of one or two words is close to many, and tells a reader little.
  const isTelling = (message: number) => +(rowOf(vectors, message).length >= TELLING_WORDS);
  for (const message of topOf(centrality, CANDIDATES, members).sort((a, b) => isTelling(b) - isTelling(a))) {
    probe.load(vectors, message);
    if (chosen.every((earlier) => probe.dot(vectors, earlier) < NEAR_REPEAT) && chosen.push(message) === DIGEST_LENGTH)
      break;
  }
  return chosen.map((message) => firstPost[message]!);
}

/** A word that is in the share p of a group's messages and q of all scores p · log(p / q). */
export function describeCards(groups: Groups): Card[] {
  const { groupOf, count, vectors, terms } = groups;
  const grouped = sequence(groupOf.length).filter((message) => groupOf[message] !== NONE);
  const members = toPattern(count, gather(groupOf, grouped), grouped);
  const everywhere = tally(vectors.columns, terms.length);
  const inside = new Uint32Array(terms.length);
  const probe = new TermProbe(terms.length);
  return Array.from({ length: count }, (_, group) => {
    const own = rowOf(members, group);
    const met: number[] = [];
    for (const message of own) for (const term of rowOf(vectors, message)) if (inside[term]!++ === 0) met.push(term);
    const repeated = met.filter((term) => inside[term]! > 1);
    const scores = repeated.map(
      (term) => inside[term]! * Math.log((inside[term]! * (groupOf.length + 1)) / (own.length * everywhere[term]!)),
    );
    for (const term of met) inside[term] = 0;
    const words = Array.from(orderDescending(scores).subarray(0, WORDS), (at) => terms[repeated[at]!]!);
    return { words, digest: digestOf(groups, own, probe) };
  });
}
