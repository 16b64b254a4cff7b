import { z } from 'zod';
import type { LayerWeights } from '../../algorithms/learning/perceptron.ts';
import type { Summary } from '../../core/columns.ts';
import type { Membership } from '../../recommend/cbmf/communities.ts';
import type { Commonest } from '../../recommend/content/commonest.ts';
import type { Market } from '../../recommend/next/affinity.ts';
import { type BlendPart, BlendScorer } from '../../recommend/scorers/blend-scorer.ts';
import { FactorScorer } from '../../recommend/scorers/factor-scorer.ts';
import { type Head, HeadScorer } from '../../recommend/scorers/head-scorer.ts';
import { type ItemLinks, PickScorer } from '../../recommend/scorers/pick-scorer.ts';
import { PosteriorScorer, type PredictiveVariance, type Steps } from '../../recommend/scorers/posterior-scorer.ts';
import { type Odds, PurchaseScorer } from '../../recommend/scorers/purchase-scorer.ts';
import type { Factorization, Scorer } from '../../recommend/scorers/scorer.ts';
import { TemporalScorer } from '../../recommend/scorers/temporal-scorer.ts';
import type { Drift, Offsets, Trend } from '../../recommend/training/als/drift.ts';
import type { Confidence } from '../../recommend/training/als/implicit.ts';
import { fields, float32s, float64s, number, type Stored, uint32s, word } from './fields.ts';
import { factors, matrix, pattern, weightedRows } from './matrices.ts';

export const scale = fields<Summary>({ min: number, max: number, mean: number, deviation: number });
export const membership = fields<Membership>({ count: number, users: uint32s, items: uint32s });

const factorization = fields<Factorization>({ users: factors, items: factors, scale });

const drift = fields<Drift>({
  offsets: fields<Offsets>({ owner: word(), periods: pattern, first: number, last: number, biases: float32s }).array(),
  trend: fields<Trend>({ users: factors, spans: float64s }).optional(),
});

const variance = fields<PredictiveVariance>({
  users: factors,
  items: factors,
  steps: fields<Steps>({ levels: number.array(), cuts: number.array() }).optional(),
});

const commonest = fields<Commonest>({ rows: weightedRows, width: number }).optional();
const head = fields<Head>({
  layers: fields<LayerWeights>({ weights: matrix, biases: matrix }).array(),
  traits: z.object({ users: commonest, items: commonest }),
});

const parts = fields<BlendPart>({
  scorer: z.lazy((): Stored<Scorer> => scorer),
  weights: float32s,
  within: membership.optional(),
}).array();

const links = fields<ItemLinks>({ rows: weightedRows, weight: number }).array();
const confidence = fields<Confidence>({ confidence: number, penalty: number }).optional();

const market = fields<Market>({ owned: weightedRows, links: weightedRows, selling: float32s, trend: float32s });
const odds = fields<Odds>({
  again: float32s,
  users: float32s,
  items: float32s,
  visitor: number,
  ownedLinks: number.array(),
  newLinks: number.array(),
});

/** A scorer is stored as the name of its form, its factors and its own fields. `make` builds it again. */
function form<Own extends z.ZodRawShape, Form extends Scorer>(
  name: string,
  kind: new (...given: never[]) => Form,
  own: Own,
  make: (stored: z.output<z.ZodObject<Own>> & { factors: Factorization }) => Form,
) {
  const stored = z.object({ form: z.literal(name), factors: factorization, ...own }) as Stored<object>;
  const isExactly = (value: unknown) => (value as object | undefined)?.constructor === kind;
  return z.codec(stored, z.custom<Form>(isExactly), {
    decode: (value) => make(value as Parameters<typeof make>[0]),
    encode: (value) => ({ form: name, ...value }),
  });
}

export const scorer: Stored<Scorer> = z.union([
  form('factors', FactorScorer, {}, (own) => new FactorScorer(own.factors)),
  form('temporal', TemporalScorer, { drift }, (own) => new TemporalScorer(own.factors, own.drift)),
  form(
    'posterior',
    PosteriorScorer,
    { drift, variance },
    (own) => new PosteriorScorer(own.factors, own.drift, own.variance),
  ),
  form('head', HeadScorer, { head }, (own) => new HeadScorer(own.factors, own.head)),
  form('blend', BlendScorer, { parts }, (own) => new BlendScorer(own.factors, own.parts)),
  form('purchases', PurchaseScorer, { market, odds }, (own) => new PurchaseScorer(own.factors, own.market, own.odds)),
  form('picks', PickScorer, { links, confidence }, (own) => new PickScorer(own.factors, own.links, own.confidence)),
]);
