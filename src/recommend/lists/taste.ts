import { vectorOf } from '../../compute/factors.ts';
import type { Factors } from '../../compute/kernels.ts';
import { largest, orderDescending, sum, tally } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { columnsOf } from '../../io/content/side-tables.ts';
import type { Catalogue } from '../catalogue.ts';
import { findTraits } from '../content/columns.ts';
import type { Listed } from './best.ts';
import { dot } from './similarity.ts';

/** So many of the likeliest picks are put in order again. */
export const TASTE_CANDIDATES = 400;
/** The weights at `personal` = 1, beside −log(place + 10) for the model's own order. */
const WEIGHTS = { categories: 8, direction: 4, popularity: -0.5 };
const PLACE_OFFSET = 10;
/** Of a predicted rating, in deviations of the ratings. It counts at any `personal`, so that dislikes do. */
const RATING_WEIGHT = 1.5;

/** Puts lists in order by what a person's liked items have in common, and less by what everyone has. */
export class Taste {
  /** Each item's categories, such as its genres, and the rarity of each. */
  private readonly categories: number[][];
  private readonly rarities: number[];

  constructor(
    private readonly catalogue: Catalogue,
    private readonly directions?: Factors,
  ) {
    const { data } = catalogue;
    const traits = findTraits(columnsOf(data, 'items', data.items.ids)).filter(({ isCategory }) => isCategory);
    const terms = new Dictionary();
    this.categories = data.items.ids.map((_, item) =>
      traits.flatMap(({ name, termsOf }) => termsOf(item).map(([term]) => terms.add(`${name} ${term}`))),
    );
    const holders = tally(Uint32Array.from(this.categories.flat()), terms.size);
    this.rarities = Array.from(holders, (count) => Math.log(data.items.size / count));
  }

  /** `ratings` are the candidates' predicted ones, standardized. The scores are shares of the best. */
  order(candidates: Listed[], liked: number[], personal: number, ratings?: number[]): Listed[] {
    const { directions, catalogue } = this;
    const sharesCategories = this.categoryMatch(liked);
    const centre = new Float32Array(directions?.width ?? 0);
    for (const item of directions ? liked : [])
      vectorOf(directions!, item).forEach((value, at) => (centre[at]! += value));
    const length = Math.sqrt(dot(centre, centre)) || 1;
    const logs = candidates.map(({ index }, place) => {
      const taste =
        WEIGHTS.categories * sharesCategories(index) +
        WEIGHTS.direction * (directions ? dot(centre, vectorOf(directions, index)) / length : 0) +
        WEIGHTS.popularity * Math.log(1 + catalogue.itemCounts[index]!);
      return personal * taste + RATING_WEIGHT * (ratings?.[place] ?? 0) - Math.log(place + PLACE_OFFSET);
    });
    const best = largest(logs);
    return Array.from(orderDescending(logs), (place) => ({
      index: candidates[place]!.index,
      score: Math.exp((logs[place]! - best) / 4),
    }));
  }

  /** Gives an item's share of a profile in which a category counts by its rarity, and by the cube of the share of liked items in it. */
  private categoryMatch(liked: number[]): (item: number) => number {
    const { categories, rarities } = this;
    const counts = new Map<number, number>();
    for (const term of liked.flatMap((item) => categories[item]!)) counts.set(term, (counts.get(term) ?? 0) + 1);
    const weightOf = (term: number) => (counts.get(term) ?? 0) ** 3 * rarities[term]!;
    const total = sum([...counts.keys()].map(weightOf)) || 1;
    return (item) => sum(categories[item]!.map(weightOf)) / total;
  }
}
