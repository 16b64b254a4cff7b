import { z } from 'zod';
import type { Estimate } from '../../algorithms/stats/bootstrap.ts';
import type { DeviceInfo } from '../../compute/compute.ts';
import type { Epoch } from '../../core/job.ts';
import type { Band, Evaluation } from '../../recommend/evaluation/evaluate.ts';
import type { Metrics } from '../../recommend/evaluation/scorecard.ts';
import type { Verdict } from '../../recommend/evaluation/verdict.ts';
import type { ListKind } from '../../recommend/lists/kinds.ts';
import type { Trial } from '../../recommend/model.ts';
import { fields, jsonNumber, number, range, text, word } from './fields.ts';

export const settings = z.record(text, z.union([number, text]));
export const epochs = fields<Epoch>({ epoch: number, training: number, validation: number.optional() }).array();

export const trials = fields<Trial>({
  model: text,
  label: text,
  settings,
  measure: word(),
  score: number.optional(),
  weight: number,
  coldWeight: number.optional(),
  unit: number.optional(),
}).array();

const verdict = fields<Verdict>({
  outcome: word(),
  gain: fields<Estimate>({ value: number, low: number, high: number }),
  sentence: text,
});

export const metrics = fields<Metrics>({
  rmse: number.nullable(),
  mae: number.nullable(),
  ndcg10: number.nullable(),
  recall10: number.nullable(),
  precision10: number.nullable(),
  coverage: number.nullable(),
  within90: jsonNumber.optional(),
  accuracy: jsonNumber.optional(),
  auc: jsonNumber.optional(),
  majority: jsonNumber.optional(),
});

export const intervals = z.record(text, z.custom<[number, number]>(Array.isArray).optional());

const bands = fields<Band>({
  from: number,
  to: number.nullable(),
  count: number,
  model: number,
  baseline: number,
}).array();

export const evaluation = fields<Evaluation>({
  backend: word(),
  device: fields<DeviceInfo>({ backend: word(), name: text, reason: text.optional() }),
  model: text,
  label: text,
  settings,
  seed: number,
  split: fields<Evaluation['split']>({
    kind: word(),
    rounds: number,
    period: range.optional(),
    train: number,
    test: number,
    testUsers: number,
    rankedUsers: number,
  }),
  lists: word<ListKind>().optional(),
  verdict,
  listVerdict: verdict,
  metrics,
  intervals,
  baselines: z.object({ label: text, metrics }).array(),
  byHistory: z.object({ users: bands, items: bands }),
  trials: trials.optional(),
  epochs,
  warnings: text.array(),
  ms: z.object({ prepare: number, fit: number, score: number }),
});
