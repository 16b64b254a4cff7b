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
import type { Term } from './terms.ts';
import stored from './weights.json' with { type: 'json' };
import { Weights } from './weights.ts';

const weights = new Weights(stored);
const featuresOf = memoized((corpus: Corpus) => new SentimentFeatures(corpus));

/** Adds up the weights as the features come. Most are runs of letters, whose sum is worked out once for each word. */
class Scorer extends SentimentFeatures {
  private negative = 0;
  private positive = 0;

  logOdds(text: number, language: number): [number, number] {
    this.negative = this.positive = 0;
    this.encode(text, language);
    return weights.calibrated(this.negative, this.positive, language);
  }

  protected override add(index: number, value: number): void {
    this.negative += value * weights.of(index, 0);
    this.positive += value * weights.of(index, 1);
  }

  protected override addRuns(term: Term, size: number): void {
    const { negative, positive } = this;
    if (!term.runMargins) {
      this.negative = this.positive = 0;
      super.addRuns(term, 1);
      term.runMargins = [this.negative, this.positive];
    }
    this.negative = negative + size * term.runMargins[0];
    this.positive = positive + size * term.runMargins[1];
  }
}

function hasWeight({ hash, valence }: Term): boolean {
  return valence !== 0 || weights.of(featureOf(hash), 0) !== 0 || weights.of(featureOf(hash), 1) !== 0;
}

export async function read(collection: Collection, job: Job): Promise<Reading> {
  const { corpus } = collection;
  const codes = await detectLanguages(collection, job);
  const language = Uint8Array.from(codes, (code) => LANGUAGES.indexOf(code as Language));
  const logOdds = new Float32Array(2 * codes.length).fill(NaN);
  const scorer = new Scorer(corpus);
  await inTurns(codes.length, job, (text) => {
    const own = language[text]!;
    const isKnown = (token: number) =>
      hasWeight(scorer.termOf(token, own)) && saysSomething(corpus.vocabulary.ids[token]!);
    if (own < LANGUAGES.length && rowOf(corpus.tokens, text).some(isKnown))
      logOdds.set(scorer.logOdds(text, own), 2 * text);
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
