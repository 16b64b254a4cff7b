import { eld } from 'eld/extrasmall';
import { languagesOf, STOP_LANGUAGES } from '../../../algorithms/text/languages.ts';
import { isWord, UNSPACED } from '../../../algorithms/text/tokens.ts';
import { largest, largestAt } from '../../../core/columns.ts';
import { rowOf } from '../../../core/csr.ts';
import type { Dictionary } from '../../../core/dictionary.ts';
import { inTurns, type Job } from '../../../core/job.ts';
import { cellOf } from '../../../io/content/posts.ts';
import type { Collection } from '../../context.ts';

const SAMPLED = 200;
const FEWEST_TOKENS = 6;
const MOST_WORDS = 30;
/** So many more stop words than any other language has settle it. For the file's main language, one more does. */
const CLEAR_LEAD = 3;
/** A text takes the file's main language unless another scores this much higher. A few words say little. */
const leadNeeded = (words: number) => 0.03 + 0.3 / words;
/** Without a stop word or a script to back it, the lead must be this many times as large: names mislead the detector. */
const UNBACKED = 2.5;
const OTHER_SCRIPT = /^(?!\p{Script=Latin})\p{L}/u;
/** Twitter's codes for a post that is only media, links or names. */
const UNDETERMINED = /^(und|q[a-z]{2}|zxx|art)$/;

/** The language of each text as the file gives it, where it gives a code. */
function declared({ posts }: Collection): (string | undefined)[] {
  const codes = Array<string | undefined>(posts.text.dictionary.size);
  for (let post = 0; posts.language && post < posts.count; post++) {
    const [, code] = /^([a-z]{2,3})([-_]|$)/.exec(cellOf(posts.language, post)?.toLowerCase() ?? '') ?? [];
    if (code && !UNDETERMINED.test(code)) codes[posts.text.indices[post]!] = new Intl.Locale(code).language;
  }
  return codes;
}

/** Gives the function that names the language of some tokens, which is `likely` unless they clearly say otherwise. */
function detector({ ids }: Dictionary): (tokens: Uint32Array, likely: string) => string {
  const bits = new Int32Array(ids.length).fill(-1);
  const stops = new Uint32Array(STOP_LANGUAGES.length + 1);

  function byStopWords(tokens: Uint32Array, likely: string): string | undefined {
    stops.fill(0);
    for (const token of tokens) {
      if (bits[token] === -1) bits[token] = languagesOf(ids[token]!);
      // Each turn takes the lowest bit that is left.
      for (let left = bits[token]!; left > 0; left &= left - 1) stops[31 - Math.clz32(left & -left)]!++;
    }
    const best = largestAt(stops);
    const most = stops[best]!;
    stops[best] = 0;
    return most - largest(stops) >= (STOP_LANGUAGES[best] === likely ? 1 : CLEAR_LEAD)
      ? STOP_LANGUAGES[best]
      : undefined;
  }

  function byLetters(tokens: Uint32Array, likely: string): string {
    const words = Array.from(tokens, (token) => ids[token]!)
      .filter(isWord)
      .slice(0, MOST_WORDS);
    if (words.length === 0) return likely;
    const found = eld.detect(words.join(UNSPACED.test(words[0]!) ? '' : ' '));
    const scores = found.getScores();
    const language = STOP_LANGUAGES.indexOf(found.language);
    const isBacked = tokens.some(
      (token) => (language >= 0 && (bits[token]! >> language) & 1) || OTHER_SCRIPT.test(ids[token]!),
    );
    const lead = scores[found.language]! - (scores[likely] ?? 0);
    return lead > (isBacked ? 1 : UNBACKED) * leadNeeded(words.length) ? found.language : likely;
  }

  return (tokens, likely) => byStopWords(tokens, likely) ?? byLetters(tokens, likely);
}

/**
 * The ISO 639-1 code of each text's language. A sample gives the file's main language. The detector, ELD, takes far longer
 * than the model does, so it is asked only where the stop words leave a doubt.
 */
export async function detectLanguages(collection: Collection, job: Job): Promise<string[]> {
  const { tokens, vocabulary } = collection.corpus;
  const codes = declared(collection);
  const detect = detector(vocabulary);
  const step = Math.ceil(codes.length / SAMPLED);
  const votes = Array.from({ length: Math.ceil(codes.length / step) }, (_, at) => {
    const first = tokens.start[at * step]!;
    // A text too short to show its language runs on into the next ones.
    return detect(tokens.columns.subarray(first, Math.max(first + FEWEST_TOKENS, tokens.start[at * step + 1]!)), 'en');
  });
  const counts = [...Map.groupBy(votes, (code) => code)];
  const main = counts[largestAt(counts.map(([, own]) => own.length))]![0];
  await inTurns(codes.length, job, (text) => (codes[text] ??= detect(rowOf(tokens, text), main)));
  return codes as string[];
}
