import { describe, expect, test } from 'vitest';
import { megabytesOf, scoreVotes } from '../../src/classroom/papers/hdao-pfec.ts';
import { PAPERS } from '../../src/classroom/papers/index.ts';
import { REVIEWS } from '../../src/ui/classroom/papers/index.ts';
import { Engine } from '../../src/runtime/engine.ts';
import { cancelPaper, testPaper } from '../../src/session/papers-session.ts';
import { syntheticRows, toText } from '../support/data.js';
import { makePosts } from '../support/make-posts.js';
import { toRows } from '../support/posts.js';
import { seededUniform } from '../support/uniform.js';

const engine = new Engine({ cores: 1, adapter: async () => 'There is no adapter here.' });
const POST_HEADER = 'id,time,author,label,text';

async function run(id, text, { report = () => {}, ...read } = {}) {
  const inputs = [{ file: new File([text], 'data.csv'), read }];
  return (await testPaper(engine, { id, backend: 'cpu', inputs }, report)).outcome;
}
const postsText = (lines) => [POST_HEADER, ...lines].join('\n');
const withLabel = (line, label) => line.split(',').with(3, label).join();

test('each paper has a page, which asks for the kind of file that it reads', () => {
  const kinds = (list) => list.map(({ id, reads }) => [id, reads]);
  expect(kinds(REVIEWS)).toEqual(kinds(PAPERS));
});

describe('F-FMCR', () => {
  test('a short file is measured whole, and the larger sizes keep their claims', async () => {
    const { rows, notes } = await run('f-fmcr', postsText(makePosts(2500)), { columns: { author: 'none' } });
    expect(rows.map(({ posts }) => posts)).toEqual([1, 2, 2.5, 3, 4, 5, 6, 7, 8, 9, 10].map((size) => 1000 * size));
    expect(rows.map(({ accuracy }) => accuracy !== null).lastIndexOf(true)).toBe(2);
    expect([rows[1].claimedAccuracy, rows[2].claimedAccuracy, rows[3].claimedAccuracy]).toEqual([0.9755, null, 0.9625]);
    expect(notes.join()).toContain('too small');
    // Four posts in five have a mood word, and it is right in 85%: no method can pass 78% by much.
    expect(rows[2].accuracy).toSatisfy((accuracy) => accuracy > 0.65 && accuracy < 0.84);
    // With two labels, a wrong one misses by the whole scale.
    expect(rows[2].baselineMae).toBeCloseTo(1 - rows[2].baselineAccuracy, 4);
  });

  test.each([
    ['99 labelled posts', (line, post) => (post < 99 ? line : withLabel(line, ''))],
    ['Every label is "4"', (line) => withLabel(line, 4)],
    ['not feelings', (line, post) => withLabel(line, post % 2 ? 'sport' : 'news')],
  ])('it says what is wrong with the labels: %s', async (message, relabel) => {
    await expect(run('f-fmcr', postsText([...makePosts(300)].map(relabel)))).rejects.toThrow(message);
  });
});

describe('HDAO-PFEC', () => {
  test('a vote, worked by hand', () => {
    // Posts 0 to 3 are learnt from, and the first two are one message. Posts 4 to 6 are held out.
    const messageOf = Uint32Array.of(0, 0, 1, 2, 3, 4, 5);
    const classOf = Uint32Array.of(0, 0, 1, 0, 1, 1, 0);
    const none = [0, 0, 0, 0, 0, 0];
    const links = toRows([none, none, none, [0.4, 0.5, 0, 0, 0, 0], [0.3, 0.5, 0.3, 0.9, 0, 0], none]);
    const split = { training: Uint32Array.of(0, 1, 2, 3), test: { rows: Uint32Array.of(4, 5, 6), classOf } };
    // Post 4: 0.5 beats 0.4. Post 5: 0.3 + 0.3 beats 0.5, as post 4 has no vote. Post 6 takes the commonest.
    expect(scoreVotes(links, { messageOf }, split, 2).confusion).toEqual([
      [1, 0],
      [1, 1],
    ]);
  });

  test('memory counts each array once', () => {
    const shared = new Float32Array(250_000);
    expect(megabytesOf({ shared, inner: { own: new Uint8Array(500_000) }, count: 3 }, { shared })).toBe(1.5);
  });

  test('neither the file’s order nor its dates give labels away to the figures that exclude them', async () => {
    // The texts say nothing of the labels, and all of one label come first.
    const uniform = seededUniform(1);
    const word = () => `w${'abcdefghijkl'[Math.floor(12 * uniform())]}x`;
    const lines = [...makePosts(4000)].map((line, post) =>
      withLabel(line, post < 2000 ? 0 : 4).replace(/[^,]*$/, () => Array.from({ length: 7 }, word).join(' ')),
    );
    const [row] = (await run('hdao-pfec', postsText(lines))).rows;
    expect([row.undatedAccuracy, row.neighboursAccuracy]).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.5, 1)]);
    expect(row.accuracy).toBeGreaterThan(0.6);
  });
});

describe('the experiments on ratings', () => {
  const ratings = toText(syntheticRows());

  test('cold start with no item file leaves out the methods that need one, and says so', async () => {
    const { rows, notes } = await run('cold-start', ratings);
    const skipped = rows.filter(({ rmse }) => rmse === null).map(({ method }) => method);
    expect(new Set(skipped)).toEqual(new Set(['Autoencoder', 'Content regression']));
    expect(rows.map(({ claimedRmse }) => claimedRmse)).toEqual(Array(10).fill(null));
    expect(notes.join()).toMatch(/gives no figures.*No file describes the items/);
  });

  test('CBMF needs 100 ratings, and gives no error for communities that hold no test rating', async () => {
    const grid = Array.from(
      { length: 100 },
      (_, row) => `u${row % 10},i${Math.floor(row / 10)},${1 + ((row % 7) % 5)}`,
    );
    const text = (rows) => ['user,item,rating', ...rows].join('\n');
    await expect(run('cbmf', text(grid.slice(1)))).rejects.toThrow('The file has 99 ratings.');
    const { rows, notes } = await run('cbmf', text(grid));
    expect(rows[4]).toMatchObject({ inside: 0, heldOutRmse: null, mergedRmse: rows[0].mergedRmse });
    expect(rows[4].communities).toBeLessThanOrEqual(20);
    expect(notes.at(-1)).toContain('a handful');
  });

  test('a cancel stops it between rows, and the rows so far have been reported', async () => {
    let measured = 0;
    function report({ outcome }) {
      measured = outcome?.rows.filter(({ mergedRmse }) => mergedRmse).length ?? measured;
      if (measured === 2) cancelPaper();
    }
    await expect(run('cbmf', ratings, { report })).rejects.toThrow('aborted');
    expect(measured).toBe(2);
  });
});
