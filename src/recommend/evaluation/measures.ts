import type { Band } from './evaluate.ts';
import type { Metrics } from './scorecard.ts';
import { formatShare } from './verdict.ts';

/** Each measure in plain words, and by its usual name. */
export const METRICS = [
  { key: 'rmse', name: 'Big misses', term: 'RMSE', meaning: 'the average miss, with large ones counting more' },
  { key: 'mae', name: 'Average miss', term: 'MAE', meaning: 'how far a prediction is from the real rating' },
  {
    key: 'ndcg10',
    name: 'Top-ten score',
    term: 'nDCG@10',
    meaning: '1 if the hidden ones lead every list, and 0 if no list has one',
  },
  {
    key: 'recall10',
    name: 'Hidden ones found',
    term: 'Recall@10',
    meaning: "the share of a person's hidden ones that are in their top ten",
  },
  {
    key: 'precision10',
    name: 'Hits in a list',
    term: 'Precision@10',
    meaning: 'the share of a top ten that are hidden ones',
  },
  {
    key: 'coverage',
    name: 'Items ever listed',
    term: 'Coverage',
    meaning: "the share of the catalogue that is in someone's top ten",
  },
] as const;

export type Metric = (typeof METRICS)[number];

export const describeBand = ({ from, to }: Band) =>
  to === null ? `${from} or more` : to === 0 ? 'none' : `${from} to ${to}`;

/** What only some models have measured. */
export function describeExtras({ within90, accuracy, majority, auc }: Metrics): string[] {
  const sentences = [
    within90 !== undefined && `Its 90% ranges held ${formatShare(within90, 1)} of the hidden ratings.`,
    accuracy !== undefined &&
      `Liked or not: right on ${formatShare(accuracy, 1)}, against ${formatShare(majority!, 1)} for always guessing the larger class. AUC ${auc!.toFixed(3)}.`,
  ];
  return sentences.filter((sentence) => sentence !== false);
}
