import * as fc from 'fast-check';
import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { enclosed } from '../../src/ui/posts/topics/dots.ts';
import { openSession } from '../support/posts-session.js';
import { nmi } from '../support/posts.js';
import { toLines, topicalPosts } from '../support/topics.js';

const POSTS = topicalPosts();
const parse = async (blob) => Papa.parse((await blob.text()).trim(), { header: true }).data;
const rowsOf = async (part, name = 'posts') => parse(await part.table(name, 'csv'));
const asking = (topics) => ({ analysis: { settings: { topics } } });
const ofTexts = (texts) => openSession(Papa.unparse([['text'], ...texts.map((text) => [text])]));

describe('topics of synthetic posts', () => {
  let part, run, names, found;
  const named = (word) => names.find((name) => name.includes(word));
  const edited = (...topicEdits) => run({ ...asking(4), topicEdits });
  beforeAll(async () => {
    ({ part, run } = await openSession(toLines(POSTS)));
    names = (await run(asking(4))).topicNames;
    found = await rowsOf(part);
  });

  test('are the subjects, named by phrases, and leave the strays out', async () => {
    expect(nmi(found.map(({ group, subject }) => [group, subject]))).toBeCloseTo(1, 6);
    expect(found.filter(({ group }) => !group).map(({ subject }) => subject)).toEqual(Array(40).fill('none'));
    expect(names.map((name) => name.split(', ')[0]).sort()).toEqual([
      'cold meal',
      'lost luggage',
      'slow wifi',
      'weather delay',
    ]);
    const { groups, withoutTopic } = await part.summary(5);
    expect(withoutTopic).toBe(40);
    expect(groups.flatMap(({ digest }) => digest).filter(({ text }) => text.includes('http'))).toEqual([]);
    expect(groups.filter(({ trend }) => trend.direction === 'rising').map(({ name }) => name)).toEqual([named('wifi')]);
    const { periods } = await part.exploring.overTime();
    expect(periods.flatMap(({ counts }) => counts).reduce((a, b) => a + b)).toBe(360);
  });

  test('lie apart on the map, where an area is a filter', async () => {
    const places = await part.exploring.places();
    const distance = (a, b) => Math.hypot(places[2 * a] - places[2 * b], places[2 * a + 1] - places[2 * b + 1]);
    const nearest = (a) =>
      [...POSTS.keys()].filter((b) => b !== a).reduce((b, c) => (distance(a, c) < distance(a, b) ? c : b));
    expect(POSTS.filter(({ subject }, at) => POSTS[nearest(at)].subject === subject).length).toBeGreaterThan(390);
    const half = enclosed(places, { scale: [1, 1], offset: [0, 0] }, [
      [-1, -1],
      [0.5, -1],
      [0.5, 2],
      [-1, 2],
    ]);
    expect([...half]).toEqual([...POSTS.keys()].filter((post) => places[2 * post] < 0.5));
    expect((await part.overview({ conditions: [`map area=${part.addArea(half)}`] })).posts).toBe(half.length);
  });

  test('take edits in order, which reach the exports and can be taken back', async () => {
    const stray = POSTS[9].text;
    const { topicNames } = await edited(
      { kind: 'rename', topic: named('luggage'), name: 'Bags' },
      { kind: 'merge', topic: named('meal'), into: 'Bags' },
      { kind: 'move', texts: [stray], to: 'Bags' },
      { kind: 'ignore', words: ['Storms'] },
    );
    expect(topicNames).toHaveLength(3);
    const inBags = ({ subject, text }) => ['luggage', 'food'].includes(subject) || text === stray;
    expect((await rowsOf(part)).map(({ topic }) => topic === 'Bags')).toEqual(POSTS.map(inBags));
    const groups = await rowsOf(part, 'groups');
    expect(groups.find(({ topic }) => topic === 'Bags').posts).toBe(String(POSTS.filter(inBags).length));
    expect(JSON.stringify(groups)).not.toContain('storm');
    expect((await rowsOf(part, 'digest')).map(({ topic }) => topic)).toContain('Bags');
    const { selection } = await part.applicable({ selection: { conditions: [`topic=${named('meal')}`] } }, () => {});
    expect(selection.conditions).toEqual(['topic=Bags']);
    await edited();
    expect(await rowsOf(part)).toEqual(found);
  });

  test('split into the two that were merged', async () => {
    await edited(
      { kind: 'rename', topic: 1, name: 'Both' },
      { kind: 'merge', topic: 2, into: 'Both' },
      { kind: 'split', topic: 'Both' },
    );
    expect(nmi((await rowsOf(part)).map(({ group, subject }) => [group, subject]))).toBeCloseTo(1, 6);
  });

  test('leave out an edit that does not fit, and keep the others', async () => {
    const rename = { kind: 'rename', topic: named('wifi'), name: 'Online' };
    const { topicEdits } = await edited({ kind: 'split', topic: 'parking' }, rename, {
      ...rename,
      topic: named('meal'),
    });
    expect(topicEdits).toEqual([rename]);
  });

  test('sort a newer file, under the names that the user gave', async () => {
    await edited({ kind: 'rename', topic: named('wifi'), name: 'Online' });
    const sorted = await parse(await part.labelFile(new File([toLines(topicalPosts(100, 2))], 'newer.jsonl'), 'csv'));
    const expected = {
      luggage: named('luggage'),
      delay: named('delay'),
      food: named('meal'),
      wifi: 'Online',
      none: '',
    };
    expect(sorted.map(({ topic }) => topic)).toEqual(sorted.map(({ subject }) => expected[subject]));
  });
});

test('any number of topics that the posts allow is given exactly', async () => {
  const { part, run } = await openSession(toLines(topicalPosts(60)));
  const isExact = async (topics, seed) => {
    await run({ analysis: { seed, settings: { topics } } });
    expect(new Set((await rowsOf(part)).map(({ group }) => group).filter(Boolean)).size).toBe(topics);
  };
  await fc.assert(fc.asyncProperty(fc.integer({ min: 1, max: 60 }), fc.nat(99), isExact), {
    seed: 1,
    numRuns: 8,
    examples: [
      [1, 1],
      [60, 1],
    ],
  });
  await expect(run(asking(61))).rejects.toThrow('There cannot be 61 topics among 60 different posts.');
});

test('embeddings drive the topics, the neighbours and the classifier where words say nothing', async () => {
  const random = new Random(1, 'embeddings');
  const centres = Array.from({ length: 4 }, () => Array.from({ length: 18 }, () => random.normal()));
  const draw = (count) =>
    Array.from({ length: count }, (_, at) => ({
      text: `just a post number ${random.below(1e9)}`,
      label: at % 4 < 2 ? 'positive' : 'negative',
      subject: `s${at % 4}`,
      embedding: centres[at % 4].map((value) => Number((1 + value + 0.3 * random.normal()).toFixed(3))),
    }));
  const { part, run } = await openSession(toLines(draw(300)));
  const { sentiment, vectorWidth } = await run(asking(4));
  expect([vectorWidth, sentiment.accuracy]).toEqual([18, 1]);
  const rows = await rowsOf(part);
  expect(nmi(rows.map(({ group, subject }) => [group, subject]))).toBeCloseTo(1, 6);
  expect(part.like('1', 10).map(({ post }) => post % 4)).toEqual(Array(10).fill(0));
  const sorted = await parse(await part.labelFile(new File([toLines(draw(40))], 'newer.jsonl'), 'csv'));
  expect(sorted.map(({ group }) => group)).toEqual(rows.slice(0, 40).map(({ group }) => group));
  await expect(part.labelFile(new File(['text\nno vector here\n'], 'plain.csv'), 'csv')).rejects.toThrow(
    'the same embeddings',
  );
});

test('a word is shown in all its forms, and Spanish has its own stems and stop words', async () => {
  const { part } = await ofTexts([
    'Los maestros de la escuela están con nosotros',
    'Hoy hablamos con una maestra que es de la escuela',
    'Gracias a todas las maestras por su (gran) labor',
    'La maleta no es lo mismo para todos ellos',
  ]);
  const { contexts, companions } = await part.exploring.contexts('Maestros', undefined, { order: 'after' });
  expect(contexts.map(({ word }) => word)).toEqual(['maestros', 'maestras', 'maestra']);
  expect(contexts[0]).toMatchObject({ id: '1', before: 'Los ', after: ' de la escuela están con nosotros' });
  expect(companions).toEqual([{ word: 'escuela', posts: 2 }]);
  expect((await part.exploring.contexts('(gran')).uses).toBe(1);
});

test('an account’s mentions are the posts that are listed for it, and similar authors share real words', async () => {
  const rows = [
    ['author', 'reply_to', 'text'],
    ['ann', '', 'the garden is lovely, and so are the roses!'],
    ['bob', 'ann', 'the roses are, and so is the hedge!'],
    ['cy', 'ann', '@Ann so is the bus, and the train!'],
    ['', '', 'hello @ann'],
    ['ann', '', 'this is @ann again'],
    ['dee', '', 'unrelated entirely'],
  ];
  const { part } = await openSession(Papa.unparse(rows), { columns: { reply: 'reply_to' } });
  const ann = await part.author('ann');
  const listed = await part.page({ selection: { conditions: [`mention=${ann.mention}`] } }, 0, 10);
  expect([ann.mentions, listed.rows.map(({ post }) => post)]).toEqual([3, [1, 2, 3]]);
  expect((await part.author('bob')).similar.map(({ id, words }) => [id, words])).toEqual([['ann', ['roses']]]);
});
