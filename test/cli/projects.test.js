import { parse } from 'devalue';
import { unzipSync, zipSync } from 'fflate';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { FORMAT, MANIFEST } from '../../src/projects/format.ts';
import { frobenius, json } from '../support/cli.js';
import { ROOT, scratchFile, scratchFolder } from '../support/paths.js';
import { answerOf, PROJECTS, saveProject } from '../support/projects.js';

const SAVED = join(ROOT, 'test/saved');
const [folder, answers] = [scratchFolder(), {}];
const fresh = (name) => join(folder, `${name}.frobenius`);
const textOf = (bytes) => new TextDecoder().decode(bytes);

beforeAll(() =>
  Promise.all(Object.keys(PROJECTS).map(async (name) => (answers[name] = await saveProject(name, folder)))),
);

/** Every path of keys in a project, with the type at its end. */
function shapeOf(path) {
  const members = unzipSync(readFileSync(path));
  const layout = JSON.parse(textOf(members['layout.json']));
  const project = parse(textOf(members['structure.json']), {
    File: (value) => ({ File: value }),
    Piece: ([at]) => ({ [layout[at][0]]: true }),
  });
  const paths = (value, from) =>
    value && typeof value === 'object'
      ? Object.entries(value).flatMap(([key, inner]) => paths(inner, `${from}.${Array.isArray(value) ? '*' : key}`))
      : [`${from}: ${typeof value}`];
  return [...new Set(paths(project, ''))].filter((line) => !line.endsWith('undefined')).sort();
}

/** A kernel may add its 32-bit floats in another order than when the answers were recorded. */
const toRounding = (_, value) =>
  typeof value === 'number' && !Number.isInteger(value) ? expect.closeTo(value, 5) : value;

/** A list's reasons are not stored. They are found anew, and by a stricter rule than when these answers were recorded. */
const WITH_OLDER_REASONS = ['format-1', 'format-2-early'];

function recorded(format, name) {
  const revive = (key, value) =>
    key === 'because' && WITH_OLDER_REASONS.includes(format) ? undefined : toRounding(key, value);
  return JSON.parse(readFileSync(join(SAVED, format, 'answers.json'), 'utf8'), revive)[name];
}

describe.each(Object.keys(PROJECTS))('a project of %s', (name) => {
  test.each(readdirSync(SAVED))('saved in %s still gives its answers', async (format) => {
    const expected = recorded(format, name);
    expect(await answerOf(name, join(SAVED, format, `${name}.frobenius`))).toMatchObject(expected);
  });

  test('has the shape of its format, or else needs a new format and a migration', () => {
    const shape = shapeOf(join(SAVED, `format-${FORMAT}`, `${name}.frobenius`));
    expect(shapeOf(fresh(name))).toEqual(shape);
  });

  test('gives the answers that it gave when it was saved', async () => {
    expect(await answerOf(name, fresh(name))).toEqual(answers[name]);
  });
});

test('the library serves a saved model without training it', async () => {
  const { train } = await import(pathToFileURL(join(ROOT, 'dist/node/index.js')).href);
  const stages = [];
  const options = { backend: 'cpu', threads: 1, onProgress: ({ stage }) => stages.push(stage) };
  const model = await train(new Blob([readFileSync(fresh('auto'))]), options);
  expect(await model.recommend('u1')).toEqual(answers.auto.items);
  expect(stages).toEqual([]);
  await model.close();
});

test('a setting that is given runs the project again, and the others stay', async () => {
  expect((await json('network', fresh('network'), '--resolution', '3')).settings).toMatchObject({
    resolution: 3,
    damping: 0.7,
  });
  expect((await json('evaluate', fresh('bayes'), '--set', 'sweeps=9')).settings).toEqual({ factors: 2, sweeps: 9 });
  expect(await json('inspect', fresh('posts'))).toMatchObject({ kind: 'posts', posts: 80 });
});

test('any unzip tool gets the input back', () => {
  const members = unzipSync(readFileSync(fresh('network')));
  expect(textOf(members[Object.keys(members).find((path) => path.endsWith('/links.csv'))])).toMatch(
    /^source,target,weight\nn0,n2,2/,
  );
});

const changed = (change) => () => scratchFile('changed.frobenius', change(readFileSync(fresh('auto'))));
const rezipped = (changes) => changed((bytes) => zipSync({ ...unzipSync(bytes), ...changes }));

test.each([
  ['a cut-off project', changed((bytes) => bytes.subarray(0, bytes.length >> 1)), [], /project is cut off or damaged/],
  [
    'a changed byte',
    changed((bytes) => bytes.with(bytes.length >> 1, ~bytes[bytes.length >> 1])),
    [],
    /project is cut off or damaged/,
  ],
  ['an empty one', changed(() => ''), [], /project is cut off or damaged/],
  ['one without its arrays', rezipped({ 'bulk.bin': new Uint8Array(8) }), [], /project is cut off or damaged/],
  [
    'a newer format',
    rezipped({ [MANIFEST]: Buffer.from(`{"format":${FORMAT + 1}}`) }),
    [],
    /saved by a newer Frobenius/,
  ],
  ['another kind', () => fresh('posts'), [], /project of posts/],
  ['a reading option', () => fresh('auto'), ['--missing', '0'], /already read/],
  ['saving over itself', () => fresh('auto'), ['--save', fresh('auto')], /is an input/],
])('%s is refused with its cause, and left as it is', async (_, make, flags, message) => {
  const path = make();
  const before = readFileSync(path);
  const { status, stderr } = await frobenius(['recommend', path, '--user', 'u1', ...flags]);
  expect([status, stderr.trim().split('\n')]).toEqual([2, [expect.stringMatching(message)]]);
  expect(readFileSync(path).equals(before)).toBe(true);
});
