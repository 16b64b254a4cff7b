// A trained model as a file. It holds the classes' names and weights for hashed features, and no text of any post.
import { gunzipSync, gzipSync, strFromU8, strToU8 } from 'fflate';
import { z } from 'zod';
import type { Corpus } from '../../algorithms/text/corpus.ts';
import { passing } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { Classifier } from './classifier.ts';
import { adjustmentsOf, type SentimentModel } from './model.ts';

export const CLASSIFIER_FILE = 'classifier.json.gz';
const FORMAT = 'frobenius-classifier-1';
const MOST_BYTES = 2 ** 29;

/** The entries of a long vector that are not zero. */
const sparse = z.object({
  length: z
    .int()
    .min(0)
    .max(2 ** 27),
  at: z.int().min(0).array(),
  values: z.number().array(),
});
const linear = z.object({
  wordBits: z.int().min(1).max(23),
  vectorWidth: z.int().optional(),
  weights: sparse,
  scale: sparse,
});
const schema = z.object({
  format: z.literal(FORMAT),
  classes: z
    .object({ label: z.string(), name: z.string(), grade: z.number().min(0).max(4).optional() })
    .array()
    .min(2)
    .max(12),
  method: z.enum(['svm', 'built-in', 'lexicon']),
  trainedOn: z.int().min(0),
  final: linear.optional(),
  adjustments: z.object({ residual: linear, examples: z.int(), judgesUnscored: z.boolean() }).array(),
});

export type SavedClassifier = z.output<typeof schema>;

function toSparse(dense: Float32Array): z.output<typeof sparse> {
  const at = Array.from(passing(dense.length, (index) => dense[index] !== 0));
  return { length: dense.length, at, values: at.map((index) => Number(dense[index]!.toPrecision(6))) };
}

function toDense({ length, at, values }: z.output<typeof sparse>): Float32Array {
  const dense = new Float32Array(length);
  at.forEach((index, entry) => (dense[index] = values[entry]!));
  return dense;
}

function toLinear(classifier: Classifier): z.output<typeof linear> {
  const { corpus, wordBits, weights, scale } = classifier.stored();
  return { wordBits, vectorWidth: corpus.embeddings?.width, weights: toSparse(weights), scale: toSparse(scale) };
}

export function writeClassifier(model: SentimentModel & { trainedOn: number }): Uint8Array<ArrayBuffer> {
  const { classes, method, final, adjustment, trainedOn } = model;
  const saved: SavedClassifier = {
    format: FORMAT,
    classes,
    method,
    trainedOn: trainedOn + (adjustment?.examples ?? 0),
    final: final && toLinear(final),
    adjustments: adjustmentsOf(model).map((own) => ({ ...own, residual: toLinear(own.residual) })),
  };
  return gzipSync(strToU8(JSON.stringify(saved)), { mtime: 0 }) as Uint8Array<ArrayBuffer>;
}

export async function readClassifier(file: Blob): Promise<SavedClassifier> {
  try {
    const bytes = await file.slice(0, MOST_BYTES).arrayBuffer();
    return schema.parse(JSON.parse(strFromU8(gunzipSync(new Uint8Array(bytes)))));
  } catch {
    throw new InputError(`The classifier cannot be read. It should be a ${CLASSIFIER_FILE} that Frobenius saved.`);
  }
}

/** A saved classifier, ready for the texts of a corpus. */
export function modelOf({ classes, method, final, adjustments }: SavedClassifier, corpus: Corpus): SentimentModel {
  function restore({ wordBits, vectorWidth, weights, scale }: z.output<typeof linear>): Classifier {
    if (vectorWidth && vectorWidth !== corpus.embeddings?.width)
      throw new InputError(
        `The classifier learnt from vectors of ${vectorWidth} numbers, so these posts need them too.`,
      );
    if (!vectorWidth && corpus.embeddings)
      throw new InputError('The classifier learnt from words alone. Read these posts without their column of vectors.');
    return Classifier.restore({
      corpus,
      wordBits,
      classes: classes.length,
      weights: toDense(weights),
      scale: toDense(scale),
    });
  }
  return {
    classes,
    method,
    final: final && restore(final),
    inherited: adjustments.map((own) => ({ ...own, residual: restore(own.residual) })),
  };
}
