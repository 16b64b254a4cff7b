import { isHashtag, isMention, LINK, LINK_FORM } from '../../algorithms/text/tokens.ts';
import { TermProbe } from '../../algorithms/text/vectors.ts';
import { topOf } from '../../core/columns.ts';
import { rowOf } from '../../core/csr.ts';
import type { PostQuery } from '../query.ts';
import type { PostRow } from '../rows.ts';

const DIGEST_LENGTH = 5;
/** A post this like one already in a digest adds nothing to it. */
const NEAR_REPEAT = 0.6;
const CANDIDATES = 200;
const TELLING_WORDS = 4;
/** Links, hashtags and mentions may be this share of a post's words. */
const MOST_CLUTTER = 0.5;
const LINKS = new RegExp(`\\s*(?:${LINK_FORM.source}|${LINK})`, 'gu');

/** Gives the function that finds the most central of some posts of one topic, less near-repeats. They have no links. */
export function digestOf(query: PostQuery): (posts: Uint32Array) => PostRow[] {
  const { corpus, groups, posts: all } = query.study;
  const { centrality, vectors, messageOf, firstPost, terms } = groups!;
  const probe = new TermProbe(terms.length);
  // A post of one or two words is close to many, and tells a reader little. Nor does one of links and tags.
  function isTelling(message: number): number {
    const words = rowOf(vectors, message).length;
    const clutter = Array.from(
      rowOf(corpus.tokens, all.text.indices[firstPost[message]!]!),
      (token) => corpus.vocabulary.ids[token]!,
    ).filter((token) => token === LINK || isHashtag(token) || isMention(token));
    return +(words >= TELLING_WORDS && clutter.length <= MOST_CLUTTER * words);
  }
  return (posts) => {
    const postOf = new Map<number, number>();
    for (const post of posts) if (!postOf.has(messageOf[post]!)) postOf.set(messageOf[post]!, post);
    const central = topOf(centrality, CANDIDATES, Uint32Array.from(postOf.keys()));
    const { 1: telling = [], 0: others = [] } = Object.groupBy(central, isTelling);
    const chosen: number[] = [];
    for (const message of [...telling, ...others]) {
      probe.load(vectors, message);
      if (chosen.every((earlier) => probe.dot(vectors, earlier) < NEAR_REPEAT)) chosen.push(message);
      if (chosen.length === DIGEST_LENGTH) break;
    }
    return chosen.map((message) => {
      const row = query.row(postOf.get(message)!);
      return { ...row, text: row.text.replace(LINKS, '').trim() || row.text };
    });
  };
}
