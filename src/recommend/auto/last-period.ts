import { largestAt, sum } from '../../core/columns.ts';
import { Random } from '../../core/random.ts';
import { ListTest } from '../evaluation/list-test.ts';
import { laterPurchases } from '../evaluation/split-by-time.ts';
import type { FitContext, Trial } from '../model.ts';
import { next } from '../models/next.ts';
import { LEARNT_PERIODS, oddsOf, periodBefore, PRIORS } from '../next/blend.ts';
import { boughtBetween, type PurchaseHistory } from '../next/history.ts';
import { BASES, type MarketBasis, habitsOf, marketAt } from '../next/market.ts';
import { PickScorer } from '../scorers/pick-scorer.ts';
import { PurchaseScorer } from '../scorers/purchase-scorer.ts';
import type { Training } from '../training/training.ts';

const MOST_VALIDATION_PAIRS = 2e7;
/** With fewer customers in the last period, the one before it has a say too. */
const ENOUGH_USERS = 600;

/** Chooses the basis that, as it stood before the last period, best foresaw what was new to each customer in it. */
export async function tryBases({ ratings }: Training, history: PurchaseHistory, context: FitContext): Promise<Trial[]> {
  const bases = Object.keys(BASES) as MarketBasis[];
  const { factors } = PickScorer.byPopularity(ratings);
  const totals = bases.map(() => 0);
  let users = 0;
  for (let back = 1; back <= LEARNT_PERIODS && users < ENOUGH_USERS; back++) {
    const past = periodBefore(history, back);
    const habits = await habitsOf(past);
    const bought = boughtBetween(history.lines, past.now, periodBefore(history, back - 1).now);
    const hidden = laterPurchases(habits.owned, bought, ratings.items, 'new');
    const test = new ListTest(
      habits.owned,
      hidden,
      MOST_VALIDATION_PAIRS,
      new Random(context.seed, 'validation users'),
    );
    const odds = oddsOf(habits, { ...PRIORS, again: PRIORS.again.map(() => 0) });
    for (const [at, basis] of bases.entries()) {
      const scorer = new PurchaseScorer(factors, await marketAt(past, basis, context), odds);
      totals[at]! += sum(test.score(await test.lists(context.k, scorer)).ndcg);
    }
    users += test.users.length;
  }
  return bases.map((basis, at) => ({
    model: next.id,
    label: `${next.label}, by ${BASES[basis]}`,
    settings: { basis },
    measure: 'ndcg10',
    score: users > 0 ? totals[at]! / users : undefined,
    weight: +(at === largestAt(totals)),
  }));
}
