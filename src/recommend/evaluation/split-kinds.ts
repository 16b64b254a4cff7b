/** The ways to hold rows out, and what each tests on. */
export const SPLITS = {
  random: 'A random fifth of the rows',
  month: 'The last 30 days',
  date: 'The latest fifth of the rows',
  folds: 'Every row, in several rounds',
  cold: 'New items: all rows of a fifth of the items',
  'nearly-cold': 'Nearly new items: all but their first three rows',
} as const;

export const TEST_SHARE = 0.2;

export type SplitKind = keyof typeof SPLITS;
