import type { Note, ReadOptions } from '../../options.ts';
import type { Evidence } from '../fits/fit.ts';
import type { Plan } from '../plan.ts';

/** A way to read a whole table, with its evidence in the points that roles are scored in. */
export interface Offer {
  score: number;
  plan: Pick<Plan, 'kind' | 'layout' | 'roles' | 'wideItems' | 'stated' | 'sides' | 'isGrouped'>;
  notes: Note[];
}

/** An offer that scores `NEVER` is taken only if the user names its layout. */
export type Offerer = (table: Evidence, options: ReadOptions) => Offer | undefined;

/** The points for a pattern that chance does not make. Three familiar names score less. */
export const CONCLUSIVE = 20;

export const noted = (text: string, unsure?: boolean): Note[] => [{ text, option: 'layout', unsure }];
