import { describe, expect, test } from 'vitest';
import { openSession } from '../support/posts-session.js';

const range = (length) => Array.from({ length }, (_, at) => at);
const TEXTS = ['I hate the awful queue', 'I love the great staff'];
const fileOf = (column, labelOf, textOf = (at) => TEXTS[at % 2]) =>
  [`${column},text`, ...range(80).map((at) => `${labelOf(at)},${textOf(at)} at stop${at}`)].join('\n');
const COMPLAINTS = fileOf('label', (at) => 1 - (at % 2));
const namesOf = ({ classes }) => classes.map(({ name, grade }) => (grade === undefined ? name : `${name}: ${grade}`));

describe('numbers as labels', () => {
  test.each([
    ['1 marks a complaint', COMPLAINTS, ['0', '1']],
    ['they have nothing to do with the words', fileOf('label', (at) => (at >> 1) % 2), ['0', '1']],
    ['they rise with the word list', fileOf('label', (at) => 4 * (at % 2)), ['negative (0): 0', 'positive (4): 4']],
    [
      'their column is named for a feeling',
      fileOf(
        'sentiment',
        (at) => at % 2,
        () => 'el tren llega',
      ),
      ['negative (0): 0', 'positive (1): 4'],
    ],
  ])('where %s', async (_, file, names) => {
    expect(namesOf((await openSession(file)).first)).toEqual(names);
  });
});

test('the user names and orders the classes, and a corrected label follows its class', async () => {
  const { run, part } = await openSession(COMPLAINTS);
  part.correct(0, 0);
  const labelOfFirst = async () => (await part.page({}, 0, 1)).rows[0].label;
  const named = (...names) => ({ classes: names.map((name, at) => ({ label: String(1 - at), name })) });
  expect(namesOf(await run(named('complaint', 'other')))).toEqual(['complaint', 'other']);
  expect(await labelOfFirst()).toBe('0');
  expect(namesOf(await run(named('Negative', 'positive')))).toEqual(['Negative: 0', 'positive: 4']);
  expect(namesOf(await run({}))).toEqual(['0', '1']);
  expect(await labelOfFirst()).toBe('0');
});
