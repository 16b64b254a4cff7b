// The built-in model. It brings its weights with it, so import it on demand.
import type { Corpus, Reading } from '../../../algorithms/text/corpus.ts';
import { saysSomething } from '../../../algorithms/text/tokens.ts';
import { rowOf } from '../../../core/csr.ts';
import { inTurns, type Job } from '../../../core/job.ts';
import { memoized } from '../../../core/memoized.ts';
import type { Collection } from '../../context.ts';
import { detectLanguages } from './detect.ts';
import { featureOf, SentimentFeatures } from './features.ts';
import { type Language, LANGUAGES } from './languages.ts';
import stored from './weights.json' with { type: 'json' };
import { Weights } from './weights.ts';

const weights = new Weights(stored);
const featuresOf = memoized((corpus: Corpus) => new SentimentFeatures(corpus));

/** Whether a word list or the training has any word of a text. */
function knows(corpus: Corpus, text: number, language: number): boolean {
  return rowOf(corpus.tokens, text).some((token) => {
    const { hash, valence } = featuresOf(corpus).termOf(token, language);
    const hasWeight = weights.of(featureOf(hash), 0) !== 0 || weights.of(featureOf(hash), 1) !== 0;
    return (valence !== 0 || hasWeight) && saysSomething(corpus.vocabulary.ids[token]!);
  });
}

export async function read(collection: Collection, job: Job): Promise<Reading> {
  const { corpus } = collection;
  const codes = await detectLanguages(collection, job);
  const language = Uint8Array.from(codes, (code) => LANGUAGES.indexOf(code as Language));
  const logOdds = new Float32Array(2 * codes.length).fill(NaN);
  const features = featuresOf(corpus);
  await inTurns(codes.length, job, (text) => {
    const own = language[text]!;
    if (own < LANGUAGES.length && knows(corpus, text, own))
      logOdds.set(weights.logOdds(features.encode(text, own), own), 2 * text);
  });
  return { language, logOdds };
}

/** What each token of a text adds to a sum of the log odds of negative and of positive, with these multiples. */
export function explain(corpus: Corpus, text: number, multiples: number[]): number[] {
  const language = corpus.reading!.language[text]!;
  const features = featuresOf(corpus);
  const { count, indices, values } = features.encode(text, language);
  const [slope] = weights.calibrationOf(language);
  const pulls = Array.from(rowOf(corpus.tokens, text), () => 0);
  for (let at = 0; at < count; at++) {
    const place = features.places[at]!;
    const weight = multiples[0]! * weights.of(indices[at]!, 0) + multiples[1]! * weights.of(indices[at]!, 1);
    if (place >= 0) pulls[place]! += slope * values[at]! * weight;
  }
  return pulls;
}
