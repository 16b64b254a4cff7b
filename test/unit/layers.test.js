import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/paths.js';

const SOURCE = join(ROOT, 'src');
/** From the bottom up. Folders in one entry may not import each other. */
const LAYERS = [
  ['core', 'offline'],
  ['io', 'compute', 'draw', 'filter'],
  ['algorithms'],
  ['recommend', 'network'],
  ['posts'],
  ['projects', 'classroom', 'runtime'],
  ['jobs'],
  ['session'],
  ['api', 'ui'],
  ['index.ts'],
  ['cli'],
];

const folderOf = (path) => relative(SOURCE, path).split(sep)[0];
const layerOf = (path) => LAYERS.findIndex((folders) => folders.includes(folderOf(path)));

const files = readdirSync(SOURCE, { recursive: true })
  .filter((name) => /(?<!\.d)\.ts$/.test(name))
  .map((name) => join(SOURCE, name));
/** Of values and of types, at once or on demand. */
const imports = files.flatMap((file) =>
  Array.from(readFileSync(file, 'utf8').matchAll(/(?:from |import\(?\s*)'(\.[^']*\.ts)'/g), ([, path]) => [
    file,
    join(dirname(file), path),
  ]),
);

test('imports point downward only', () => {
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter(([from, to]) => folderOf(from) !== folderOf(to) && layerOf(to) >= layerOf(from))).toEqual([]);
});

// The linter does not look at imports of types.
test('imports form no circle', () => {
  let left = imports;
  for (let before = Infinity; left.length < before;) {
    const importers = new Set(left.map(([from]) => from));
    const imported = new Set(left.map(([, to]) => to));
    before = left.length;
    left = left.filter(([from, to]) => imported.has(from) && importers.has(to));
  }
  expect(left.map((pair) => pair.map((path) => relative(SOURCE, path)))).toEqual([]);
});
