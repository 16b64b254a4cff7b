import type { Corpus } from '../../algorithms/text/corpus.ts';
import { isMention, LINK } from '../../algorithms/text/tokens.ts';
import { NONE } from '../../core/columns.ts';
import type { Collection } from '../context.ts';

/** A post, its repeats and its reposts are one message. */
export interface Messages {
  messageOf: Uint32Array;
  firstPost: Uint32Array;
}

/** How many of a text's tokens are a leading "RT @name". */
export function repostLead({ tokens: { start, columns }, vocabulary: { ids } }: Corpus, text: number): number {
  let at = start[text]!;
  while (at + 1 < start[text + 1]! && ids[columns[at]!] === 'rt' && isMention(ids[columns[at + 1]!]!)) at += 2;
  return at - start[text]!;
}

/** Writes two 32-bit hashes of a text's tokens, less links and a leading "RT @name". */
function hasher(corpus: Corpus) {
  const { start, columns } = corpus.tokens;
  const link = corpus.vocabulary.indexOf(LINK);
  return (text: number, into: Int32Array, place: number): void => {
    const end = start[text + 1]!;
    let low = 1;
    let high = 2;
    for (let at = start[text]! + repostLead(corpus, text); at < end; at++) {
      if (columns[at] === link) continue;
      low = (Math.imul(low ^ (low >>> 15) ^ columns[at]!, 0x85ebca6b) + 1) | 0;
      high = (Math.imul(high ^ (high >>> 13) ^ columns[at]!, 0xc2b2ae35) + low) | 0;
    }
    into[place] = low;
    into[place + 1] = high;
  };
}

/** The hashes go in a typed table: as keys of a `Map` they would each be an object for the collector to trace. */
export function findMessages({ posts: { text }, corpus }: Collection): Messages {
  const hash = hasher(corpus);
  const posts = text.indices.length;
  const messageOf = new Uint32Array(posts);
  const firstPost = new Uint32Array(posts);
  const keys = new Int32Array(2 * posts);
  const bits = Math.ceil(Math.log2(2 * posts + 2));
  const slots = new Uint32Array(2 ** bits).fill(NONE);
  const isSame = (a: number, b: number) => keys[2 * a] === keys[2 * b] && keys[2 * a + 1] === keys[2 * b + 1];
  let count = 0;
  for (let post = 0; post < posts; post++) {
    hash(text.indices[post]!, keys, 2 * count);
    let slot = keys[2 * count + 1]! >>> (32 - bits);
    while (slots[slot] !== NONE && !isSame(slots[slot]!, count)) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] === NONE) firstPost[(slots[slot] = count++)] = post;
    messageOf[post] = slots[slot]!;
  }
  return { messageOf, firstPost: firstPost.slice(0, count) };
}
