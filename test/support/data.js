import { Random } from '../../src/core/random.ts';
import { readFile } from '../../src/io/read.ts';

export const read = (contents, options) => readFile(new Blob([contents]), options);

/** A file's ratings as `[user, item, value]`. */
export function triples({ ratings, users, items }) {
  return Array.from(ratings.value, (value, row) => [users.ids[ratings.user[row]], items.ids[ratings.item[row]], value]);
}

export const toText = (rows) => `user,item,rating\n${rows.map((row) => row.join(',')).join('\n')}\n`;

const drawTraits = (count, random) =>
  Array.from({ length: count }, () => [0.4, 0.6, 0.6, 0.6].map((size) => size * random.normal()));

/** Synthetic ratings: biases, tastes of rank 3, and noise with deviation 0.3. `toScale` maps them to any scale. */
export function syntheticRows({ users = 300, items = 80, share = 0.4, seed = 1, toScale = (x) => 3 + x } = {}) {
  const random = new Random(seed, 'synthetic');
  const [tastes, traits] = [drawTraits(users, random), drawTraits(items, random)];
  return tastes.flatMap((p, user) =>
    traits.flatMap((q, item) => {
      if (random.uniform() > share) return [];
      const value = p[0] + q[0] + p[1] * q[1] + p[2] * q[2] + p[3] * q[3] + 0.3 * random.normal();
      return [[`u${user}`, `i${item}`, Number(toScale(Math.max(-2, Math.min(2, value))).toPrecision(3))]];
    }),
  );
}

/** A table that says whether each trait of those items is high or low. */
export function syntheticItems({ users = 300, items = 80, seed = 1 } = {}) {
  const traits = drawTraits(users + items, new Random(seed, 'synthetic')).slice(users);
  const rows = traits.map((own, item) => [`i${item}`, ...own.map((value) => (value > 0 ? 'high' : 'low'))]);
  return ['item,quality,pace,warmth,humour', ...rows].join('\n');
}
