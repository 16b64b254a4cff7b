import { eld } from 'eld/extrasmall';
import { languagesOf, STOP_LANGUAGES } from '../../../algorithms/text/languages.ts';
import { isWord, UNSPACED } from '../../../algorithms/text/tokens.ts';
import { largestAt } from '../../../core/columns.ts';
import { rowOf } from '../../../core/csr.ts';
import { inTurns, type Job } from '../../../core/job.ts';
import { cellOf } from '../../../io/content/posts.ts';
import type { Collection } from '../../context.ts';

const SAMPLED = 200;
const MOST_WORDS = 30;
/** A text takes the file's main language unless another scores this much higher. A few words say little. */
const leadNeeded = (words: number) => 0.03 + 0.3 / words;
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

/**
 * The ISO 639-1 code of each text's language. The detector, ELD, takes far longer than the model, so it is asked only about
 * a sample, which gives the file's main language, and about the texts whose stop words leave a doubt.
 */
export async function detectLanguages(collection: Collection, job: Job): Promise<string[]> {
  const { tokens, vocabulary } = collection.corpus;
  const codes = declared(collection);
  const wordsOf = (text: number) =>
    Array.from(rowOf(tokens, text), (token) => vocabulary.ids[token]!)
      .filter(isWord)
      .slice(0, MOST_WORDS);
  const step = Math.ceil(codes.length / SAMPLED);
  const sample = Array.from({ length: Math.ceil(codes.length / step) }, (_, at) => wordsOf(at * step).join(' '));
  // Together, even texts of a few words show their language.
  const votes = [...sample, ...Array(3).fill(sample.join(' '))].map((text) => eld.detect(text).language);
  const counts = [...Map.groupBy(['en', ...votes.filter(Boolean)], (code) => code)];
  const main = counts[largestAt(counts.map(([, own]) => own.length))]![0];

  const bits = new Int32Array(vocabulary.size).fill(-1);
  const stops = new Uint32Array(STOP_LANGUAGES.length + 1);
  function byStopWords(text: number): string | undefined {
    stops.fill(0);
    for (let at = tokens.start[text]!; at < tokens.start[text + 1]!; at++) {
      const token = tokens.columns[at]!;
      if (bits[token] === -1) bits[token] = languagesOf(vocabulary.ids[token]!);
      for (let left = bits[token]!; left > 0; left &= left - 1) stops[31 - Math.clz32(left & -left)]!++;
    }
    const best = largestAt(stops);
    const most = stops[best]!;
    stops[best] = 0;
    const lead = most - stops[largestAt(stops)]!;
    return lead >= (STOP_LANGUAGES[best] === main ? 1 : 3) ? STOP_LANGUAGES[best] : undefined;
  }

  function byDetector(text: number): string {
    const words = wordsOf(text);
    if (words.length === 0) return main;
    const found = eld.detect(words.join(UNSPACED.test(words[0]!) ? '' : ' '));
    const scores = found.getScores();
    return scores[found.language]! - (scores[main] ?? 0) > leadNeeded(words.length) ? found.language : main;
  }

  await inTurns(codes.length, job, (text) => (codes[text] ??= byStopWords(text) ?? byDetector(text)));
  return codes as string[];
}
