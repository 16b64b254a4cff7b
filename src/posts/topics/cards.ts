// What a topic is called: the words that set it apart, grown into phrases.
import type { Corpus } from '../../algorithms/text/corpus.ts';
import { UNSPACED } from '../../algorithms/text/tokens.ts';
import { gather, NONE, orderDescending, passing, tally } from '../../core/columns.ts';
import { type Pattern, rowOf, toPattern } from '../../core/csr.ts';
import type { Collection } from '../context.ts';
import type { Groups } from './groups.ts';

const WORDS = 8;
const NAMING_PHRASES = 3;
/** A word that scores less than this share of the first would only blur the name. */
const LEAST_NAMING_SCORE = 0.08;
/** A phrase takes the place of a word if it has this share of the word's uses in the topic. */
const PHRASE_SHARE = 0.4;
const FEWEST_PHRASES = 3;
const LONGEST_PHRASE = 3;
const MOST_READ = 2000;

export interface Card {
  /** The user's name for the topic, or else its phrases. No two are the same. */
  name: string;
  phrases: string[];
  /** The most telling comes first. */
  words: string[];
  /** The name of its theme, if there are themes. */
  theme?: string;
}

export function membersOf({ groupOf, count }: Groups): Pattern {
  const grouped = passing(groupOf.length, (message) => groupOf[message] !== NONE);
  return toPattern(count, gather(groupOf, grouped), grouped);
}

/** The words that set each topic apart. One that is in the share p of a topic's messages and q of all scores p · log(p / q). */
function rankWords({ groupOf, count, vectors, terms }: Groups, members: Pattern) {
  const everywhere = tally(vectors.columns, terms.length);
  const inside = new Uint32Array(terms.length);
  return Array.from({ length: count }, (_, group) => {
    const own = rowOf(members, group);
    const met: number[] = [];
    for (const message of own) {
      for (let at = vectors.start[message]!; at < vectors.start[message + 1]!; at++)
        if (vectors.weights[at]! > 0 && inside[vectors.columns[at]!]!++ === 0) met.push(vectors.columns[at]!);
    }
    const repeated = met.filter((term) => inside[term]! > 1 || own.length === 1);
    const scores = repeated.map(
      (term) => inside[term]! * Math.log((inside[term]! * (groupOf.length + 1)) / (own.length * everywhere[term]!)),
    );
    for (const term of met) inside[term] = 0;
    const order = orderDescending(scores).subarray(0, WORDS);
    return Array.from(order, (at) => ({ word: terms[repeated[at]!]!, score: scores[at]! }));
  });
}

/** A word with the neighbours that it mostly has in some texts. They are words that `isFree` allows. */
function growPhrase(
  { tokens, vocabulary }: Corpus,
  texts: Uint32Array,
  word: string,
  isFree: (token: number) => boolean,
) {
  const { start, columns } = tokens;
  const phrase = [vocabulary.indexOf(word)];
  let uses = Array.from(texts, (text) => ({ text, at: start[text]! + rowOf(tokens, text).indexOf(phrase[0]!) })).filter(
    ({ text, at }) => at >= start[text]!,
  );
  const needed = Math.max(FEWEST_PHRASES, PHRASE_SHARE * uses.length);
  while (phrase.length < LONGEST_PHRASE + +UNSPACED.test(word)) {
    const options = [-1, phrase.length].flatMap((offset) => {
      const inText = uses.filter(({ text, at }) => at + offset >= start[text]! && at + offset < start[text + 1]!);
      return Array.from(
        Map.groupBy(inText, ({ at }) => columns[at + offset]!),
        ([token, own]) => ({ offset, token, own }),
      );
    });
    const [best] = options
      .filter(({ token, own }) => own.length >= needed && isFree(token) && !phrase.includes(token))
      .sort((a, b) => b.own.length - a.own.length);
    if (!best) break;
    phrase.splice(Math.max(0, best.offset), 0, best.token);
    uses = best.own.map(({ text, at }) => ({ text, at: at + Math.min(0, best.offset) }));
  }
  return phrase.map((token) => vocabulary.ids[token]!);
}

/** Gives the function that numbers a name which has been given before. */
function distinct(noun: string) {
  const taken = new Set<string>();
  return (wanted: string, at: number) => {
    const name = wanted && !taken.has(wanted) ? wanted : `${wanted || noun} (${at + 1})`;
    taken.add(name);
    return name;
  };
}

export function describeTopics({ posts, corpus }: Collection, groups: Groups): Card[] {
  const { firstPost, themeOf, names, ignored } = groups;
  const members = membersOf(groups);
  const topicName = distinct('topic');
  const cards = rankWords(groups, members).map((ranked, group) => {
    const texts = gather(posts.text.indices, gather(firstPost, rowOf(members, group).subarray(0, MOST_READ)));
    const used = new Set(ignored);
    const isFree = (token: number) => corpus.isContent[token] === 1 && !used.has(corpus.vocabulary.ids[token]!);
    const isAny = (token: number) => corpus.isContent[token] === 1 && !ignored?.includes(corpus.vocabulary.ids[token]!);
    const phrases: string[] = [];
    for (const { word, score } of ranked) {
      if (used.has(word) || phrases.length === NAMING_PHRASES || score < LEAST_NAMING_SCORE * ranked[0]!.score)
        continue;
      // A lone Chinese sign is often a piece of a longer word, whose other pieces may have been named already.
      const phrase = growPhrase(corpus, texts, word, word.length === 1 ? isAny : isFree);
      for (const part of phrase) used.add(part);
      phrases.push(phrase.join(phrase.every((part) => UNSPACED.test(part)) ? '' : ' '));
    }
    const words = ranked.map(({ word }) => word);
    // Projects from before there were phrases have no `isFine`, and keep the names that their users know.
    const naming = groups.isFine === undefined ? words.slice(0, NAMING_PHRASES) : phrases;
    return { name: topicName(names?.get(group) ?? naming.join(', '), group), phrases: naming, words };
  });
  if (!themeOf) return cards;
  const themeName = distinct('theme');
  const topicsOf = Map.groupBy(
    orderDescending(Array.from(cards, (_, at) => rowOf(members, at).length)),
    (at) => themeOf[at]!,
  );
  const themes = new Map(
    Array.from(topicsOf, ([theme, topics]) => {
      const leading = new Set(topics.flatMap((at) => names?.get(at) ?? cards[at]!.phrases.slice(0, 1)));
      return [theme, themeName([...leading].slice(0, NAMING_PHRASES).join(' · '), theme)];
    }),
  );
  return cards.map((card, at) => ({ ...card, theme: themes.get(themeOf[at]!) }));
}
