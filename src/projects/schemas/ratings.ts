import { z } from 'zod';
import type { Ratings } from '../../core/ratings.ts';
import type { DescribedColumn, Descriptions } from '../../io/content/descriptions.ts';
import type { RatingsData } from '../../io/content/file-data.ts';
import type { OrderLines } from '../../io/content/ratings/lines.ts';
import type { Predicted } from '../../recommend/evaluation/evaluate.ts';
import type { Fit, Fitted, Liking } from '../../recommend/model.ts';
import { type RatingsWork, storedModelOptions } from '../workspaces/ratings.ts';
import { epochs, evaluation, settings, trials } from './evaluation.ts';
import { cells, dictionary, fields, flag, float32s, float64s, longList, number, text, uint32s } from './fields.ts';
import { ledger, rowCounts, tablePreview } from './reading.ts';
import { membership, scale, scorer } from './scorers.ts';

const ratings = fields<Ratings>({
  users: number,
  items: number,
  user: uint32s,
  item: uint32s,
  value: float32s,
  time: float64s.optional(),
});

const descriptions = fields<Descriptions>({
  ids: dictionary,
  labels: cells,
  columns: fields<DescribedColumn>({ name: text, values: cells }).array(),
  ledger,
  rows: rowCounts,
  isOwn: flag.optional(),
}).array();

export const storedRatings = fields<RatingsData>({
  kind: z.literal('ratings'),
  ratings,
  users: dictionary,
  items: dictionary,
  titles: cells,
  described: z.object({ items: descriptions, users: descriptions }),
  implicit: flag,
  purchases: flag.optional(),
  anonymous: flag.optional(),
  lines: fields<OrderLines>({
    ...ratings.shape,
    orders: number,
    order: uint32s.optional(),
    price: float64s.optional(),
  }).optional(),
  fileLines: uint32s.optional(),
  missing: number.optional(),
  rows: rowCounts,
  preview: tablePreview,
  ledger,
});

const liking = fields<Liking>({ line: number, cut: number }).optional();

const fitted = z.codec(
  fields<Fit & Pick<Fitted, 'ranksOnly'>>({
    scorer,
    ranker: scorer.optional(),
    ranksOnly: flag,
    settings,
    epochs,
    trials: trials.optional(),
    communities: membership.optional(),
    liking,
  }),
  z.custom<Fitted>(),
  {
    decode: (own) => ({ ...own, ranker: own.ranker ?? own.scorer }),
    encode: (own) => ({ ...own, ranker: own.ranker === own.scorer ? undefined : own.ranker }),
  },
);

const predicted = fields<Predicted>({
  userIds: longList(),
  itemIds: longList(),
  scale,
  liking,
  rounds: z.object({ values: float32s, spreads: float32s.optional(), test: ratings }).array(),
});

export const storedRatingsWork = fields<RatingsWork>({
  fitted,
  model: storedModelOptions,
  isFirst: flag,
  evaluation: evaluation.optional(),
  predicted: predicted.optional(),
});
