import type { Job } from '../core/job.ts';
import type { ExportTable } from '../io/export/csv.ts';
import { type ListOptions, Recommender } from './recommender.ts';
import type { Scope } from './scope.ts';
import { hasSegments } from './shop/segments.ts';
import { campaignTable, pairTable, segmentTable } from './shop/tables.ts';
import {
  communityTable,
  itemFactorTable,
  recommendationTable,
  similarTable,
  togetherTable,
  userFactorTable,
} from './lists/tables.ts';

const hasFactors = ({ fitted, directions }: Recommender) => !fitted.ranksOnly || !!directions;
const hasUsers = ({ data }: Recommender) => !data.anonymous;

/** What a trained model can export, by file name, and whether it has it. */
export const MODEL_TABLES = {
  recommendations: { has: hasUsers, build: recommendationTable },
  campaign: { has: (own) => hasUsers(own) && !!own.data.purchases, build: campaignTable },
  segments: { has: ({ data }) => hasSegments(data), build: segmentTable },
  pairs: { has: ({ data }) => !!data.purchases, build: pairTable },
  'similar-items': { has: ({ directions }) => !!directions, build: similarTable },
  together: { has: () => true, build: togetherTable },
  communities: { has: ({ fitted }) => !!fitted.communities, build: communityTable },
  'user-factors': { has: (own) => hasUsers(own) && hasFactors(own), build: userFactorTable },
  'item-factors': { has: hasFactors, build: itemFactorTable },
} satisfies Record<
  string,
  {
    has(recommender: Recommender): boolean;
    build(recommender: Recommender, options: ListOptions, scope: Scope, job: Job): Promise<ExportTable>;
  }
>;

export type ModelTable = keyof typeof MODEL_TABLES;

export const tablesOf = (recommender: Recommender) =>
  (Object.keys(MODEL_TABLES) as ModelTable[]).filter((name) => MODEL_TABLES[name].has(recommender));
