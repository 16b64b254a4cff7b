import type { Corpus } from '../../algorithms/text/corpus.ts';
import { UNSPACED } from '../../algorithms/text/tokens.ts';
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

const loadStemmer = async (corpus: Corpus) =>
  (await import('../../algorithms/text/content-words.ts')).stemmerFor(corpus);

export const dampCount = (count: number) => 1 + Math.log(count);

/** A word of one message links it to nothing. A word of a few is seldom their topic, however rare it is. */
export const rarity = (holders: number, all: number) =>
  holders < 2 ? 0 : (Math.sqrt(Math.log(1 + all / holders)) * holders) / (holders + Math.min(150, all / 200));

async function groupStems(corpus: Corpus): Promise<{ termOf: Uint32Array; terms: string[] }> {
  const { vocabulary, isContent, tokens } = corpus;
  const stemOf = await loadStemmer(corpus);
  const stems = new Dictionary();
  const uses = tally(tokens.columns, vocabulary.size);
  const commonest: number[] = [];
  const termOf = uses.map((_, token) => {
    if (!isContent[token]) return NONE;
    const stem = stemOf(vocabulary.ids[token]!);
    const term = stems.add(stem);
    // Where words have no endings, the stem is the word, and the other forms have stop words joined to it.
    if (stem === vocabulary.ids[token] && UNSPACED.test(stem)) uses[token] = NONE;
    if (uses[token]! > (uses[commonest[term]!] ?? 0)) commonest[term] = token;
    return term;
  });
  return { termOf, terms: commonest.map((token) => vocabulary.ids[token]!) };
}

/** HDAO-PFEC's mutual weights: a word's count in the post over the number of posts that hold it, both damped. */
export async function weighTopics({ posts, corpus }: Collection): Promise<Topics> {
  const { messageOf, firstPost } = findMessages({ posts, corpus });
  const { termOf, terms } = await groupStems(corpus);
  const counts = countTerms(corpus.tokens, singletons(gather(posts.text.indices, firstPost)), termOf, terms.length);
  return { messageOf, firstPost, vectors: toUnitRows(counts, terms.length, dampCount, rarity), terms };
}

/** Gives the function that finds the term of a study's topics that any word is a form of, or else `NONE`. */
export async function termFinder(corpus: Corpus, terms: string[]): Promise<(word: string) => number> {
  const stemOf = await loadStemmer(corpus);
  const byStem = new Map(terms.map((word, term) => [stemOf(word), term]));
  return (word) =>
    corpus.isContent[corpus.vocabulary.indexOf(word)] === 0 ? NONE : (byStem.get(stemOf(word)) ?? NONE);
}
