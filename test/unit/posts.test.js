import { describe, expect, test } from 'vitest';
import { NONE } from '../../src/core/columns.ts';
import { groupLinks } from '../../src/core/graph.ts';
import { perronByPart } from '../../src/algorithms/graph/perron-by-part.ts';
import { tableFile } from '../../src/io/export/tables.ts';
import { PostQuery } from '../../src/posts/query.ts';
import { fadeByTime, layPheromone } from '../../src/posts/hdao-pfec/colony.ts';
import { readLabels } from '../../src/posts/sentiment/labels.ts';
import { findPseudonyms, pseudonymise } from '../../src/posts/privacy/pseudonymise.ts';
import { reasonsFor, strongest } from '../../src/posts/rows.ts';
import { samplePosts } from '../../src/posts/sample.ts';
import { splitPosts } from '../../src/posts/sentiment/sentiment.ts';
import { checkStudy, studyPosts } from '../../src/posts/study.ts';
import { summarizeStudy } from '../../src/posts/summary.ts';
import { POST_TABLES, postTablesOf } from '../../src/posts/export/tables.ts';
import { BACKENDS, useCompute } from '../support/compute.js';
import { biclique, clique, graphOf, range, shifted } from '../support/graphs.js';
import { toRows } from '../support/posts.js';
import { readPosts, studyOf as study, tools } from '../support/posts-study.js';

async function pseudonymised(contents) {
  const own = await readPosts(contents);
  const mask = await findPseudonyms([own], { pseudonymise: true }, 1, {});
  return { mask, query: new PostQuery(await studyPosts(await pseudonymise(own, mask, {}), checkStudy({}), tools)) };
}
const sample = await study(samplePosts());

test('in the sample, each group keeps to one topic, and its digest has no near-repeats', async () => {
  const { groups, sentiment, influential } = await summarizeStudy(sample, 10);
  for (const { group, digest } of groups.slice(0, 6)) {
    const tags = sample.topWords(
      sample.all.filter((post) => sample.row(post).group === group),
      3,
    ).hashtags;
    expect(tags[0].posts).toBeGreaterThan(4 * (tags[1]?.posts ?? 0));
    // The sample is made from few sentences, so a small topic has fewer than five posts that are not near-repeats.
    expect(new Set(digest.map(({ text }) => text)).size).toBe(digest.length);
    expect(digest.length).toBeGreaterThanOrEqual(groups[group - 1].posts > 50 ? 5 : 1);
  }
  expect(sentiment.accuracy).toBeGreaterThan(sentiment.baseline + 0.3);
  expect(influential[0].id).toMatch(/^elmford/);
});

test("changing the held-out posts' labels changes no verdict or grade of theirs", async () => {
  const { labels, sentiment, grades } = sample.study;
  const { rows } = splitPosts(sample.study, labels, 1).test;
  const changed = {
    ...labels,
    classOf: labels.classOf.map((label, post) => (rows.includes(post) ? (label + 1) % 3 : label)),
  };
  const other = (await study(samplePosts(), { only: ['sentiment', 'relevance'] }, { labels: changed })).study;
  const heldOut = (values) => Array.from(rows, (post) => values[post]);
  expect(rows.length).toBeGreaterThan(50);
  expect([heldOut(other.sentiment.verdicts), heldOut(other.grades.values)]).toEqual([
    heldOut(sentiment.verdicts),
    heldOut(grades.values),
  ]);
  expect(other.sentiment.score.accuracy).toBeLessThan(0.2);
});

test('a repost is held out together with the post that it repeats', async () => {
  const { study: repeated } = await study(
    `label,text\n${range(200)
      .map((at) => `${at % 2},${at < 100 ? '' : 'RT @ann: '}word${at % 100} here`)
      .join('\n')}`,
    { only: [] },
  );
  const { training, test: held } = splitPosts(repeated, repeated.labels, 1);
  expect(held.rows.length).toBe(40);
  expect([...held.rows].filter((post) => training.includes((post + 100) % 200))).toEqual([]);
});

test('the SVM labels the rest, names its reasons, and does not score what it knows nothing of', async () => {
  const labelled = range(60).map((at) =>
    at % 2 ? `ham,meeting number${at} tomorrow` : `spam,lottery number${at} tomorrow`,
  );
  const { study: found } = await study(
    ['label,text', ...labelled, ',a lottery', ',the meeting', ',@bo http://x.y !', ',こんにちは'].join('\n'),
  );
  expect(Array.from(found.sentiment.verdicts.subarray(60), (verdict) => found.labels.classes[verdict]?.label)).toEqual([
    'spam',
    'ham',
    undefined,
    undefined,
  ]);
  expect(strongest(await reasonsFor(found, 60))[0]).toBe('lottery');
});

test('VADER does not score a post with nothing to go on or in another language', async () => {
  const query = await study(
    'text,lang\nI love it,en\nI hate it,\nThe bus is at ten,en\nDas war ein guter Tag,\nsuper,de\n',
    { settings: { sentiment: 'lexicon' } },
  );
  expect(range(5).map((post) => query.row(post).verdict)).toEqual([
    'positive',
    'negative',
    undefined,
    undefined,
    undefined,
  ]);
  const { sentiment, gaps } = await summarizeStudy(query, 10);
  expect([sentiment.method, sentiment.notScored, sentiment.accuracy]).toEqual(['lexicon', 3, undefined]);
  expect(gaps.join(' ')).toMatch(/no author column.*no time column.*not to be in English/);
});

test.each([
  ['4,0,4.0', 'negative (0): 0, positive (4): 4'],
  ['1,-1,0', 'negative (-1): 0, neutral (0): 2, positive (1): 4'],
  ['Positive,neutral,NEGATIVE,positive,n/a', 'NEGATIVE: 0, neutral: 2, Positive: 4'],
  ['good.,bad,good,good', 'bad: 0, good: 4'],
  ['sport,news', 'sport: undefined, news: undefined'],
  ['same,same', 'negative: 0, neutral: 2, positive: 4'],
])('the labels %s', async (labels, expected) => {
  const { classes } = await readLabels(
    await readPosts(
      `sentiment,text\n${labels
        .split(',')
        .map((label) => `${label},some text`)
        .join('\n')}`,
    ),
  );
  expect(classes.map(({ name, grade }) => `${name}: ${grade}`).join(', ')).toBe(expected);
});

test.each([
  ['one post', 'author,text\nann,hello there\n'],
  [
    'one text many times',
    `author,time,text\n${range(50)
      .map((at) => `u${at},2024-01-01,same old text`)
      .join('\n')}`,
  ],
  ['only links and signs', 'author,text\nann,http://a.b\nbo,!!!\n,???\n'],
])('%s gives a summary and every table', async (_, contents) => {
  const { query } = await pseudonymised(contents);
  expect((await summarizeStudy(query, 10)).groups).toEqual([]);
  for (const name of postTablesOf(query.study)) {
    expect(
      await (await tableFile(await POST_TABLES[name].build({ query, posts: query.all, tools }))).text(),
    ).not.toMatch(/NaN|undefined/);
  }
});

test('repeats and reposts are one message, and "more like this" leaves them out', async () => {
  const query = await study(
    'text\nlost my bag again\nRT @ann: lost my bag again http://t.co/1\nthey lost a bag\nnice warm weather\nwarm weather\n',
  );
  expect([...query.study.groups.messageOf]).toEqual([0, 0, 1, 2, 3]);
  expect(query.like(1).map(({ post }) => post)).toEqual([2]);
  expect([...query.study.groups.groupOf]).toEqual([0, 0, 1, 1]);
});

test('no export with pseudonyms holds a name, and one account has one pseudonym', async () => {
  const { query, mask } = await pseudonymised(
    'id,author,text\n991,Zelda_9,"hi @Quentin and @stranger7, see https://x.com/zelda_9 or zelda@mail.org"\n992,quentin,@ZELDA_9 hi. Zelda_9 and Xavier Young say hi #quentin\n993,Xavier Young,hi from quentin\n994,quentin,hi @stranger7\n',
  );
  for (const name of postTablesOf(query.study)) {
    expect(
      await (await tableFile(await POST_TABLES[name].build({ query, posts: query.all, tools }))).text(),
      name,
    ).not.toMatch(/zelda|quentin|stranger|xavier|young|\b99\d\b/i);
  }
  expect(mask.text('@zelda_9 hi Zelda_9')).toBe(`@${mask.name('Zelda_9')} hi ${mask.name('Zelda_9')}`);
  expect(query.study.accounts.names.toSorted()).toEqual(['user_1', 'user_2', 'user_3', 'user_4']);
});

describe('the ant colony', () => {
  test('time fades a link to no less than half', () => {
    const links = groupLinks(40, Uint32Array.of(0, 0, 0), Uint32Array.of(1, 4, 39), Float32Array.of(1, 1, 1));
    const times = Float64Array.from(range(40), (post) => (post === 1 ? 0 : post));
    expect([...fadeByTime(links, times).weights]).toEqual([
      1,
      expect.closeTo(0.5 + 0.5 * 2 ** (-4 / 3.6), 5),
      expect.closeTo(0.5, 2),
    ]);
  });

  test('pheromone gathers on links within a topic, and not on equal links between topics', async () => {
    const { graph } = await graphOf({
      links: [...clique(30), ...shifted(clique(30), 30), ...range(30).map((post) => [post, post + 30])],
    });
    const links = { ...graph.either, weights: new Float32Array(graph.either.columns.length).fill(0.5) };
    const { start, columns, weights } = await layPheromone(
      links,
      toRows(range(60).map((post) => (post < 30 ? [1, 0] : [0, 1]))),
      2,
      10,
      tools,
    );
    const bridges = range(30).map((post) => weights[columns.indexOf(post + 30, start[post])]);
    expect(bridges.reduce((a, b) => a + b) / 30).toBeLessThan((0.8 * weights.reduce((a, b) => a + b)) / weights.length);
  });
});

for (const way of BACKENDS.slice(0, 2)) {
  describe.skipIf(!way.available)(`${way.name}`, () => {
    const compute = useCompute(way);

    test('each part gets its own Perron vector, whatever joins the parts', async () => {
      const { graph } = await graphOf({ nodes: 15, links: [...biclique(1, 9), ...shifted(clique(4), 10), [0, 10]] });
      const partOf = Uint32Array.from(range(15), (node) => (node < 10 ? 0 : node < 14 ? 1 : 2));
      const scores = await compute.run({}, (k) => perronByPart(k, graph.either, { partOf, count: 3 }));
      expect([...scores]).toEqual(
        [Math.SQRT1_2, ...Array(9).fill(18 ** -0.5), ...Array(4).fill(0.5), 1].map((score) => expect.closeTo(score, 2)),
      );
    });

    test('grades and groups are those of the CPU', async () => {
      const { grades, groups } = await studyPosts(await readPosts(samplePosts()), checkStudy({}), {
        ...tools,
        compute,
      });
      const known = (values) => Array.from(values, (grade) => grade || 0);
      expect(known(grades.values)).toEqual(known(sample.study.grades.values).map((grade) => expect.closeTo(grade, 3)));
      expect(groups.groupOf).toEqual(sample.study.groups.groupOf);
      expect(groups.groupOf.filter((group) => group === NONE).length).toBeLessThan(0.2 * groups.groupOf.length);
    });
  });
}

test("a rare language's stop words are not topics, unless they are English words too", async () => {
  const english = range(300).map((at) => `my son and the bus number${at}`);
  const spanish = range(3).map((at) => `la casa que tengo es muy grande pero son caras para los vecinos${at}`);
  const { corpus } = (await study(['text', ...english, ...spanish].join('\n'), { only: [] })).study;
  const isContent = (word) => corpus.isContent[corpus.vocabulary.indexOf(word)];
  expect(['la', 'pero', 'son', 'casa'].map(isContent)).toEqual([0, 0, 1, 1]);
});
