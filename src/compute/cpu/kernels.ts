import type { Job } from '../../core/job.ts';
import type { DeviceArray, KernelScope } from '../kernels.ts';
import type { Machine } from './machine.ts';

/** A thread's part of a batch stays in its own cache. */
const BATCH_PER_THREAD = 2 ** 16;

export function cpuKernels(machine: Machine, job: Job): KernelScope {
  const arrays: DeviceArray[] = [];
  const words = ({ handle, length }: DeviceArray) => new Uint32Array(machine.memory, handle, length);
  const write: KernelScope['write'] = (array, { buffer, byteOffset, length }) =>
    words(array).set(new Uint32Array(buffer, byteOffset, length));

  function allocate(length: number, zerosFrom: number): DeviceArray {
    const array = { handle: machine.allocate(4 * length), length };
    words({ ...array, length: length + 4 }).fill(0, zerosFrom);
    arrays.push(array);
    return array;
  }

  function upload(contents: Float32Array | Uint32Array): DeviceArray {
    const array = allocate(contents.length, contents.length);
    write(array, contents);
    return array;
  }

  return {
    job,
    traits: { budget: 2 ** 32, lookahead: 0, lanes: 1, batchLength: BATCH_PER_THREAD * machine.threads },
    zeros: (length) => allocate(length, 0),
    upload,
    constant: upload,
    write,
    copy: (from, to, at) => words(to).set(words(from), at),
    clear: (array) => void words(array).fill(0),
    read: async (array, first = 0, length = array.length) => words(array).slice(first, first + length).buffer,
    launch({ name }, { work, arrays: given, integers = [], reals = [], grain }) {
      const parameters = [...given.map((array) => array?.handle ?? 0), ...integers, ...reals];
      return machine.run(name, work, parameters, job, grain);
    },
    arrayCount: () => arrays.length,
    release: (kept = 0) => arrays.splice(kept).forEach(({ handle }) => machine.free(handle)),
  };
}
