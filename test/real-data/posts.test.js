import { describe, expect, test } from 'vitest';
import { rankBlocks } from '../../src/algorithms/stats/ranks.ts';
import { reduceRanks } from '../../src/algorithms/stats/friedman.ts';
import { commonnessOf } from '../../src/algorithms/text/commonness.ts';
import { json } from '../support/cli.js';
import { folderBytes } from '../support/leaks.js';
import { DATA, dataFile, reference, scratchFolder } from '../support/paths.js';
import { toRows } from '../support/posts.js';
import { AIRLINE, MANUAL, rowsOf, scoreGroups, scoreHalves, SENTIMENT140, testEveryFifth } from '../support/tweets.js';

const FRIEDMAN = reference('friedman.json');

test.skipIf(!FRIEDMAN)("the Friedman test gives SciPy's results", async () => {
  for (const { blocks, meanRanks, statistic, p } of FRIEDMAN) {
    const treatments = blocks[0].length;
    const found = await reduceRanks([rankBlocks({ rows: toRows(blocks), treatments })], treatments);
    expect([...found.meanRanks, found.statistic / statistic, found.p / p]).toEqual(
      [...meanRanks, 1, 1].map((value) => expect.closeTo(value, 9)),
    );
  }
});

describe.skipIf(!DATA)('real tweets', () => {
  // A score far above these would hint at a leak.
  test('Sentiment140: the SVM and the grade on held-out rows', async () => {
    const { sentiment, relevance } = await testEveryFifth(SENTIMENT140, { only: ['sentiment', 'relevance'] });
    expect(sentiment.accuracy).toSatisfy((accuracy) => accuracy > 0.815 && accuracy < 0.85);
    expect(relevance.grade.fitted.accuracy).toSatisfy((accuracy) => accuracy > 0.73 && accuracy < 0.8);
  });

  test('the airline tweets: the SVM on held-out rows', async () => {
    const { sentiment } = await testEveryFifth(AIRLINE, { only: ['sentiment'] });
    expect(sentiment.accuracy).toSatisfy((accuracy) => accuracy > 0.83 && accuracy < 0.88);
  });

  test('the airline tweets: pseudonyms leave no account in any file, and cost little accuracy', async () => {
    const out = scratchFolder();
    const { sentiment } = await json('posts', dataFile(AIRLINE), '--pseudonymise', '--out', out, '--save', `${out}/p`);
    const written = rowsOf(AIRLINE).flatMap(({ author, text }) => [author, ...(text.match(/(?<=@)\w+/g) ?? [])]);
    // Shorter names come up by chance among the bytes of a model, and the files have words of their own.
    const accounts = new Set(
      written.map((name) => name.toLowerCase()).filter((name) => /^[a-z]\w{5}/.test(name) && !commonnessOf(name)),
    );
    expect(accounts.size).toBeGreaterThan(7000);
    for (const [file, bytes] of Object.entries(folderBytes(out))) {
      expect(
        bytes.match(/\w+/g).filter((word) => accounts.has(word)),
        file,
      ).toEqual([]);
      expect(bytes.match(/usairways|jetblue|americanair|southwestair/), file).toBeNull();
    }
    expect(sentiment.accuracy).toBeGreaterThan(0.81);
  });

  test('the manual tweets: the lexicon, on those that it scores', async () => {
    const { sentiment } = await json('posts', dataFile(MANUAL), '--sentiment', 'lexicon', '--only', 'sentiment');
    expect(sentiment.accuracy).toBeGreaterThan(0.73);
    expect(sentiment.coverage).toSatisfy((share) => share > 0.65 && share < 0.8);
  });

  test.each([
    [AIRLINE, 0.16],
    [MANUAL, 0.78],
  ])('groups follow the topics of %s', async (name, least) => {
    expect((await scoreGroups(name)).nmi).toBeGreaterThan(least);
  });

  test("similar authors find an author's other half more often than TF-IDF cosine does", async () => {
    const { ours, tfIdf } = await scoreHalves(['relevance', 'authors']);
    expect(tfIdf).toBeGreaterThan(0.2);
    expect(ours).toBeGreaterThan(tfIdf + 0.02);
  });
});
