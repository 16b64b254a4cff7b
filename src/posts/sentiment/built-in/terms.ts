import { hashOf, joined } from '../../../algorithms/text/hashing.ts';
import { ADDRESS, isMention, LINK, NAME } from '../../../algorithms/text/tokens.ts';
import type { Language } from './languages.ts';
import { lookUp, withoutAccents } from './word-lists.ts';

const SHORTEST_RUN = 3;
const LONGEST_RUN = 5;
const LONGEST_WORD = 24;
export const MOST_RUNS = (LONGEST_RUN - SHORTEST_RUN + 1) * LONGEST_WORD;

const NEGATIONS: Record<Language, RegExp> = {
  en: /^(no|not|never|nothing|nobody|none|nor|without|cannot|(ca|do|does|did|wo|is|was|are|has|have|would|could|ai)nt)$|n't$/,
  fr: /^(pas|jamais|aucune?|sans|rien|ni|non)$/,
  de: /^(nicht|nichts|nie|niemals|kein(e[mnrs]?)?|ohne)$/,
  it: /^(non|mai|senza|nessun[ao]?|niente|nulla)$/,
  pt: /^(nao|nunca|nem|sem|nada|ninguem|n)$/,
  es: /^(no|nunca|ni|sin|nada|nadie|tampoco|jamas)$/,
  ar: /^(لا|لم|لن|ليس|مش|غير)$/,
};
const ENDS_CLAUSE = /^([!?.,]+|but|mais|aber|ma|mas|pero)$/;

/** What the built-in model needs to know of a token. */
export interface Term {
  hash: number;
  /** The hashes of its runs of letters. */
  runs: number[];
  valence: number;
  isExact: boolean;
  negates: boolean;
  endsClause: boolean;
  /** What its runs add to the two margins, once that has been worked out. */
  runMargins?: [number, number];
}

/** All names are one word, and so are all links, and numbers of one shape. Some training texts have "http" for a link. */
function wordOf(token: string): string {
  if (isMention(token) || token === NAME || token === ADDRESS || /^#?user_\d+$/.test(token)) return '@';
  if (token === 'http') return LINK;
  return withoutAccents(token.replace(/^#/, '')).replace(/(?<!^<)\d/g, '0');
}

export function toTerm(token: string, language: Language): Term {
  const word = wordOf(token);
  const hash = joined(1, hashOf(word));
  if (word === '@' || word === LINK)
    return { hash, runs: [], valence: 0, isExact: false, negates: false, endsClause: false };
  const padded = ` ${word.slice(0, LONGEST_WORD)} `;
  const runs: number[] = [];
  for (let length = SHORTEST_RUN; length <= LONGEST_RUN; length++)
    for (let at = 0; at + length <= padded.length; at++) runs.push(hashOf(padded, at, at + length));
  const { valence, isExact } = lookUp(word, language);
  return {
    hash,
    runs,
    valence,
    isExact,
    negates: NEGATIONS[language].test(word),
    endsClause: ENDS_CLAUSE.test(word),
  };
}
