// Which tokens say what a text is about, and which are forms of one word. The lists are large, so this is loaded late.
import { stemmer as ar } from '@orama/stemmers/arabic';
import { stemmer as nl } from '@orama/stemmers/dutch';
import { stemmer as fr } from '@orama/stemmers/french';
import { stemmer as de } from '@orama/stemmers/german';
import { stemmer as id } from '@orama/stemmers/indonesian';
import { stemmer as it } from '@orama/stemmers/italian';
import { stemmer as pt } from '@orama/stemmers/portuguese';
import { stemmer as ru } from '@orama/stemmers/russian';
import { stemmer as es } from '@orama/stemmers/spanish';
import { stemmer as sv } from '@orama/stemmers/swedish';
import { stemmer as tr } from '@orama/stemmers/turkish';
import lists from 'stopwords-iso' with { type: 'json' };
import { largestAt } from '../../core/columns.ts';
import { memoized } from '../../core/memoized.ts';
import type { Corpus } from './corpus.ts';
import { isEnglishStop, languagesOf, STOP_LANGUAGES, STOP_WORDS } from './languages.ts';
import { isHashtag, isWord, stem, UNSPACED } from './tokens.ts';

type Texts = Pick<Corpus, 'vocabulary' | 'tokens' | 'language'>;

/** Snowball's stemmers (Porter 2001), and for English the lighter one of `tokens.ts`. */
const STEMMERS: Record<string, (word: string) => string> = { en: stem, ar, nl, fr, de, id, it, pt, ru, es, sv, tr };
/** Languages that their script tells from English, so that their stop words are stop words in any text. */
const OTHER_SCRIPTS = ['ar', 'bn', 'el', 'fa', 'he', 'hi', 'ja', 'ko', 'ru', 'th', 'uk', 'ur', 'zh'];
const NOT_LATIN = /^(?!\p{Script=Latin})\p{L}/u;
/** A language with this share of the texts has its stop words left out of all. */
const COMMON_LANGUAGE = 0.02;

/** What the lists lack: Chinese adverbs of degree, negations, measure words and filler. */
const MORE: Record<string, string> = {
  zh: `没 没有 太 挺 真 超 蛮 两 份 次 里 非常 特别 比较 有点 一点 真的 真是 真心 实在 确实 简直 超级 十分 相当 基本 基本上 根本 完全
    一直 总是 居然 竟然 终于 应该 感觉 觉得 知道 现在 今天 以后 之前 每次 下次 东西`,
};

const listOf = (code: string) => [
  ...(MORE[code]?.split(/\s+/) ?? []),
  ...lists[code as keyof typeof lists],
  ...(STOP_WORDS[STOP_LANGUAGES.indexOf(code)] ?? []),
];

/**
 * Each token's language, as a place in `STOP_LANGUAGES`: that of most texts that hold it (Boyer and Moore's majority
 * vote). A text with no stop word to tell by takes the file's main language.
 */
function languagesOfTokens({ vocabulary, tokens: { start, columns }, language }: Texts) {
  const isEnglish = Uint8Array.from(vocabulary.ids, (token) => (isEnglishStop(token) ? languagesOf(token) & 1 : 0));
  const told = Int8Array.from(language, (own, text) => {
    if (own > 0) return own < STOP_LANGUAGES.length ? own : -1;
    for (let at = start[text]!; at < start[text + 1]!; at++) if (isEnglish[columns[at]!]) return 0;
    return -1;
  });
  const texts = STOP_LANGUAGES.map((_, at) => told.reduce((count, own) => count + +(own === at), 0));
  const main = largestAt(texts) > 0 && texts[largestAt(texts)]! > COMMON_LANGUAGE * told.length ? largestAt(texts) : 0;
  const languageOf = new Uint8Array(vocabulary.size);
  const lead = new Uint32Array(vocabulary.size);
  told.forEach((own, text) => {
    const vote = own < 0 ? main : own;
    for (let at = start[text]!; at < start[text + 1]!; at++) {
      const token = columns[at]!;
      if (lead[token] === 0) languageOf[token] = vote;
      lead[token]! += languageOf[token] === vote ? 1 : -1;
    }
  });
  return { languageOf, texts, main };
}

/** Marks hashtags, and words that are no stop words. "Die" and "son" are English, unless their other language is common. */
export function markContent(corpus: Texts): Uint8Array {
  const { languageOf, texts } = languagesOfTokens(corpus);
  const own = STOP_LANGUAGES.map((code, at) => new Set(at > 0 && texts[at]! > 0 ? listOf(code) : []));
  const common = own.filter((_, at) => texts[at]! > COMMON_LANGUAGE * corpus.language.length);
  const foreign = new Set(OTHER_SCRIPTS.flatMap(listOf));
  function isStop(token: string, index: number): boolean {
    // Chinese has no spaces, and its splitter makes one word of stop words that often meet, such as 也不.
    if (NOT_LATIN.test(token))
      return foreign.has(token) || (UNSPACED.test(token) && Array.from(token).every((sign) => foreign.has(sign)));
    // French and Italian join an article or a pronoun to the next word.
    const bare = languageOf[index]! > 0 ? withoutElision(token) : token;
    return isEnglishStop(token) || own[languageOf[index]!]!.has(bare) || common.some((words) => words.has(bare));
  }
  return Uint8Array.from(
    corpus.vocabulary.ids,
    (token, index) => +(isHashtag(token) || (isWord(token) && !isStop(token, index))),
  );
}

const withoutElision = (token: string) => token.replace(/^(?:\p{L}|qu|dell|all|nell|un)'(?=\p{L}{2})/u, '');

/** Gives the function that turns a token into a key which the other forms of its word share. A key is never shown. */
export const stemmerFor = memoized((corpus: Corpus) => {
  const { languageOf, main } = languagesOfTokens(corpus);
  return (word: string): string => {
    // Chinese has no endings, but its splitter joins "very" and particles to a word: 很快, 甜的.
    const core = word.replace(/^[很太挺]|[了的啊呀吧]$/gu, '');
    if (core !== word && corpus.isContent[corpus.vocabulary.indexOf(core)]) return core;
    const code = STOP_LANGUAGES[languageOf[corpus.vocabulary.indexOf(word)] ?? main]!;
    const bare = code === 'en' ? word : withoutElision(word.replace(/^#/, ''));
    return STEMMERS[code]?.(bare) || bare;
  };
});
