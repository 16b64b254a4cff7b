import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { knownAnswer } from '../../src/compute/gpu/trials.ts';
import { dawn, hasAdapter, openCompute } from '../support/compute.js';
import { read, syntheticRows, toText } from '../support/data.js';
import { evaluateOn } from '../support/models.js';
import { ROOT } from '../support/paths.js';

/** A real adapter whose device passes through `tamper`. */
const tampered = (tamper) => async () => {
  const adapter = await dawn.adapter(false);
  const { info, features, limits } = adapter;
  return {
    info,
    features,
    limits,
    requestDevice: async (descriptor) => tamper(await adapter.requestDevice(descriptor)),
  };
};

const rewriteShaders = (rewrite) =>
  tampered((device) => {
    const create = device.createShaderModule.bind(device);
    return Object.defineProperty(device, 'createShaderModule', {
      value: ({ code }) => create({ code: rewrite(code) }),
    });
  });

test('with no adapter, auto says why it is on the CPU and gpu fails', async () => {
  const none = async () => 'No adapter.';
  expect(await (await openCompute('auto', {}, none)).standby()).toMatchObject({
    backend: 'cpu',
    reason: 'No adapter.',
  });
  await expect(openCompute('gpu', {}, none)).rejects.toThrow('The GPU cannot be used. No adapter.');
});

describe.skipIf(!hasAdapter)('with an adapter', () => {
  test('a device lost in mid-training hands the job to the CPU, with the same result', async () => {
    let device;
    const compute = await openCompute(
      'gpu',
      {},
      tampered((opened) => (device = opened)),
    );
    const [data, options] = [await read(toText(syntheticRows())), { model: 'mf' }];
    const job = { onProgress: ({ epoch }) => epoch?.epoch === 3 && device.destroy() };
    const { evaluation } = await evaluateOn(compute, data, options, job);
    expect(evaluation.device).toMatchObject({ backend: 'cpu', reason: 'The GPU failed: it was lost.' });
    expect(evaluation.metrics).toEqual((await evaluateOn(await openCompute('cpu'), data, options)).evaluation.metrics);
  });

  test('data past the buffer limit goes to the CPU', async () => {
    const compute = await openCompute('gpu', { largeBuffers: false });
    expect(await compute.run({}, async (k) => k.zeros(2 ** 25 + 1).length)).toBe(2 ** 25 + 1);
    expect(compute.device).toMatchObject({ backend: 'cpu', reason: expect.stringContaining('too large') });
  });

  test('wrong subgroup sums fall back to workgroup memory', async () => {
    const compute = await openCompute(
      'gpu',
      {},
      rewriteShaders((code) => code.replace('total += subgroup', 'total -= subgroup')),
    );
    const expected = await (await openCompute('cpu')).run({}, knownAnswer);
    expect([...(await compute.run({}, knownAnswer))]).toEqual(
      Array.from(expected, (value) => expect.closeTo(value, 4)),
    );
    expect(compute.device.backend).toBe('gpu');
    compute.close();
  });

  test('the start-up test runs every shader that uses subgroups', async () => {
    const compiled = [];
    (
      await openCompute(
        'gpu',
        {},
        rewriteShaders((code) => (compiled.push(code), code)),
      )
    ).close();
    const folder = join(ROOT, 'shaders');
    const users = readdirSync(folder)
      .filter((name) => !name.startsWith('lanes_'))
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .filter((source) => /sumOverLanes\(|subgroup[A-Z]/.test(source));
    expect(
      users.map((source) => compiled.some((code) => code.includes(source) && code.includes('enable subgroups'))),
    ).toEqual([true]);
  });

  test('an adapter that computes wrongly is not used', async () => {
    const wrong = rewriteShaders((code) => code.replace('p[v] + q[v]', 'p[v] - q[v]'));
    const compute = await openCompute('auto', {}, wrong);
    await compute.run({}, knownAnswer, { seconds: 1000, waits: 1 });
    expect(compute.device).toMatchObject({
      backend: 'cpu',
      reason: expect.stringContaining('wrong answer'),
    });
  });
});
