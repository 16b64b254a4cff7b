import type { Corpus } from '../../algorithms/text/corpus.ts';
import { stem } from '../../algorithms/text/tokens.ts';
import { countTerms, singletons, toUnitRows, type WeightedRows } from '../../algorithms/text/vectors.ts';
import { gather, NONE, tally } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import type { Collection } from '../context.ts';
import { findMessages, type Messages } from './messages.ts';

/** What the posts are about, with repeats and reposts as one message. */
export interface Topics extends Messages {
  /** The messages' mutual weights: unit vectors over terms. */
  vectors: WeightedRows;
  /** For each term, the most common way to write it. */
  terms: string[];
}

function groupStems({ vocabulary, isContent, tokens }: Corpus): { termOf: Uint32Array; terms: string[] } {
  const stems = new Dictionary();
  const uses = tally(tokens.columns, vocabulary.size);
  const commonest: number[] = [];
  const termOf = Uint32Array.from(vocabulary.ids, (token, index) => {
    if (!isContent[index]) return NONE;
    const term = stems.add(stem(token));
    if (uses[index]! > (uses[commonest[term]!] ?? 0)) commonest[term] = index;
    return term;
  });
  return { termOf, terms: commonest.map((token) => vocabulary.ids[token]!) };
}

/** HDAO-PFEC's mutual weights: a word's count in the post over the number of posts that hold it, both damped. */
export function weighTopics({ posts, corpus }: Collection): Topics {
  const { messageOf, firstPost } = findMessages({ posts, corpus });
  const { termOf, terms } = groupStems(corpus);
  const counts = countTerms(corpus.tokens, singletons(gather(posts.text.indices, firstPost)), termOf, terms.length);
  // A word of one message links it to nothing. A word of a few is seldom their topic, however rare it is.
  const few = (all: number) => Math.min(150, all / 200);
  const rarity = (holders: number, all: number) =>
    holders < 2 ? 0 : (Math.sqrt(Math.log(1 + all / holders)) * holders) / (holders + few(all));
  const vectors = toUnitRows(counts, terms.length, (count) => 1 + Math.log(count), rarity);
  return { messageOf, firstPost, vectors, terms };
}
