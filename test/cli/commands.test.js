import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startServer } from '../support/browser.js';
import { frobenius, json } from '../support/cli.js';
import { syntheticItems, syntheticRows, toText } from '../support/data.js';
import { makeRatings } from '../support/make-ratings.js';
import { scratchFile, scratchFolder, SWIFTSHADER } from '../support/paths.js';

const ROWS = syntheticRows();
const ratings = scratchFile('ratings.csv', `${toText(ROWS)}u1,i1,oops\n`);
const titles = scratchFile(
  'titles.csv',
  `id,title\n${Array.from({ length: 80 }, (_, at) => `i${at},=Film \x1b[31m${at}`).join('\n')}`,
);
const MF = ['--model', 'mf'];
const NO_DRIVER = { VK_DRIVER_FILES: '/none.json', VK_ADD_DRIVER_FILES: '' };

test('inspect prints the counts, the same each time', async () => {
  const found = await json('inspect', ratings);
  expect(found).toMatchObject({
    kind: 'ratings',
    users: 300,
    items: 80,
    rows: { read: ROWS.length + 1, kept: ROWS.length, merged: 0, rejected: 1 },
  });
  expect(found.mean).toBeCloseTo(ROWS.reduce((total, row) => total + row[2], 0) / ROWS.length, 5);
  expect(await json('inspect', ratings)).toEqual(found);
});

test('evaluate prints its metrics and times, and takes settings', async () => {
  const result = await json(
    'evaluate',
    ratings,
    '--backend',
    'cpu',
    '--model',
    'mf',
    '--set',
    'factors=8',
    '--set',
    'epochs=25',
  );
  const numbers = (...keys) => Object.fromEntries(keys.map((key) => [key, expect.any(Number)]));
  expect(result).toMatchObject({
    backend: 'cpu',
    model: 'mf',
    settings: { factors: 8, epochs: 25 },
    metrics: numbers('rmse', 'mae', 'ndcg10'),
    ms: numbers('read', 'prepare', 'fit', 'score'),
  });
  expect(result.split.test).toBe(Math.round(ROWS.length / 5));
  expect((await frobenius(['evaluate', ratings])).stdout).toMatch(
    /^First, Matrix factorization: .*^Off by 0\.\d\d stars on average, \d+% better.*^Ratings come from: [^\n]*bayes/ms,
  );
});

test.skipIf(!SWIFTSHADER)('--backend gpu accepts a software adapter, and auto does not', async () => {
  const backend = async (choice) =>
    JSON.parse(
      (await frobenius(['evaluate', ratings, ...MF, '--json', '--backend', choice], { VK_DRIVER_FILES: SWIFTSHADER }))
        .stdout,
    ).backend;
  expect([await backend('gpu'), await backend('auto')]).toEqual(['gpu', 'cpu']);
});

test('recommend lists titled items, and keeps control codes from the terminal', async () => {
  const { items } = await json('recommend', ratings, '--user', 'u1', '--top', '3', '--items', titles);
  expect(items).toEqual(
    Array.from({ length: 3 }, () =>
      expect.objectContaining({ id: expect.stringMatching(/^i\d+$/), title: expect.stringMatching(/^=Film/) }),
    ),
  );
  expect((await frobenius(['recommend', ratings, ...MF, '--user', 'u1', '--items', titles])).stdout).toMatch(
    /=Film {2}\[31m/,
  );
});

test('a test file with no header has the columns of the training file', async () => {
  const lines = (wanted) =>
    ROWS.filter((_, at) => (at % 5 === 4) === wanted)
      .map(([user, item, value]) => `${item},${user},${value}\n`)
      .join('');
  const train = scratchFile('train.csv', `item,user,rating\n${lines(false)}`);
  expect(
    (await json('evaluate', train, ...MF, '--test', scratchFile('test.csv', lines(true)))).metrics.rmse,
  ).toBeLessThan(0.4);
});

test('--out writes the full results', async () => {
  const out = join(scratchFolder(), 'new');
  await json('recommend', ratings, ...MF, '--items', titles, '--out', out);
  expect(readdirSync(out).join(' ')).toBe(
    '.frobenius-results.json item-factors.csv recommendations.csv rejected-rows.csv similar-items.csv together.csv user-factors.csv',
  );
  expect(readFileSync(join(out, 'recommendations.csv'), 'utf8')).toMatch(
    /^\uFEFFuser,rank,item,title,score,predicted_rating\r\nu0,1,i\d+,"'=Film/,
  );
  expect(readFileSync(join(out, 'rejected-rows.csv'), 'utf8')).toContain(
    `${ROWS.length + 2},the rating is not a number,oops`,
  );
});

test('recommend answers about an item and a new item, within a filter', async () => {
  const described = ['--items', scratchFile('traits.csv', syntheticItems()), ...MF];
  const high = syntheticItems()
    .split('\n')
    .flatMap((line) => /^(i\d+),high/.exec(line)?.[1] ?? []);
  const barred = scratchFile('sold out.csv', `product\n${high.slice(3).join('\n')}`);
  const found = await json(
    'recommend',
    ratings,
    ...described,
    '--item',
    'i0',
    '--describe',
    'pace high',
    '--where',
    'quality=high',
    '--exclude',
    barred,
  );
  const left = high.slice(0, 3).filter((id) => id !== 'i0');
  expect([found.similar, found.together].map((list) => list.map(({ id }) => id).sort())).toEqual([left, left]);
  expect(found.newItem.users).toHaveLength(10);
});

test('compare prints a leaderboard, and writes it', async () => {
  const out = scratchFolder();
  const { stdout } = await frobenius(['compare', ratings, '--models', 'baseline,mf', '--out', out]);
  expect(stdout).toMatch(/^Matrix factorization has the lowest error.*Friedman test, p = 0\.025/);
  expect(readFileSync(join(out, 'comparison.csv'), 'utf8')).toMatch(/\r\nmf,factors=\d+.*\r\nbaseline,/);
});

test('--out never writes over an input', async () => {
  const input = scratchFile('predictions.csv', toText(ROWS));
  expect((await frobenius(['evaluate', input, ...MF, '--out', dirname(input)])).status).toBe(2);
  expect(readFileSync(input, 'utf8')).toBe(toText(ROWS));
});

test('the number of threads changes no result', async () => {
  const large = scratchFile('large.csv', [...makeRatings(600_000)].join('\n'));
  const run = async (threads) => ({
    ...(await json('evaluate', large, ...MF, '--backend', 'cpu', '--threads', threads)),
    ms: 0,
    device: 0,
  });
  expect(await run('3')).toEqual(await run('1'));
  const blended = async (threads) => (await json('evaluate', ratings, '--threads', threads)).metrics;
  expect(await blended('3')).toEqual(await blended('1'));
});

describe('bad input exits with 2 and one line that names the cause', () => {
  test.each([
    [['inspect', 'absent.csv'], /absent\.csv: No such file/],
    [['inspect', dirname(ratings)], /directory/],
    [['evaluate', scratchFile('empty.csv', '')], /empty\.csv: The file is empty/],
    [['evaluate', ratings, '--test', ratings], /also in the training file/],
    [['evaluate', ratings, '--set', 'rank=3'], /no setting "rank"/],
    [['evaluate', ratings, '--seed', '1.5'], /"seed" is not valid/],
    [['evaluate', ratings, '--column', 'usr=1'], /"columns.*" is not valid/],
    [['evaluate', ratings, '--backend', 'tpu'], /Allowed choices/],
    [
      ['evaluate', ratings, '--items', scratchFile('other.csv', 'id,title\nx,Up\ny,It\n')],
      /other\.csv: None of its ids/,
    ],
    [['recommend', ratings], /--user/],
    [['recommend', ratings, '--user', '1'], /no user "1".*"u0"/],
    [['recommend', ratings, '--user', 'u1', '--top', '0'], /"top" is not valid/],
    [['recommend', ratings, '--user', 'u1', '--where', 'price<3'], /no column "price"/],
    [['evaluate', ratings, '--model', 'ircd'], /describes the items/],
    [['evaluate', ratings, '--split', 'date'], /needs a time column/],
    [['compare', ratings, '--sweep', 'factors=2,4'], /Name that one model/],
    [['evalute'], /no command "evalute"/],
  ])('%j', async (args, message) => {
    const { status, stdout, stderr } = await frobenius(args);
    expect([status, stdout, stderr.trim().split('\n')]).toEqual([2, '', [expect.stringMatching(message)]]);
  });

  test.skipIf(process.platform !== 'linux')('--backend gpu with no adapter', async () => {
    expect(await frobenius(['evaluate', ratings, '--backend', 'gpu'], NO_DRIVER)).toMatchObject({
      status: 2,
      stderr: 'error: The GPU cannot be used. No WebGPU adapter was found.\n',
    });
  });
});

test('with no command it serves the app on loopback, isolated so that workers can share memory', async () => {
  const { url, stop } = await startServer();
  try {
    const response = await fetch(url);
    expect(new URL(url).hostname).toBe('127.0.0.1');
    expect(response.headers.get('cross-origin-embedder-policy')).toBe('require-corp');
    expect(await response.text()).toContain('<frobenius-app>');
  } finally {
    stop();
  }
});
