import { describe, expect, test } from 'vitest';
import { openSession } from '../support/posts-session.js';
import { range } from '../support/graphs.js';

const TOPICS = 'bus park library market bridge school harbour museum'.split(' ');
const topic = (at) => `${TOPICS[at % 8]} near the ${TOPICS[(at >> 3) % 8]} number${at}`;
/** The built-in model is right on the first 300, and wrong on the rest, where "sick" is praise and thanks are sarcasm. */
const UNLABELLED = [
  'id,text,title',
  ...range(300).map((at) => `${at},${at % 3 ? 'I love the great' : 'I hate the awful'} ${topic(at)},Title ${at}`),
  ...range(60).map(
    (at) =>
      `${300 + at},${at % 2 ? 'totally sick beats at the' : 'thanks for stranding me at the'} ${topic(at)},Title ${300 + at}`,
  ),
].join('\n');
const truthOf = (post) => (post < 300 ? (post % 3 ? 2 : 0) : post % 2 ? 2 : 0);

describe('corrections adjust the current model', () => {
  test('forty mistakes put right mend their like, and change no verdict that was right', async () => {
    const { run, part, moods } = await openSession(UNLABELLED);
    expect((await moods()).map((mood, post) => mood === truthOf(post))).toEqual(range(360).map((post) => post < 300));
    for (const post of range(40)) part.correct(300 + post, truthOf(300 + post));
    const { sentiment } = await run();
    expect(await moods()).toEqual(range(360).map(truthOf));
    expect([sentiment.method, sentiment.adjustedBy, sentiment.accuracy]).toEqual(['built-in', 40, undefined]);
    expect((await part.page({}, 359, 1)).rows[0].because).toContain('sick');
    const labelled = await part.labelFile(
      new File(['text\nsick beats at the park\nI hate the bus\n'], 'new.csv'),
      'csv',
    );
    expect(await labelled.text()).toMatch(/park,positive,.*\r\n.*bus,negative,/);
  });

  test('a trained model keeps its test, and its verdicts on other posts', async () => {
    const rows = range(645).map((at) =>
      at < 600
        ? `${at < 100 ? ['spam', 'ham'][at % 2] : ''},${['lottery prize', 'meeting agenda'][at % 2]} ${topic(at)}`
        : `,meeting singles tonight ${topic(at)}`,
    );
    const { run, part, moods, first } = await openSession(['label,text', ...rows].join('\n'));
    const before = await moods();
    expect(new Set(before.slice(600))).toEqual(new Set([1]));
    for (const post of range(30)) part.correct(600 + post, 0);
    const { sentiment } = await run();
    expect(await moods()).toEqual([...before.slice(0, 600), ...Array(45).fill(0)]);
    expect(sentiment.confusion).toEqual(first.sentiment.confusion);
  });

  test('posts that the built-in model cannot score are learnt from the labels alone', async () => {
    const { run, part, moods } = await openSession(
      ['text', ...range(90).map((at) => `${at % 2 ? 'вкусно и быстро' : 'холодно и долго'} заказ${at}`)].join('\n'),
    );
    for (const post of range(40)) part.correct(post, 2 * (post % 2));
    expect((await run()).sentiment.method).toBe('svm');
    expect(await moods()).toEqual(range(90).map((post) => 2 * (post % 2)));
  });

  test.each([{}, { read: { columns: { id: 'none' } } }])(
    'one made during the run %j stays, and waits for the next',
    async (changes) => {
      const { run, part } = await openSession(UNLABELLED);
      part.correct(0, 1);
      await run(changes, ({ stage }) => stage === 'grade' && part.correct(1, 1));
      const { rows, unlearnt } = await part.page({}, 0, 2);
      expect([rows.map(({ label }) => label), unlearnt]).toEqual([['neutral', 'neutral'], 1]);
      await run();
      expect((await part.page({}, 0, 2)).unlearnt).toBe(0);
    },
  );
});

describe('a new reading of the file', () => {
  const FILE =
    'id,text,title,stars\n1,café one,,1\n2,same words,Second,5\n2,same words,Second,5\n3,same words,Third,1\n4,last words,Fourth,5\n';
  const COLUMNS = { id: 'id', text: 'text', label: 'none', author: 'none' };

  async function corrected() {
    const session = await openSession(FILE, { columns: COLUMNS });
    [0, 2, 3].forEach((post, label) => session.part.correct(post, label));
    const labels = async () => (await session.part.page({}, 0, 9)).rows.map(({ label }) => label ?? '-').join(' ');
    return { ...session, labels };
  }

  test.each([
    ['another encoding', { encoding: 'windows-1252' }, 'negative - neutral positive'],
    [
      'the header as a row',
      { header: false, columns: { ...COLUMNS, id: 1, text: 2 } },
      '- negative - neutral positive',
    ],
    ['pseudonyms', undefined, 'negative - neutral positive'],
  ])('keeps each corrected label on its row, with %s', async (_, read, expected) => {
    const { run, labels } = await corrected();
    const { strays } = await run(read ? { read: { columns: COLUMNS, ...read } } : { pseudonymise: true });
    expect([await labels(), strays]).toEqual([expected, undefined]);
  });

  test('keeps each on its row when repeats are no longer merged', async () => {
    const { run, labels } = await corrected();
    await run({ read: { columns: { ...COLUMNS, id: 'none' } } });
    expect(await labels()).toBe('negative - - neutral positive');
  });

  test('names those whose row or class is gone, and brings them back with it', async () => {
    const { run, labels } = await corrected();
    expect((await run({ read: { columns: { ...COLUMNS, text: 'title' } } })).strays).toContain(
      '1 corrected label: "café one" (negative).',
    );
    expect(await labels()).toBe('- neutral positive');
    expect((await run({ read: { columns: { ...COLUMNS, label: 'stars' } } })).strays).toContain('"Third" (neutral)');
    expect(await labels()).toBe('1 5 1 5');
    expect((await run({ read: { columns: COLUMNS } })).strays).toBeUndefined();
    expect(await labels()).toBe('negative - neutral positive');
  });

  test('is not a new file, which starts with none', async () => {
    const { run, labels } = await corrected();
    await run({ read: { columns: COLUMNS }, continues: false });
    expect(await labels()).toBe('- - - -');
  });
});
