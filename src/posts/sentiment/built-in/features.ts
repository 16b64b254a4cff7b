// The built-in model's features. Whoever changes them must train it again.
import type { Corpus } from '../../../algorithms/text/corpus.ts';
import { joined } from '../../../algorithms/text/hashing.ts';
import type { SparseRow } from '../../../core/csr.ts';
import { LANGUAGES } from './languages.ts';
import { MOST_RUNS, type Term, toTerm } from './terms.ts';

const BITS = 20;
/** A block of features comes from the word lists: once for all languages, and once for each. Hashed features follow. */
const BLOCK = 32;
export const LIST_FEATURES = BLOCK * (LANGUAGES.length + 1);
export const FEATURES = LIST_FEATURES + 2 ** BITS;
/** Within a block, the features of the whole text come first. */
const NEGATIONS = 15;
const VALENCES = 16;

const MOST_TOKENS = 400;
const ROOM = 2 * BLOCK + 2 * MOST_TOKENS * (MOST_RUNS + 6);
const NEGATION_REACH = 4;
/** The size of each kind of feature, where a word has 1. They were chosen on held-out parts of the training files. */
const SIZES = { pair: 0.7, runs: 0.95, negated: 0.7, despiteNegation: 0.5, shared: 0.8, wholeText: 0.5, ownList: 0.5 };

export const featureOf = (hash: number) => LIST_FEATURES + (hash >>> (32 - BITS));

type Tokenized = Pick<Corpus, 'tokens' | 'feeling'> & { vocabulary: { ids: string[] } };

/**
 * Words, word pairs, negated words, runs of letters and what the word lists say. Another language has each of them twice:
 * once shared with English and once for itself (Daumé, 2007), so that emoji and cognates are learnt from all texts.
 */
export class SentimentFeatures {
  /** For each entry of the latest row, the place of the token that it comes from, or −1. */
  readonly places = new Int16Array(ROOM);
  private readonly row: SparseRow = { count: 0, indices: new Uint32Array(ROOM), values: new Float32Array(ROOM) };
  private readonly terms: Term[][];
  private readonly corpus: Tokenized;
  private language = 0;
  private place = 0;

  constructor(corpus: Tokenized) {
    this.corpus = corpus;
    this.terms = LANGUAGES.map(() => Array<Term>(corpus.vocabulary.ids.length));
  }

  termOf(token: number, language: number): Term {
    return (this.terms[language]![token] ??= toTerm(this.corpus.vocabulary.ids[token]!, LANGUAGES[language]!));
  }

  /** The row is reused. */
  encode(text: number, language: number): SparseRow {
    const { tokens, feeling } = this.corpus;
    const first = tokens.start[text]!;
    const length = Math.min(MOST_TOKENS, tokens.start[text + 1]! - first);
    const size = (length + 2) ** -0.5;
    const valences: number[] = [];
    let before = 0;
    let reach = 0;
    this.language = language;
    this.row.count = 0;
    for (this.place = 0; this.place < length; this.place++) {
      const term = this.termOf(tokens.columns[first + this.place]!, language);
      const isNegated = reach-- > 0;
      this.addTerm(term, size, isNegated);
      this.addHashed(joined(before, term.hash), size * SIZES.pair);
      // "Not good" is a little bad, and "not bad" says little.
      if (term.valence) valences.push(isNegated ? Math.min(0, -term.valence / 2) : term.valence);
      if (term.negates || term.endsClause) reach = term.negates ? NEGATION_REACH : 0;
      before = term.hash;
    }
    this.place = -1;
    this.addHashed(joined(before, 0), size * SIZES.pair);
    this.addWholeText(valences, language === 0 ? feeling[text]! || 0 : 0);
    return this.row;
  }

  private addTerm(term: Term, size: number, isNegated: boolean): void {
    const { hash, valence, isExact, negates } = term;
    const own = isNegated ? size * SIZES.despiteNegation : size;
    this.addHashed(hash, own);
    this.addRuns(term, own);
    if (isNegated) this.addHashed(joined(7, hash), size * SIZES.negated);
    if (negates) this.addListed(NEGATIONS, size);
    if (!valence) return;
    const kind = VALENCES + 8 * +isNegated + 4 * +isExact + 2 * +(valence > 0);
    this.addListed(kind, size);
    this.addListed(kind + 1, (size * Math.abs(valence)) / 2);
  }

  protected addRuns({ runs }: Term, size: number): void {
    const value = (size * SIZES.runs) / Math.sqrt(runs.length);
    for (let at = 0; at < runs.length; at++) this.addHashed(runs[at]!, value);
  }

  /** A constant; the strongest word of each side; and the two sides of the last word, of the sum and of VADER's score. */
  private addWholeText(valences: number[], compound: number): void {
    const high = Math.max(0, ...valences) / 3;
    const low = -Math.min(0, ...valences) / 3;
    const last = (valences.at(-1) ?? 0) / 3;
    const total = Math.tanh(valences.reduce((a, b) => a + b, 0) / 4);
    const values = [
      1,
      +(high + low === 0),
      high,
      low,
      Math.min(high, low),
      last,
      -last,
      total,
      -total,
      compound,
      -compound,
    ];
    for (let at = 0; at < values.length; at++) if (values[at]! > 0) this.addListed(at, SIZES.wholeText * values[at]!);
  }

  private addListed(index: number, value: number): void {
    this.add(index, value);
    this.add(BLOCK * (this.language + 1) + index, value * SIZES.ownList);
  }

  private addHashed(hash: number, value: number): void {
    const { language } = this;
    this.add(featureOf(hash), language === 0 ? value : value * SIZES.shared);
    if (language > 0) this.add(featureOf(joined(language, hash)), value);
  }

  protected add(index: number, value: number): void {
    const { row } = this;
    row.indices[row.count] = index;
    row.values[row.count] = value;
    this.places[row.count++] = this.place;
  }
}
