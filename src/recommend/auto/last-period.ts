import { largestAt } from '../../core/columns.ts';
import { Random } from '../../core/random.ts';
import { ListTest } from '../evaluation/list-test.ts';
import { laterPurchases } from '../evaluation/split-by-time.ts';
import type { FitContext, Trial } from '../model.ts';
import { next } from '../models/next.ts';
import { oddsOf, periodBefore, PRIORS } from '../next/blend.ts';
import { boughtBetween, type PurchaseHistory } from '../next/history.ts';
import { habitsOf, LINK_KINDS, marketAt } from '../next/market.ts';
import { PickScorer } from '../scorers/pick-scorer.ts';
import { PurchaseScorer } from '../scorers/purchase-scorer.ts';
import type { Training } from '../training/training.ts';

const MOST_VALIDATION_PAIRS = 2e7;
const LABELS = { ease: 'EASE', itemknn: 'item neighbours' };

/** Chooses the links that, as they stood before the last period, best foresaw what was new to each customer in it. */
export async function tryLinks({ ratings }: Training, history: PurchaseHistory, context: FitContext): Promise<Trial[]> {
  const past = periodBefore(history);
  const habits = await habitsOf(past);
  const hidden = laterPurchases(
    habits.owned,
    boughtBetween(history.lines, past.now, history.now),
    ratings.items,
    'new',
  );
  const test = new ListTest(habits.owned, hidden, MOST_VALIDATION_PAIRS, new Random(context.seed, 'validation users'));
  const odds = oddsOf(habits, PRIORS);
  const { factors } = PickScorer.byPopularity(ratings);
  const scores: number[] = [];
  for (const links of LINK_KINDS) {
    const scorer = new PurchaseScorer(factors, await marketAt(past, links, context), odds);
    scores.push((await test.meanNdcg(context.k, scorer)) || 0);
  }
  return LINK_KINDS.map((links, at) => ({
    model: next.id,
    label: `${next.label}, by ${LABELS[links]}`,
    settings: { links },
    measure: 'ndcg10',
    score: scores[at],
    weight: +(at === largestAt(scores)),
  }));
}
