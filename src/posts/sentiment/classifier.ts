import { type Costs, Svm, trainSvm } from '../../algorithms/learning/svm.ts';
import type { Corpus } from '../../algorithms/text/corpus.ts';
import { FeatureHasher } from '../../algorithms/text/features.ts';
import { saysSomething } from '../../algorithms/text/tokens.ts';
import { concatenate, gather } from '../../core/columns.ts';
import { rowOf } from '../../core/csr.ts';
import { Random } from '../../core/random.ts';
import type { Collection, Tools } from '../context.ts';

export interface Reason {
  word: string;
  /** Towards the verdict if positive. */
  weight: number;
}

/** A trained SVM, and the features that it knows. */
export class Classifier {
  private readonly readers = new WeakMap<Corpus, { encoder: FeatureHasher; isEvidence: Uint8Array }>();

  private constructor(
    private readonly svm: Svm,
    private readonly scale: Float32Array,
    private readonly own: FeatureHasher,
  ) {}

  static encoderFor({ corpus }: Collection): FeatureHasher {
    return new FeatureHasher(
      corpus,
      Math.min(23, Math.max(18, Math.ceil(Math.log2(4 * corpus.tokens.columns.length)))),
    );
  }

  static restore({ corpus, wordBits, classes, weights, scale }: ReturnType<Classifier['stored']>): Classifier {
    const encoder = new FeatureHasher(corpus, wordBits);
    const svm = new Svm(encoder.features, classes);
    svm.weights.set(weights);
    return new Classifier(svm, scale, encoder);
  }

  stored() {
    const { own, svm, scale } = this;
    return { corpus: own.corpus, wordBits: own.wordBits, classes: svm.classes, weights: svm.weights, scale };
  }

  /** Learns from `rows`, which are posts of the encoder's collection. `anchors` follow them as examples, and add no features. */
  static async train(
    encoder: FeatureHasher,
    { posts }: Collection,
    rows: Uint32Array,
    classOf: Uint32Array,
    classes: number,
    cost: number | Costs,
    { seed, job }: Tools,
    anchors: { rows: Uint32Array; classOf: Uint32Array } = { rows: new Uint32Array(), classOf },
  ) {
    const texts = gather(posts.text.indices, concatenate(rows, anchors.rows));
    const taught = gather(classOf, rows);
    const scale = await encoder.fitScale(texts.subarray(0, rows.length), taught, classes, job);
    const labels = concatenate(taught, gather(anchors.classOf, anchors.rows));
    const svm = new Svm(encoder.features, classes);
    const onEpoch = (epoch: number) => job.onProgress?.({ stage: 'sentiment', fraction: 1 - 0.7 ** epoch });
    await trainSvm(
      svm,
      (example) => encoder.encode(texts[example]!, scale),
      labels,
      cost,
      new Random(seed, 'svm'),
      job,
      onEpoch,
    );
    return new Classifier(svm, scale, encoder);
  }

  /** How strongly a text speaks for each class, unless training has shown none of its words. */
  margins(corpus: Corpus, text: number): number[] | undefined {
    const { encoder, isEvidence } = this.readerFor(corpus);
    return encoder.knows(text, this.scale, isEvidence) ? this.shifts(corpus, text) : undefined;
  }

  /** The same for any text. */
  shifts(corpus: Corpus, text: number): number[] {
    const row = this.readerFor(corpus).encoder.encode(text, this.scale);
    if (this.svm.margins === 1) return ((margin) => [-margin, margin])(this.svm.margin(row, 0));
    return Array.from({ length: this.svm.classes }, (_, label) => this.svm.margin(row, label));
  }

  /** What the built-in model's log odds of negative and of positive each add to a class. */
  relianceOnReading(label: number): number[] {
    return [0, 1].map((side) => this.svm.support(this.own.unitOfLogOdds(side), label));
  }

  /** What each token of a text adds to a class. A pair of words counts for the second. */
  explain(corpus: Corpus, text: number, label: number): Reason[] {
    const { encoder } = this.readerFor(corpus);
    const { count, indices, values } = encoder.encode(text, this.scale);
    const reasons = Array.from(rowOf(corpus.tokens, text), (token) => ({
      word: corpus.vocabulary.ids[token]!,
      weight: 0,
    }));
    for (let at = 0; at < count; at++) {
      const reason = reasons[encoder.places[at]!];
      if (reason)
        reason.weight += this.svm.support(
          { count: 1, indices: indices.subarray(at), values: values.subarray(at) },
          label,
        );
    }
    return reasons;
  }

  private readerFor(corpus: Corpus) {
    if (!this.readers.has(corpus)) {
      const encoder = corpus === this.own.corpus ? this.own : new FeatureHasher(corpus, this.own.wordBits);
      const isEvidence = Uint8Array.from(corpus.vocabulary.ids, (token) => +saysSomething(token));
      this.readers.set(corpus, { encoder, isEvidence });
    }
    return this.readers.get(corpus)!;
  }
}
