import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { posts } from '../../dist/node/index.js';
import { frobenius, json } from '../support/cli.js';
import { folderBytes, leaks, NAMED_POSTS, NAMES } from '../support/leaks.js';
import { scratchFile, scratchFolder } from '../support/paths.js';
import { readCsv } from '../support/posts.js';

const named = scratchFile('kowalski.csv', NAMED_POSTS);
const other = scratchFile(
  'other.csv',
  'author,text,friend\nwojciech,kowalski has a great bus,Zebulon\n,,\nquentin,wojciech is awful,\n',
);

test.each(['csv', 'xlsx'])('no byte that is written or printed has a name, in %s', async (format) => {
  const out = scratchFolder();
  const flags = ['--out', out, '--format', format, '--save', join(out, 'shared'), '--apply', other];
  const printed = await json('posts', named, '--pseudonymise', '--author', 'kowalski', '--like', '77001231', ...flags);
  const files = folderBytes(out);
  expect(Object.keys(files)).toEqual(
    expect.arrayContaining([
      'shared.frobenius',
      ...['rejected-rows', 'labelled', 'mentions'].map((name) => `${name}.${format}`),
    ]),
  );
  expect(files['shared.frobenius']).toContain('is a fraud');
  const shown = JSON.stringify({ ...printed, hiddenWords: undefined }).toLowerCase();
  expect(leaks({ ...files, shown }, [...NAMES, 'wojciech', 'hope'])).toEqual([]);
  expect([printed.author.id, printed.author.posts, printed.like.length]).toEqual([
    expect.stringMatching(/^user_/),
    20,
    10,
  ]);
});

test('the same search finds every name without pseudonyms', async () => {
  const out = scratchFolder();
  await posts(named, { save: join(out, 'own') });
  expect(leaks(folderBytes(out), NAMES)).toHaveLength(NAMES.length);
});

test('an account has one pseudonym in both files, and the labelled one keeps its rows', async () => {
  const out = scratchFolder();
  await posts(named, { pseudonymise: true, apply: other, out });
  const [own, labelled] = ['posts.csv', 'labelled.csv'].map((name) => readCsv(join(out, name)));
  expect(labelled.map(({ id, text }) => [id, text])).toEqual([
    ['1', `${own[0].author} has a great bus`],
    ['2', ''],
    ['3', `${labelled[0].author} is awful`],
  ]);
  expect(labelled[2].author).toBe(own[5].author);
});

test('a pseudonymised project gives the same results, and so does the file in it', async () => {
  const save = join(scratchFolder(), 'shared.frobenius');
  const results = ({ sentiment, groups, influential }) => ({ sentiment, groups, influential });
  const first = results(await posts(named, { pseudonymise: true, save, backend: 'cpu' }));
  const [, input] = Object.entries(unzipSync(readFileSync(save))).find(([path]) => path.startsWith('inputs/'));
  expect(results(await posts(save))).toEqual(first);
  expect(results(await posts(new Blob([input]), { backend: 'cpu' }))).toEqual(first);
});

test('a project with names can be saved without them', async () => {
  const [own, out] = [join(scratchFolder(), 'own.frobenius'), scratchFolder()];
  await posts(named, { save: own });
  await posts(own, { pseudonymise: true, out, save: join(out, 'shared') });
  expect(leaks(folderBytes(out), NAMES)).toEqual([]);
});

test('names that are also words are shown, and can be released', async () => {
  expect((await frobenius(['posts', named, '--pseudonymise'])).stdout).toMatch(
    /also words.*hope \(20\).*\n.*--release/,
  );
  const out = scratchFolder();
  expect((await json('posts', named, '--pseudonymise', '--release', 'hope,love', '--out', out)).hiddenWords).toEqual(
    [],
  );
  const rows = readCsv(join(out, 'posts.csv'));
  expect(rows[5].text).toMatch(/^I hope the awful park closes @user_\d+ #user_\d+ /);
  expect(rows[6].author).toMatch(/^user_\d+$/);
});
