import { dirname, join } from 'node:path';
import stopWords from 'stopwords-iso' with { type: 'json' };
import { describe, expect, test } from 'vitest';
import { json } from '../support/cli.js';
import { DATA, dataFile, scratchFile } from '../support/paths.js';
import { nmi, readCsv } from '../support/posts.js';
import { agreement } from '../support/topics.js';

async function topicsOf(file, ...flags) {
  const out = join(dirname(scratchFile('topics.txt', '')), 'topics');
  const { groups } = await json('posts', dataFile(file), '--only', 'groups', '--out', out, ...flags);
  return { groups, rows: readCsv(join(out, 'posts.csv')) };
}

const scoreOf = ({ rows }) => nmi(rows.map(({ group, subject }) => [group, subject]));

describe.skipIf(!DATA)('topics of real texts', () => {
  const FLAGS = ['--column', 'label=none', '--column', 'author=none'];
  test.each([
    ['tweet', 89, 0.88, 0.842],
    ['agnews', 4, 0.59, 0.271],
    ['stackoverflow', 20, 0.73, 0.642],
  ])('follow the subjects of %s', async (name, subjects, given, chosen) => {
    const file = `short-texts/${name}.csv.gz`;
    const asked = await topicsOf(file, ...FLAGS, '--topics', String(subjects));
    expect(asked.groups).toHaveLength(subjects);
    expect(scoreOf(asked)).toBeGreaterThanOrEqual(given);
    const runs = [await topicsOf(file, ...FLAGS), await topicsOf(file, ...FLAGS, '--seed', '2')];
    expect(scoreOf(runs[0])).toBeGreaterThanOrEqual(chosen);
    expect(agreement(...runs.map(({ rows }) => rows.map(({ group }) => group)))).toBeGreaterThanOrEqual(0.9);
  });

  test.each([
    ['tuits_candidatos.csv', 'es', 'mil millones'],
    ['waimai_10k.csv', 'zh', '鱼香肉丝'],
  ])('of %s are named by phrases with no stop word', async (name, language, phrase) => {
    const { groups } = await topicsOf(`posts-other/${name}`);
    const phrases = groups.flatMap((group) => group.name.split(', '));
    expect(phrases).toContain(phrase);
    expect(phrases.flatMap((own) => own.split(' ')).filter((word) => stopWords[language].includes(word))).toEqual([]);
  });
});
