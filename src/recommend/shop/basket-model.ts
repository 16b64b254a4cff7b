import { Best } from '../../core/best.ts';
import { orderDescending } from '../../core/columns.ts';
import type { Catalogue } from '../catalogue.ts';
import { FEWEST_BASKETS, type ItemPairs } from './pairs.ts';
import { DAMPING } from './together.ts';

const LINKS = 12;

/** Enough to recommend for a basket anywhere. It is counted from orders, and names no customer, order or sales figure. */
export interface BasketModel {
  format: 1;
  /** The best sellers first. `with` has the places of other products in this list, each with its weight. */
  products: { id: string; title?: string; with: [product: number, weight: number][] }[];
}

/**
 * A weight is the baskets with both over √((n + 5) · (m + 5)), for products in n and m baskets. A product that may not be
 * listed can still be in a basket, so it keeps its links, and no link leads to it.
 */
export function basketModel({ data }: Catalogue, pairs: ItemPairs, allowed?: Uint8Array): BasketModel {
  const { first, second, both, counts } = pairs;
  const items = Array.from(orderDescending(counts)).filter((item) => counts[item]! >= FEWEST_BASKETS);
  const places = new Map(items.map((item, place) => [item, place]));
  const links = items.map(() => new Best(LINKS));
  both.forEach((shared, pair) => {
    const [a, b] = [first[pair]!, second[pair]!];
    const weight = shared / Math.sqrt((counts[a]! + DAMPING) * (counts[b]! + DAMPING));
    if (allowed?.[b] !== 0) links[places.get(a)!]!.offer(places.get(b)!, weight);
    if (allowed?.[a] !== 0) links[places.get(b)!]!.offer(places.get(a)!, weight);
  });
  const products = items.map((item, place) => {
    const { items: others, scores, count } = links[place]!;
    const own = Array.from({ length: count }, (_, at): [number, number] => [others[at]!, +scores[at]!.toPrecision(3)]);
    return { id: data.items.ids[item]!, title: data.titles[item], with: own };
  });
  return { format: 1, products };
}
