import { describe, expect, test } from 'vitest';
import { readDense } from '../../src/compute/dense.ts';
import { Random } from '../../src/core/random.ts';
import { encodeRows } from '../../src/algorithms/learning/autoencoder.ts';
import { Perceptron, randomLayer } from '../../src/algorithms/learning/perceptron.ts';
import { BACKENDS, useCompute } from '../support/compute.js';

const BATCH = 5;

/** The loss in float64, sharing no code with the network. */
function loss(layers, inputs, targets) {
  let total = 0;
  for (let row = 0; row < BATCH; row++) {
    const rowOf = (all) => [...all.subarray((row * all.length) / BATCH, ((row + 1) * all.length) / BATCH)];
    const output = layers.reduce(
      (input, { weights, biases }, depth) =>
        biases.map((bias, unit) => {
          const sum = input.reduce((so, value, at) => so + value * weights[at * biases.length + unit], bias);
          return depth < layers.length - 1 ? Math.max(0, sum) : sum;
        }),
      rowOf(inputs),
    );
    rowOf(targets).forEach((target, unit) => (total += (output[unit] - target) ** 2 / 2));
  }
  return total / BATCH;
}

for (const way of BACKENDS.slice(0, 2)) {
  describe.skipIf(!way.available)(`${way.name}`, () => {
    const compute = useCompute(way);

    test.each([
      ['mlp', [8, 12, 8, 4]],
      ['the autoencoder', [12, 4, 12]],
    ])('the gradients of %s match central differences', async (_, sizes) => {
      const random = new Random(1, 'gradients');
      const draw = (length) => new Float32Array(length).map(() => random.normal());
      const initial = sizes.slice(1).map((size, at) => randomLayer(sizes[at], size, random));
      for (const { biases } of initial) biases.vectors.set(draw(biases.width));
      const [inputs, targets] = [draw(BATCH * sizes[0]), draw(BATCH * sizes.at(-1))];
      const actual = await compute.run({}, async (k) => {
        const network = new Perceptron(k, initial, BATCH);
        k.write(network.input.vectors, inputs);
        k.write(network.targets.vectors, targets);
        await network.backward();
        const parts = network.layers.flatMap(({ weights, biases }) => [weights, biases]);
        return (await Promise.all(parts.map(({ gradients }) => readDense(k, gradients)))).flatMap(({ vectors }) => [
          ...vectors,
        ]);
      });

      const layers = initial.map(({ weights, biases }) => ({
        weights: [...weights.vectors],
        biases: [...biases.vectors],
      }));
      const expected = layers.flatMap(Object.values).flatMap((values) =>
        values.map((value, at) => {
          const [up, down] = [1e-6, -1e-6].map(
            (nudge) => ((values[at] = value + nudge), loss(layers, inputs, targets)),
          );
          values[at] = value;
          return expect.closeTo((up - down) / 2e-6, 4);
        }),
      );
      expect(actual).toEqual(expected);
      expect(actual.filter(Boolean).length).toBeGreaterThan(actual.length / 2);
    });

    test('the autoencoder gives noisy copies of a pattern like codes', async () => {
      const random = new Random(1, 'patterns');
      const rows = Array.from({ length: 60 }, (_, row) =>
        Array.from({ length: 24 }, (_, at) => +(random.uniform() < (at % 3 === row % 3 ? 0.7 : 0.05))),
      );
      const input = { rows: 60, width: 24, fill: (row, into) => into.set(rows[row]) };
      const { vectors } = await compute.run({}, (k) => encodeRows(k, input, [8], 0.3, 60, random));
      const code = (row) => [...vectors.subarray(8 * row, 8 * row + 8)];
      const gap = (a, b) => (a === b ? Infinity : Math.hypot(...code(a).map((value, at) => value - code(b)[at])));
      const nearest = (row) => [...rows.keys()].sort((a, b) => gap(row, a) - gap(row, b))[0];
      expect(rows.filter((_, row) => nearest(row) % 3 === row % 3).length).toBeGreaterThan(55);
    });
  });
}
