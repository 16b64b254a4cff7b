import type { Pattern, SparseRow } from '../../core/csr.ts';
import { inTurns, type Job } from '../../core/job.ts';
import type { Corpus } from './corpus.ts';
import { hashOf, joined } from './hashing.ts';
import { isMention, LINK } from './tokens.ts';

/** Features are hashed, so that any corpus fits any model: a few for the lexicon, then letter runs, then words and pairs. */
const LEXICON_FEATURES = 4;
/** Last come a constant and the built-in model's two log odds, which older models have no weights for. */
const READING_FEATURES = 3;
const RUN_BITS = 19;
const FIRST_WORD = LEXICON_FEATURES + 2 ** RUN_BITS;
const SHORTEST_RUN = 3;
const LONGEST_RUN = 5;
/** Of a very long text, this many tokens are read. */
const MOST_TOKENS = 2000;
const LONGEST_WORD = 24;
/** This many tokens after "not" also count as features of their own, unless the clause ends first. */
const NEGATION_REACH = 4;
/** The lengths of the letter runs and of the lexicon's features in a row, where the words have 1. */
const RUN_WEIGHT = 0.8;
const LEXICON_WEIGHT = 0.3;
const READING_WEIGHT = 0.5;
const EMBEDDING_WEIGHT = 2;
const MOST_LOG_ODDS = 4;
/** Added to each class's count of a feature, and to the unevenness of one that all classes use alike. */
const SMOOTHING = 2;
const EVEN_WEIGHT = 0.3;

/** The runs of letters in each token, which tie misspelt and unseen words to known ones. */
function letterRuns(tokens: string[]): Pattern {
  const padded = (token: string) => (isMention(token) || token === LINK ? '' : ` ${token.slice(0, LONGEST_WORD)} `);
  const start = new Uint32Array(tokens.length + 1);
  const columns = new Uint32Array(
    tokens.reduce((total, token) => total + (LONGEST_RUN - SHORTEST_RUN + 1) * padded(token).length, 0),
  );
  tokens.forEach((token, index) => {
    const text = padded(token);
    let count = start[index]!;
    for (let length = SHORTEST_RUN; length <= LONGEST_RUN; length++) {
      for (let at = 0; at + length <= text.length; at++)
        columns[count++] = LEXICON_FEATURES + (hashOf(text, at, at + length) >>> (32 - RUN_BITS));
    }
    start[index + 1] = count;
  });
  return { start, columns };
}

/** Turns the texts of a corpus into rows of words, word pairs, letter runs and the lexicon's score. */
export class FeatureHasher {
  readonly features: number;
  /** For each entry of the latest row, the place of the token that it comes from, or −1. */
  readonly places: Int16Array;
  private readonly hashes: Int32Array;
  /** The same, with all names as one, and numbers of one shape as one. */
  private readonly kinds: Int32Array;
  /** 1 for a token that negates, and −1 for one that ends a clause. */
  private readonly turns: Int8Array;
  private readonly runs: Pattern;
  private readonly row: SparseRow;

  constructor(
    readonly corpus: Corpus,
    readonly wordBits: number,
    /** Without it, a model learns no weights for the built-in model's log odds. */
    private readonly withReading = true,
  ) {
    const room =
      (corpus.embeddings?.width ?? 0) +
      LEXICON_FEATURES +
      READING_FEATURES +
      MOST_TOKENS * (6 + 4 * (LONGEST_WORD + 2));
    this.features = FIRST_WORD + 2 ** wordBits + READING_FEATURES;
    this.hashes = Int32Array.from(corpus.vocabulary.ids, (token) => hashOf(token));
    this.kinds = Int32Array.from(corpus.vocabulary.ids, (token) =>
      hashOf(isMention(token) ? '@' : token.replace(/\d/g, '0')),
    );
    this.turns = Int8Array.from(corpus.vocabulary.ids, (token) =>
      /^(no|not|never|cannot|cant|dont|didnt|wont|isnt)$|n't$/.test(token) ? 1 : /^([!?.,]+|but)$/.test(token) ? -1 : 0,
    );
    this.runs = letterRuns(corpus.vocabulary.ids);
    this.row = { count: 0, indices: new Uint32Array(room), values: new Float32Array(room) };
    this.places = new Int16Array(room);
  }

  /** The features of a text, before they are weighed. The first `words` are its words and pairs. */
  list(text: number): { words: number; end: number } {
    const { hashes, kinds, places } = this;
    const { indices } = this.row;
    const { start, columns } = this.corpus.tokens;
    const first = start[text]!;
    const length = Math.min(MOST_TOKENS, start[text + 1]! - first);
    const shift = 32 - this.wordBits;
    let end = 0;
    function put(hash: number, place: number): void {
      indices[end] = FIRST_WORD + (hash >>> shift);
      places[end++] = place;
    }
    // The start and the end of the text make pairs too.
    for (let place = 0, before = 0, negated = 0; place <= length; place++) {
      const token = columns[first + place]!;
      const kind = place < length ? kinds[token]! : 0;
      const own = Math.min(place, length - 1);
      if (place < length) put(hashes[token]!, own);
      if (place < length && kind !== hashes[token]) put(kind, own);
      put(joined(before, kind), own);
      if (place < length) {
        if (negated-- > 0) put(joined(7, kind), own);
        if (this.turns[token]) negated = this.turns[token]! > 0 ? NEGATION_REACH : 0;
      }
      before = kind;
    }
    return { words: end, end: this.listRuns(first, length, end) };
  }

  private listRuns(first: number, length: number, from: number): number {
    const { places } = this;
    const { indices } = this.row;
    const { start, columns } = this.runs;
    const tokens = this.corpus.tokens.columns;
    let end = from;
    for (let place = 0; place < length; place++) {
      const token = tokens[first + place]!;
      for (let at = start[token]!, stop = start[token + 1]!; at < stop; at++) {
        indices[end] = columns[at]!;
        places[end++] = place;
      }
    }
    return end;
  }

  /** Each kind of feature has a fixed length, however long the text. */
  encode(text: number, scale: Float32Array): SparseRow {
    const { words, end } = this.list(text);
    weigh(this.row, 0, words, scale, 1);
    weigh(this.row, words, end, scale, RUN_WEIGHT);
    const feeling = this.corpus.language[text] === 0 ? this.corpus.feeling[text]! : NaN;
    // A constant, whether the lexicon has no score, and the score's two sides.
    const extras = Number.isNaN(feeling) ? [1, 1, 0, 0] : [1, 0, Math.max(0, feeling), Math.max(0, -feeling)];
    this.row.count = end;
    for (let at = 0; at < extras.length; at++) this.append(at, LEXICON_WEIGHT * extras[at]!);
    const { reading, embeddings } = this.corpus;
    // Each dimension is hashed like a word.
    for (let at = 0; embeddings && at < embeddings.width; at++) {
      const value = embeddings.vectors[text * embeddings.width + at]!;
      this.append(FIRST_WORD + (joined(11, at) >>> (32 - this.wordBits)), EMBEDDING_WEIGHT * value);
    }
    if (!reading || !this.withReading) return this.row;
    this.append(this.features - READING_FEATURES, READING_WEIGHT);
    for (let side = 0; side < 2; side++) {
      const odds = Math.max(-MOST_LOG_ODDS, Math.min(MOST_LOG_ODDS, reading.logOdds[2 * text + side]! || 0));
      this.append(this.features - 2 + side, READING_WEIGHT * odds);
    }
    return this.row;
  }

  /** The row of a text whose only feature is one unit of the log odds of negative (side 0) or of positive (side 1). */
  unitOfLogOdds(side: number): SparseRow {
    return { count: 1, indices: Uint32Array.of(this.features - 2 + side), values: Float32Array.of(READING_WEIGHT) };
  }

  private append(index: number, value: number): void {
    const { row } = this;
    row.indices[row.count] = index;
    row.values[row.count] = value;
    this.places[row.count++] = -1;
  }

  /** Whether any token of a text came up in training. */
  knows(text: number, scale: Float32Array, among: Uint8Array): boolean {
    const { start, columns } = this.corpus.tokens;
    return columns
      .subarray(start[text], start[text + 1])
      .some((token) => among[token] && scale[FIRST_WORD + (this.hashes[token]! >>> (32 - this.wordBits))]! > 0);
  }

  /**
   * Each feature's weight, from the training texts alone: how rare it is (as in TF-IDF), raised by how unevenly it falls
   * among the classes (as in Wang and Manning's NBSVM). One that never came up weighs 0.
   */
  async fitScale(texts: Uint32Array, labels: ArrayLike<number>, classes: number, job: Job): Promise<Float32Array> {
    const counts = new Float32Array(this.features * classes);
    const totals = new Float64Array(classes);
    const { indices } = this.row;
    await inTurns(texts.length, job, (example) => {
      const { end } = this.list(texts[example]!);
      const label = labels[example]!;
      for (let at = 0; at < end; at++) counts[indices[at]! * classes + label]!++;
      totals[label]! += end;
    });
    const all = totals.reduce((a, b) => a + b);
    const scale = new Float32Array(this.features);
    for (let feature = 0; feature < scale.length; feature++) {
      let seen = 0;
      for (let label = 0; label < classes; label++) seen += counts[feature * classes + label]!;
      if (seen === 0) continue;
      let low = Infinity;
      let high = 0;
      for (let label = 0; label < classes; label++) {
        const rate = (counts[feature * classes + label]! * all) / (totals[label]! || 1) + SMOOTHING;
        low = Math.min(low, rate);
        high = Math.max(high, rate);
      }
      scale[feature] = (1 + Math.log(1 + texts.length / seen)) ** 0.5 * (EVEN_WEIGHT + Math.log(high / low)) ** 0.7;
    }
    return scale;
  }
}

function weigh({ indices, values }: SparseRow, first: number, end: number, scale: Float32Array, length: number): void {
  let square = 0;
  for (let at = first; at < end; at++) square += (values[at] = scale[indices[at]!]!) ** 2;
  const factor = square > 0 ? length / Math.sqrt(square) : 0;
  for (let at = first; at < end; at++) values[at]! *= factor;
}
