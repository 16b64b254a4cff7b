import { isHashtag, isMention, LINK, LINK_FORM } from '../../algorithms/text/tokens.ts';
import { TermProbe } from '../../algorithms/text/vectors.ts';
import { orderDescending, topOf } from '../../core/columns.ts';
import { rowOf } from '../../core/csr.ts';
import type { PostQuery } from '../query.ts';
import type { PostRow } from '../rows.ts';

const DIGEST_LENGTH = 5;
/** A post this like one already in a digest adds nothing to it. */
const NEAR_REPEAT = 0.6;
const CANDIDATES = 300;
/** A good quote has this many words that are no stop words, and this many of the topic's own. */
const FEWEST_WORDS = 4;
const MOST_WORDS = 25;
const ENOUGH_SHARED = 3;
/** Links, hashtags and mentions may be this share of a post's words. */
const MOST_CLUTTER = 0.5;
const LINKS = new RegExp(`\\s*(?:${LINK_FORM.source}|${LINK})`, 'gu');

const isClutter = (token: string) => token === LINK || isHashtag(token) || isMention(token);

/** Gives the function that finds the most central of some posts of one topic, less near-repeats. They have no links. */
export function digestOf(query: PostQuery): (posts: Uint32Array) => PostRow[] {
  const { corpus, groups, posts: all } = query.study;
  const { centrality, groupOf, vectors, messageOf, firstPost, terms } = groups!;
  const probe = new TermProbe(terms.length);
  // A post that has just the topic's first word is close to many, and tells a reader little. Nor does one of links and tags.
  function tellingOf(message: number): number {
    const words = rowOf(vectors, message);
    const tokens = rowOf(corpus.tokens, all.text.indices[firstPost[message]!]!);
    const clutter = tokens.filter((token) => isClutter(corpus.vocabulary.ids[token]!)).length;
    if (words.length < FEWEST_WORDS || clutter > MOST_CLUTTER * words.length) return 0;
    const topic = query.cards[groupOf[message]!]!.words;
    const shared = words.filter((term) => topic.includes(terms[term]!)).length;
    return Math.min(shared, ENOUGH_SHARED) + +(words.length <= MOST_WORDS);
  }
  return (posts) => {
    const postOf = new Map<number, number>();
    for (const post of posts) if (!postOf.has(messageOf[post]!)) postOf.set(messageOf[post]!, post);
    const central = topOf(centrality, CANDIDATES, Uint32Array.from(postOf.keys()));
    const telling = central.map(tellingOf);
    const chosen: number[] = [];
    for (const message of Array.from(orderDescending(telling), (at) => central[at]!)) {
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
