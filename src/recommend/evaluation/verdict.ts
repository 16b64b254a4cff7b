import type { Estimate } from '../../algorithms/stats/bootstrap.ts';
import type { Summary } from '../../core/columns.ts';

/** With fewer test users than this, a bootstrap interval is too narrow to rest a claim on. */
const FEWEST_USERS = 10;

export interface Verdict {
  /** Against the baseline: `better` or `worse` only if the whole 95% interval says so. */
  outcome: 'better' | 'same' | 'worse';
  /** The share by which the model beats the baseline: on MAE for ratings, on nDCG@10 for ranking. */
  gain: Estimate;
  sentence: string;
}

export function formatShare(share: number, decimals = Math.abs(share) < 0.0195 ? 1 : 0): string {
  return `${(100 * share).toFixed(decimals)}%`;
}

/** "8% better than", or for a gain past double "2.5 times as good as". */
const betterThan = (gain: number) =>
  gain < 1 ? `${formatShare(gain)} better than` : `${(1 + gain).toFixed(1)} times as good as`;

/** A gain's interval, with both ends in one unit. */
export function describeGain({ low, high }: Estimate): string {
  if (!(low < high)) return '';
  return high < 1
    ? `The gain is likely between ${formatShare(low, 1)} and ${formatShare(high, 1)}.`
    : `It is likely between ${(1 + low).toFixed(1)} and ${(1 + high).toFixed(1)} times as good.`;
}

function compare(gain: Estimate, users: number, baseline: string): Pick<Verdict, 'outcome' | 'sentence'> {
  if (gain.low === 0 && gain.high === 0) return { outcome: 'same', sentence: `the same as ${baseline}` };
  if (users < FEWEST_USERS)
    return { outcome: 'same', sentence: `with too few users to tell if that beats ${baseline}` };
  // A gain that rounds to nothing is no gain, however certain.
  const outcome = Math.abs(gain.value) < 0.001 ? 'same' : gain.low > 0 ? 'better' : gain.high < 0 ? 'worse' : 'same';
  const degrees = {
    same: 'no better than',
    better: betterThan(gain.value),
    worse: `${formatShare(-gain.value)} worse than`,
  };
  return { outcome, sentence: `${degrees[outcome]} ${baseline}` };
}

export function ratingVerdict(mae: number, gain: Estimate, users: number, { min, max }: Summary): Verdict {
  const unit = min >= 0 && max > 2 && max <= 5 ? 'stars' : 'points';
  const size = mae.toLocaleString(
    'en-US',
    mae < 0.1 ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 },
  );
  const { outcome, sentence } = compare(gain, users, 'guessing from averages');
  return { outcome, gain, sentence: `Off by ${size} ${unit} on average, ${sentence}.` };
}

/** `hitRate` is the share of users with a held-out item in their top ten, and `found` what such an item is called. */
export function rankingVerdict(
  hitRate: number,
  gain: Estimate,
  users: number,
  said: Record<'found' | 'user' | 'rule', string>,
): Verdict {
  const { outcome, sentence } = compare(gain, users, `listing ${said.rule}`);
  return {
    outcome,
    gain,
    sentence: `The top ten holds ${said.found} for ${formatShare(hitRate)} of ${said.user}s, and is ${sentence}.`,
  };
}
