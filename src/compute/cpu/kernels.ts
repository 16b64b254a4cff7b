import type { Job } from '../../data/job.ts';
import { type DeviceArray, type KernelScope, LARGEST_ERROR, listSettings } from '../kernels.ts';
import { evenWork } from '../slices.ts';
import type { Machine } from './machine.ts';

/** Queries that pass over a tile of candidates together, so that the tile is fetched once for all of them. */
const QUERIES_PER_PIECE = 32;

export function cpuKernels(machine: Machine, job: Job): KernelScope {
  const arrays: DeviceArray[] = [];
  const words = ({ handle, length }: DeviceArray) => new Uint32Array(machine.memory, handle, length);
  const addresses = (...list: DeviceArray[]) => list.map(({ handle }) => handle);

  function allocate(length: number): DeviceArray {
    const array = { handle: machine.allocate(4 * length), length };
    arrays.push(array);
    return array;
  }

  return {
    zeros(length) {
      const array = allocate(length);
      words(array).fill(0);
      return array;
    },
    upload({ buffer, byteOffset, length }) {
      const array = allocate(length);
      words(array).set(new Uint32Array(buffer, byteOffset, length));
      return array;
    },
    copy: (from, to) => words(to).set(words(from)),
    read: async (array) => words(array).slice().buffer,
    release: () => arrays.splice(0).forEach(({ handle }) => machine.free(handle)),

    async sweep(matrix, own, other, settings) {
      const { segments, columns, values, partial, splits, entriesBefore } = matrix;
      const { width, vectors, biases } = own;
      const work = { count: matrix.segmentCount, costBefore: (tasks: number) => entriesBefore[tasks]! * (width + 16) };
      const data = addresses(segments, columns, values, vectors, biases, other.vectors, other.biases, partial);
      await machine.run('sweep', work, [...data, width, LARGEST_ERROR, ...listSettings(settings)], job);
      const merged = [...addresses(splits, partial, vectors, biases), width];
      await machine.run('mergeSegments', evenWork(matrix.splitCount, width), merged, job);
    },

    sampledDots(pairs, left, right, out) {
      const data = addresses(pairs.left, pairs.right, left.vectors, left.biases, right.vectors, right.biases, out);
      return machine.run('sampledDots', evenWork(out.length, 2 * left.width), [...data, left.width], job);
    },

    topK(queries, { rows, width, vectors, biases }, skip, { ids, scores, length }) {
      const data = addresses(queries.vectors, vectors, biases, skip.start, skip.columns, ids, scores);
      const cost = (rows * (width + 16)) / 4; // Cached rows are about four times cheaper than scattered ones.
      const work = evenWork(queries.rows, cost);
      return machine.run('topK', work, [...data, width, rows, length], job, QUERIES_PER_PIECE * cost);
    },
  };
}
