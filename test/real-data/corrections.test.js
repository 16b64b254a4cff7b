import { describe, expect, test } from 'vitest';
import { correctSome, labelledPosts } from '../support/corrections.js';
import { DATA } from '../support/paths.js';

const SEEDS = [1, 2, 3, 4, 5];

/** The mean change in the accuracy on the posts that the user left alone. */
async function gainOn(name, trial) {
  const posts = labelledPosts(name);
  let gain = 0;
  for (const seed of SEEDS) {
    const { before, after } = await correctSome(posts, { seed, size: 900, ...trial });
    gain += (after - before) / SEEDS.length;
  }
  return gain;
}

describe.skipIf(!DATA)('corrections on real posts', () => {
  describe.each([
    'amazon-reviews/Magazine_Subscriptions_5.json.gz',
    'amazon-reviews/Gift_Cards_5.json.gz',
    'sentiment/goemotions.csv.gz',
  ])('%s', (name) => {
    test.each([{ corrected: 10 }, { corrected: 40 }, { corrected: 100 }, { corrected: 40, given: 200 }])(
      'mistakes put right leave the rest as good as it was: %j',
      async (trial) => expect(await gainOn(name, trial)).toBeGreaterThan(-0.005),
    );
  });

  test.each([
    [{ corrected: 40 }, 0.01],
    [{ corrected: 100, confirms: true }, 0.1],
  ])('the built-in model gains where it is often wrong in one way: %j', async (trial, least) => {
    expect(await gainOn('airline-tweets/Tweets.csv.gz', trial)).toBeGreaterThan(least);
  });
});
