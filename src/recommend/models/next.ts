import { z } from 'zod';
import { gather, largest } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { fitModel, step } from '../fit.ts';
import { defineModel } from '../model.ts';
import { LEARNT_PERIODS, learnWeights, oddsOf } from '../next/blend.ts';
import { endOf } from '../next/history.ts';
import { BASES, habitsOf, LINKED_ITEMS, marketAt, type MarketBasis, plainMarket } from '../next/market.ts';
import { PickScorer } from '../scorers/pick-scorer.ts';
import { PurchaseScorer } from '../scorers/purchase-scorer.ts';
import { pairSeconds } from '../training/picks.ts';
import type { Training } from '../training/training.ts';
import { ials } from './ials.ts';

/** Enough to tell which items are alike. */
const FACTORS = { factors: 32, epochs: 4 };
/** In the rule of own purchases, the best seller counts as half of one made today. */
const SELLER_WORTH = 0.5;

function historyIn({ history }: Training) {
  if (history) return history;
  throw new InputError(
    'This model follows time. It needs dated purchases by known customers, and a test on what came later (the split "month" or "date").',
  );
}

/** Scores an item by its purchases, each of which counts half as much after 20 days. */
export const recent = defineModel({
  id: 'recent',
  label: 'Recent best sellers',
  about: 'What sells now, the same for everyone',
  learns: 'picks',
  needsHistory: true,
  schema: z.object({}),

  async fit(training) {
    const { weeks } = (await habitsOf(historyIn(training))).item;
    const { users, items } = PickScorer.byPopularity(training.ratings).factors;
    const biases = weeks.map((sold) => sold / users.rows);
    return { scorer: new PickScorer({ users, items: { ...items, biases } }), settings: {}, epochs: [] };
  },
});

/** The odds are the user's own purchases, each halved after 120 days, + ½ · the item's share of the best seller's recent sales. */
export const repeat = defineModel({
  id: 'repeat',
  label: 'Own purchases, then recent best sellers',
  about: 'What each customer bought often and lately',
  learns: 'picks',
  needsHistory: true,
  schema: z.object({}),

  async fit(training) {
    const habits = await habitsOf(historyIn(training));
    const { owned, pair, item } = habits;
    const most = largest(item.weeks) || 1;
    const selling = item.weeks.map((sold) => 1e-6 + (SELLER_WORTH * sold) / most);
    const odds = {
      again: gather(selling, owned.columns).map((own, at) => Math.log(pair.recent[at]! + own)),
      users: new Float32Array(training.ratings.users),
      items: selling.map(Math.log),
      visitor: 0,
      ownedLinks: [],
      newLinks: [],
    };
    const market = plainMarket(habits, selling);
    const { factors } = PickScorer.byPopularity(training.ratings);
    return { scorer: new PurchaseScorer(factors, market, odds), settings: {}, epochs: [] };
  },
});

/**
 * Two logistic regressions, for items that a user has and that they lack, on the signals of `next/signals.ts` and on links
 * between items. They learn what the signals at the start of each of the last periods said of that period's purchases.
 */
export const next = defineModel({
  id: 'next',
  label: 'Next purchases',
  about: 'Habits, cycles, trends and what goes together',
  learns: 'picks',
  needsHistory: true,
  schema: z.object({
    basis: z
      .enum(Object.keys(BASES) as MarketBasis[])
      .default('trends')
      .meta({
        title: 'Basis',
        description: 'What new items are found by: recent links and trends, steady links, or mostly the best sellers.',
      }),
  }),
  demand: (size) => ({
    seconds: (LEARNT_PERIODS + 1) * (pairSeconds(size) + 1.5e-11 * Math.min(LINKED_ITEMS, size.items) ** 3),
    waits: LEARNT_PERIODS + 2,
  }),

  async fit(training, { basis }, context) {
    const history = historyIn(training);
    const odds = oddsOf(await habitsOf(history), await learnWeights(history, basis, context));
    const market = await marketAt(history, basis, context);
    // A fit to an earlier moment is only tested, and no one asks it what is similar.
    const { factors } =
      history.now < endOf(history.lines.time!)
        ? PickScorer.byPopularity(training.ratings)
        : (await fitModel(ials, training, FACTORS, step(context, 0.9, 1))).scorer;
    return { scorer: new PurchaseScorer(factors, market, odds), settings: { basis }, epochs: [] };
  },
});
