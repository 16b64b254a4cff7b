import type { Partition } from '../../algorithms/graph/parts.ts';
import type { Corpus } from '../../algorithms/text/corpus.ts';
import type { Neighbours } from '../../algorithms/text/neighbours.ts';
import { zeroMatrix } from '../../compute/dense.ts';
import { vectorOf, zeroFactors } from '../../compute/factors.ts';
import type { Matrix } from '../../compute/kernels.ts';
import { bestCandidates } from '../../compute/lists.ts';
import { gather, NONE, sequence } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import type { Pattern } from '../../core/csr.ts';
import type { PostsContent } from '../../io/content/posts.ts';
import type { Tools } from '../context.ts';
import type { Clusters, Placing, Space } from './space.ts';

/** A topic is clear if a post's cosine with its centre is at least this share of its members' mean. */
const LEAST_CLOSENESS = 0.5;
/** The time of one multiply-add of `topK` on two cores. */
const SECONDS_A_TERM = 5e-11;

export function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at]! * b[at]!;
  return total;
}

/** Gives the length that it had. */
function normalize(vector: Float32Array): number {
  const length = Math.sqrt(dot(vector, vector));
  for (let at = 0; length > 0 && at < vector.length; at++) vector[at]! /= length;
  return length;
}

function addTo(total: Float32Array, vector: Float32Array, scale = 1): void {
  for (let at = 0; at < vector.length; at++) total[at]! += scale * vector[at]!;
}

export const vectorWidth = ({ vector, count }: PostsContent) => (vector ? vector.length / count : 0);

/** What was learnt from one file's embeddings means nothing for a file that has none, or others. */
export function requireSameVectors(first: PostsContent, other: PostsContent): void {
  const [own, others] = [first, other].map((posts) =>
    posts.vector ? `vectors of ${vectorWidth(posts)} numbers` : 'none',
  );
  if (own !== others)
    throw new InputError(
      `The two files must have the same embeddings, but the first has ${own}, and the other ${others}.`,
    );
}

/**
 * Some posts' embeddings as unit vectors about the mean of a file's. Language models put all texts in a narrow cone,
 * and only the differences from its axis tell them apart (Mu and Viswanath 2018). A post with none keeps its zeros.
 */
export function embeddingsOf(posts: PostsContent, rows: Uint32Array, file = posts): Matrix {
  const width = vectorWidth(posts);
  const given = ({ vector }: PostsContent, post: number) => vector!.subarray(post * width, (post + 1) * width);
  const mean = new Float32Array(width);
  const lengths = Array.from({ length: file.count }, (_, post) => Math.sqrt(dot(given(file, post), given(file, post))));
  const filled = lengths.filter(Boolean).length;
  lengths.forEach((length, post) => length > 0 && addTo(mean, given(file, post), 1 / length / filled));
  const matrix = zeroMatrix(rows.length, width);
  rows.forEach((post, row) => {
    const own = vectorOf(matrix, row);
    own.set(given(posts, post));
    if (normalize(own) > 0) addTo(own, mean, -1);
    normalize(own);
  });
  return matrix;
}

/** Each distinct text's embedding at length 1. No file's mean is taken off, so that a classifier suits any file. */
export function embeddingsOfTexts(posts: PostsContent): Corpus['embeddings'] {
  const { vector, text } = posts;
  if (!vector) return undefined;
  const width = vectorWidth(posts);
  const matrix = { rows: text.dictionary.size, width, vectors: new Float32Array(text.dictionary.size * width) };
  text.indices.forEach((own, post) => addTo(vectorOf(matrix, own), vector.subarray(post * width, (post + 1) * width)));
  for (let own = 0; own < matrix.rows; own++) normalize(vectorOf(matrix, own));
  return { width, vectors: matrix.vectors };
}

const skippingNone = (rows: number): Pattern => ({ start: new Uint32Array(rows + 1), columns: new Uint32Array(1) });

/** Spherical k-means (Dhillon and Modha 2001) on the user's embeddings. Its searches are the `topK` kernel's. */
export class VectorSpace implements Space {
  constructor(
    private readonly matrix: Matrix,
    private readonly tools: Pick<Tools, 'compute' | 'job'>,
  ) {}

  pick(messages: Uint32Array): VectorSpace {
    const { width, vectors } = this.matrix;
    return new VectorSpace({ rows: messages.length, width, vectors: gather(vectors, messages, width) }, this.tools);
  }

  private search(candidates: Matrix, skip: Pattern, wanted: number) {
    const { matrix, tools } = this;
    const factors = { ...candidates, biases: new Float32Array(candidates.rows) };
    const demand = { seconds: SECONDS_A_TERM * matrix.rows * candidates.rows * matrix.width, waits: 1 };
    return tools.compute.run(tools.job, (k) => bestCandidates(k, matrix, factors, skip, wanted), demand);
  }

  /** Each message's nearest others, as many as there are if they are fewer. */
  async neighbours(wanted: number): Promise<Neighbours & { length: number }> {
    const { rows } = this.matrix;
    const itself = { start: sequence(rows + 1), columns: sequence(rows) };
    const { ids, scores, length } = await this.search(this.matrix, itself, wanted);
    return { rows: ids, cosines: scores, length };
  }

  private sums({ partOf, count }: Partition): Matrix {
    const sums = zeroFactors(count, this.matrix.width);
    partOf.forEach((part, message) => part !== NONE && addTo(vectorOf(sums, part), vectorOf(this.matrix, message)));
    return sums;
  }

  async place(partition: Partition): Promise<Placing> {
    const centres = this.sums(partition);
    const sizes = new Uint32Array(partition.count);
    for (const part of partition.partOf) if (part !== NONE) sizes[part]!++;
    const meanCosines = Array.from(sizes, (size, topic) => normalize(vectorOf(centres, topic)) / size);
    const { ids, scores } = await this.search(centres, skippingNone(this.matrix.rows), 1);
    const partOf = ids.map((topic, message) => (scores[message]! > 0 ? topic : NONE));
    const isClear = Uint8Array.from(partOf, (topic, at) => +(scores[at]! >= LEAST_CLOSENESS * meanCosines[topic]!));
    return { partOf, fit: scores, isClear };
  }

  /** Joining two topics with the sums a and b loses ‖a‖ + ‖b‖ − ‖a + b‖, which is (1 − cos) · ‖a‖‖b‖ / (‖a‖ + ‖b‖) if they are close. */
  clusters(partition: Partition, evenness: number): Clusters {
    const sums = this.sums(partition);
    const lengthOf = (topic: number) => Math.sqrt(dot(vectorOf(sums, topic), vectorOf(sums, topic)));
    const lengths = Array.from({ length: partition.count }, (_, topic) => lengthOf(topic));
    return {
      cost(a, b) {
        const product = lengths[a]! * lengths[b]!;
        if (product === 0) return 0;
        const cosine = dot(vectorOf(sums, a), vectorOf(sums, b)) / product;
        return (1 - cosine) * (product / (lengths[a]! + lengths[b]!)) ** evenness;
      },
      absorb(a, b) {
        addTo(vectorOf(sums, a), vectorOf(sums, b));
        lengths[a] = lengthOf(a);
      },
    };
  }
}
