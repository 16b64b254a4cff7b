import { gatherFactors, vectorOf } from '../../compute/factors.ts';
import type { Kernels } from '../../compute/kernels.ts';
import { LOWEST_SCORE } from '../../compute/kernels/top-k.ts';
import { bestCandidates, type Lists, onlyAllowed } from '../../compute/lists.ts';
import { NONE, orderDescending, sequence } from '../../core/columns.ts';
import type { Pattern } from '../../core/csr.ts';
import { nodesOf } from '../../core/graph.ts';
import type { Pairs } from '../../core/ratings.ts';
import { listedPairs } from '../lists/best.ts';
import { dot } from '../lists/similarity.ts';
import { type FactorPair, scorePairs } from './dot-products.ts';
import { describeUsers, type Population, rowFromRatings } from './fold-in.ts';
import { type Audience, type Factorization, type Predictions, type Scorer, toRating, type Visitor } from './scorer.ts';

/** A liked item less similar than this to a recommendation is not given as its reason. */
const LEAST_RESEMBLANCE = 0.2;
/** The factors propose this many more than are wanted, where the whole model may order them differently. */
const SPARE_CANDIDATES = 20;

/** Scores by its factors alone. */
export class FactorScorer implements Scorer {
  #population?: Population;

  constructor(readonly factors: Factorization) {}

  async predict(k: Kernels, pairs: Pairs): Promise<Predictions> {
    const values = await this.score(k, pairs);
    for (let at = 0; at < values.length; at++) values[at] = toRating(this.factors.scale, values[at]!);
    return { values };
  }

  async topK(k: Kernels, audience: Audience, wanted: number): Promise<Lists> {
    const { users, scale } = this.factors;
    const lists = await bestByFactors(k, this.factors, audience, wanted);
    const biasAt = (place: number) => users.biases[audience.users[Math.floor(place / lists.length)]!]!;
    return { ...lists, scores: lists.scores.map((score, place) => toRating(scale, score + biasAt(place))) };
  }

  async scoreUsers(k: Kernels, item: number, owned: Pattern): Promise<Float32Array> {
    const user = sequence(nodesOf(owned));
    return (await this.predict(k, { user, item: user.map(() => item) })).values;
  }

  async foldIn(k: Kernels, { ratings, training }: Visitor): Promise<Scorer> {
    const { factors } = this;
    this.#population ??= await describeUsers(k, factors, training());
    return new FactorScorer({ ...factors, users: rowFromRatings(factors, this.#population, ratings) });
  }

  /** A liked item j moves the user's vector along q_j, which raises i by about q_i · q_j. That counts only if their own tastes raise i. */
  pull(user: number, liked: number, listed: number): number {
    const { users, items } = this.factors;
    const from = vectorOf(items, liked);
    const to = vectorOf(items, listed);
    const resembles = dot(from, to) > LEAST_RESEMBLANCE * Math.sqrt(dot(from, from) * dot(to, to));
    return resembles && dot(vectorOf(users, user), to) > 0 ? dot(from, to) : 0;
  }

  /** Standardized, and not yet kept within the scale. */
  protected score(k: Kernels, pairs: Pairs): Promise<Float32Array> {
    return scorePairs(k, this.factors, pairs);
  }
}

/** Scores by more than its factors. They propose a list, and the whole model puts it in order. */
export abstract class RerankingScorer extends FactorScorer {
  override async topK(k: Kernels, audience: Audience, wanted: number): Promise<Lists> {
    const { users } = audience;
    const proposed = await bestByFactors(k, this.factors, audience, wanted + SPARE_CANDIDATES);
    const { values } = await this.predict(k, listedPairs(users, proposed));
    const length = Math.min(wanted, proposed.length);
    const ids = new Uint32Array(users.length * length);
    const scores = new Float32Array(ids.length);
    proposed.ids.forEach((id, at) => id === NONE && (values[at] = LOWEST_SCORE));
    for (let query = 0, from = 0; query < users.length; query++, from += proposed.length) {
      orderDescending(values.subarray(from, from + proposed.length))
        .subarray(0, length)
        .forEach((place, rank) => {
          ids[query * length + rank] = proposed.ids[from + place]!;
          scores[query * length + rank] = values[from + place]!;
        });
    }
    return { length, ids, scores };
  }
}

function bestByFactors(k: Kernels, factors: FactorPair, { users, seen, allowed }: Audience, wanted: number) {
  return bestCandidates(k, gatherFactors(factors.users, users), onlyAllowed(factors.items, allowed), seen, wanted);
}
