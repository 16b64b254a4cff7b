// A word in its contexts: a concordance, and the words that keep it company.
import { decodeHTMLStrict } from 'entities/decode';
import { normalizeToken, UNSPACED } from '../../algorithms/text/tokens.ts';
import { NONE } from '../../core/columns.ts';
import { memoized } from '../../core/memoized.ts';
import { escapePattern } from '../../core/text.ts';
import type { PostQuery } from '../query.ts';
import { termFinder } from './weights.ts';

const CONTEXT_LETTERS = 70;
const COMPANIONS = 10;

export interface Context {
  /** The post's place, from 0. */
  post: number;
  before: string;
  word: string;
  after: string;
}

export type ContextOrder = 'file' | 'before' | 'after';

/** Stemming every word takes a while, and the page asks at each key. */
const termsFor = memoized(async ({ corpus, groups }: PostQuery['study']) => {
  const termOf = await termFinder(corpus, groups?.terms ?? []);
  return { termOf, terms: Uint32Array.from(corpus.vocabulary.ids, termOf) };
});

/** The ways in which the posts write a word, such as "delay" and "delayed". A phrase has only itself. */
async function formsOf({ study }: PostQuery, wanted: string): Promise<string[]> {
  const { termOf, terms } = await termsFor(study);
  const term = termOf(normalizeToken(wanted));
  const others = term === NONE ? [] : study.corpus.vocabulary.ids.filter((_, token) => terms[token] === term);
  return [...new Set([wanted.toLowerCase(), ...others])].sort((a, b) => b.length - a.length);
}

/** Of the words in `holders`, those that are most beyond their share of `posts`, by p · log(p / q). */
function companionsOf(query: PostQuery, holders: Uint32Array, posts: Uint32Array, forms: string[]) {
  const { ids } = query.study.corpus.vocabulary;
  const own = new Set(forms.flatMap((form) => form.split(' ')));
  const everywhere = query.countHolders(posts);
  return Array.from(query.countHolders(holders), ([token, count]) => ({
    word: ids[token]!,
    posts: count,
    score: count * Math.log((count * posts.length) / (holders.length * everywhere.get(token)!)),
  }))
    .filter(({ word, posts: count, score }) => count > 1 && score > 0 && !own.has(word))
    .sort((a, b) => b.score - a.score)
    .slice(0, COMPANIONS)
    .map(({ word, posts: count }) => ({ word, posts: count }));
}

/** Every use of a word or phrase in some posts, with the text on either side (Luhn's keyword in context, 1960). */
export async function findContexts(query: PostQuery, wanted: string, posts: Uint32Array, order: ContextOrder = 'file') {
  const phrase = wanted.trim().replace(/\s+/g, ' ');
  const forms = phrase ? await formsOf(query, phrase) : [];
  const either = forms.map(escapePattern).join('|');
  const pattern = new RegExp(
    UNSPACED.test(phrase) ? either : `(?<![\\p{L}\\p{N}])(?:${either})(?![\\p{L}\\p{N}])`,
    'giu',
  );
  const { indices, dictionary } = query.study.posts.text;
  const contexts: Context[] = [];
  const holders = posts.filter((post) => {
    const written = dictionary.ids[indices[post]!]!;
    const text = written.includes('&') ? decodeHTMLStrict(written) : written;
    if (!phrase || text.search(pattern) < 0) return false;
    const tidy = (from: number, to: number) => text.slice(Math.max(0, from), to).toWellFormed().replace(/\s+/g, ' ');
    for (const { 0: word, index } of text.matchAll(pattern)) {
      const end = index + word.length;
      contexts.push({
        post,
        before: tidy(index - CONTEXT_LETTERS, index),
        word,
        after: tidy(end, end + CONTEXT_LETTERS),
      });
    }
    return true;
  });
  const keyOf = ({ before, after }: Context) =>
    (order === 'after' ? after : (before.match(/\S+/g) ?? []).reverse().join(' '))
      .replace(/^[^\p{L}]+/u, '')
      .toLowerCase() || '\uffff';
  const sorted =
    order === 'file'
      ? contexts
      : contexts
          .map((own) => ({ own, key: keyOf(own) }))
          .sort((a, b) => +(a.key > b.key) - +(a.key < b.key))
          .map(({ own }) => own);
  return {
    posts: holders.length,
    forms: [...new Set(contexts.map(({ word }) => word.toLowerCase()))],
    moods: query.countMoods(holders),
    companions: companionsOf(query, holders, posts, forms),
    contexts: sorted,
  };
}
