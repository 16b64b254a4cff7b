import type { Estimate } from '../../algorithms/stats/bootstrap.ts';
import type { Summary } from '../../core/columns.ts';
import type { Words } from '../../io/content/ratings/words.ts';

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

/** "8%", or for a gain past double "2.5 times". */
export const formatGain = (gain: number, decimals?: number) =>
  gain < 1 ? formatShare(gain, decimals) : `${(1 + gain).toFixed(1)} times`;

function compare(gain: Estimate, users: number, baseline: string): Pick<Verdict, 'outcome' | 'sentence'> {
  if (gain.low === 0 && gain.high === 0) return { outcome: 'same', sentence: `the same as ${baseline}` };
  if (users < FEWEST_USERS)
    return { outcome: 'same', sentence: `with too few users to tell if that beats ${baseline}` };
  // A gain that rounds to nothing is no gain, however certain.
  const outcome = Math.abs(gain.value) < 0.001 ? 'same' : gain.low > 0 ? 'better' : gain.high < 0 ? 'worse' : 'same';
  const degree =
    outcome === 'same'
      ? 'no better'
      : `${(gain.value > 0 ? formatGain : formatShare)(Math.abs(gain.value))} ${outcome}`;
  return { outcome, sentence: `${degree} than ${baseline}` };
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

/** `hitRate` is the share of users with a held-out item in their top ten. */
export function rankingVerdict(hitRate: number, gain: Estimate, users: number, words: Words): Verdict {
  const { outcome, sentence } = compare(gain, users, `listing the ${words.popular}`);
  return {
    outcome,
    gain,
    sentence: `The top ten holds a hidden ${words.pick} for ${formatShare(hitRate)} of ${words.user}s, and ranks ${sentence}.`,
  };
}
