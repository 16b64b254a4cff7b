import type { Pattern } from '../../core/csr.ts';
import { guessLanguage, languagesOf } from './languages.ts';
import { compound } from './lexicon.ts';
import { normalizeToken, splitTokens } from './tokens.ts';

/** Some texts as tokens, numbered in a vocabulary of their own. */
export interface TokenShard {
  vocabulary: string[];
  tokens: Pattern;
  /** The lexicon's score of each text, or NaN. */
  feeling: Float32Array;
  language: Uint8Array;
}

/** A token, and its number in the shard that last met it. */
type Known = { token: string; languages: number; index: number; shard: number };

/** Most tokens of a shard came up in earlier ones, so a worker remembers this many. */
const MOST_REMEMBERED = 200_000;
const remembered = new Map<string, Known>();
let shards = 0;

function recall(written: string): Known {
  let known = remembered.get(written);
  if (!known) {
    const token = normalizeToken(written);
    remembered.set(written, (known = { token, languages: languagesOf(token), index: 0, shard: 0 }));
  }
  return known;
}

export function tokenizeShard(texts: string[]): TokenShard {
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  const shard = ++shards;
  const indices = new Map<string, number>();
  function number(written: string): Known {
    const term = recall(written);
    if (term.shard === shard) return term;
    if (!indices.has(term.token)) indices.set(term.token, indices.size);
    term.index = indices.get(term.token)!;
    term.shard = shard;
    return term;
  }
  const start = new Uint32Array(texts.length + 1);
  const feeling = new Float32Array(texts.length);
  const language = new Uint8Array(texts.length);
  const columns: number[] = [];
  texts.forEach((text, at) => {
    const terms = splitTokens(text).map(number);
    for (const { index } of terms) columns.push(index);
    start[at + 1] = columns.length;
    feeling[at] = compound(text);
    language[at] = guessLanguage(terms.map(({ languages }) => languages));
  });
  return { vocabulary: [...indices.keys()], tokens: { start, columns: Uint32Array.from(columns) }, feeling, language };
}
