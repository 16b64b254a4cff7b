import { afterEach, expect, test, vi } from 'vitest';
import { cpuKernels } from '../../src/compute/cpu/kernels.ts';
import { Machine } from '../../src/compute/cpu/machine.ts';
import { Mailbox } from '../../src/compute/cpu/mailbox.ts';
import { KERNEL_NAMES } from '../../src/compute/cpu/program.ts';
import { agree, knownAnswer } from '../../src/compute/gpu/trials.ts';
import { runTask } from '../../src/compute/kernels.ts';

afterEach(() => vi.restoreAllMocks());

/** As a phone does, which reserves a shared memory's maximum at once. */
function refuseMemoryOver(pages) {
  const { Memory } = WebAssembly;
  vi.spyOn(WebAssembly, 'Memory').mockImplementation(function (descriptor) {
    if (descriptor.maximum > pages) throw new RangeError('Out of memory');
    return new Memory(descriptor);
  });
}

const answerOf = async (threads) => runTask(cpuKernels(await Machine.open(threads, () => []), {}), knownAnswer);

test('where a large shared memory is refused, a smaller one does the work', async () => {
  const expected = await answerOf(1);
  refuseMemoryOver(10_000);
  expect(agree(await answerOf(2), expected)).toBe(true);
  const machine = await Machine.open(2, () => []);
  expect(() => machine.allocate(2 ** 29 + 1)).toThrow('does not fit in memory');
});

test('where every size is refused, the message says what to do', async () => {
  refuseMemoryOver(0);
  await expect(answerOf(2)).rejects.toThrow('Close other tabs');
});

test('a call does each piece once, and a failed piece fails it only after the rest', () => {
  const [mailbox, seen] = [new Mailbox(), []];
  function kernel(first, end, failing) {
    seen.push([first, end]);
    if (first === failing) throw new Error('trap');
  }
  const call = (failing) => mailbox.call({ [KERNEL_NAMES[0]]: kernel }, KERNEL_NAMES[0], [failing], [0, 3, 4, 9]);
  expect(() => call(3)).toThrow('failed');
  call(-1);
  expect(seen.join(' ')).toBe('0,3 3,4 4,9 0,3 3,4 4,9');
});
