import { expect, onTestFinished, test } from 'vitest';
import { JOBS } from '../../src/jobs/index.ts';
import { FORMAT } from '../../src/projects/format.ts';
import { MODELS } from '../../src/recommend/models/index.ts';
import { importExample } from '../support/manual.js';
import { newSession, runIn } from '../support/session.js';

async function reopened(session, { number }) {
  const later = newSession();
  const packed = { format: FORMAT, name: 'Test', notes: {}, members: await session.pack(number) };
  return { later, findings: (await later.open(packed, 'cpu')).findings };
}

test("the manual's model is tested, lists the best rated first, and is saved", async () => {
  MODELS.push((await importExample('src/recommend/models/acclaimed.ts')).acclaimed);
  onTestFinished(() => void MODELS.pop());
  const rows = Array.from({ length: 150 }, (_, at) => `u${Math.floor(at / 5)},i${at % 5},${1 + (at % 5)}`);
  const file = new File([['user,item,rating', ...rows, 'new,i2,3'].join('\n')], 'ratings.csv');
  const session = newSession();
  const findings = await runIn(session, { file, model: { model: 'acclaimed', settings: { damping: 1 } } });
  expect(findings.evaluation.metrics.rmse).toBeLessThan(0.1);
  const { later } = await reopened(session, findings);
  const { recommendations } = await later.results.ratings.forUser('new', 0, {});
  expect(recommendations.map(({ id }) => id)).toEqual(['i4', 'i3', 'i1', 'i0']);
});

test("the manual's workspace runs, exports and is saved", async () => {
  JOBS.lengths = async () => (await importExample('src/jobs/lengths/job.ts')).lengthsJob;
  onTestFinished(() => void delete JOBS.lengths);
  const file = new File(['text\nI love the bus\nI hate the long queue\n'], 'posts.csv');
  const session = newSession();
  expect((await runIn(session, { file })).recipe.workspace).toBe('posts');
  const first = await runIn(session, { file, workspace: 'lengths' });
  const { later, findings } = await reopened(session, first);
  expect([first.longest, findings.longest]).toEqual([21, 21]);
  expect(await (await later.table('lengths', 'csv')).text()).toBe('post,letters\r\n1,14\r\n2,21\r\n');
});
