import { existsSync, openAsBlob, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inspect } from '../../src/io/inspection.ts';
import { openQuestion } from '../../src/io/questions.ts';
import { readFile } from '../../src/io/read.ts';
import { DATA, dataFile } from '../support/paths.js';

const caseFile = (name) => dataFile(`../cases/${name}`);
const hasCases = !!DATA && existsSync(caseFile('expected.json'));
const CASES = hasCases ? Object.entries(JSON.parse(readFileSync(caseFile('expected.json'), 'utf8'))) : [];

describe.skipIf(!hasCases)('files shaped as real exports are read rightly, with no option and no question', () => {
  test('there are cases', () => expect(CASES.length).toBeGreaterThan(0));

  test.each(CASES.filter(([, { inspect: fields }]) => fields))('%s', async (name, { inspect: fields }) => {
    const { period = {}, ...plain } = fields;
    const found = inspect(await readFile(await openAsBlob(caseFile(name))));
    const meanOnScale = Number(((found.mean - found.min) / (found.max - found.min)).toFixed(3));
    expect({ ...found, meanOnScale }).toMatchObject(plain);
    for (const [end, start] of Object.entries(period)) expect(found.period[end].slice(0, start.length)).toBe(start);
    expect(openQuestion(found.notes)).toBeUndefined();
  });
});
