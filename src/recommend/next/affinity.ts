import type { WeightedRows } from '../../algorithms/text/vectors.ts';
import { Best } from '../../core/best.ts';
import { NONE, orderDescending } from '../../core/columns.ts';
import { findEntry, rowOf } from '../../core/csr.ts';

/** What a model of purchases knows before it is weighted. */
export interface Market {
  /** What each user has, in sorted rows. A weight may fade with the time since the last purchase. */
  owned: WeightedRows;
  /** Each item that a user has adds its row, times that weight, to their affinities. */
  links: WeightedRows;
  /** For each item: the affinity that its sales are worth, and a factor for whether they are rising. */
  selling: Float32Array;
  trend: Float32Array;
}

export const LINK_PRIORS = { again: [0.2], new: [0, 0, 1] };

/** Follows one user's links at a time, in time that grows with those links and not with the catalogue. */
export class Affinities {
  private readonly sums: Float32Array;
  private readonly reached: Uint32Array;
  private readonly metIn: Uint32Array;
  private readonly byAppeal: Uint32Array;
  private turn = 0;
  private count = 0;
  private norm = 1;

  constructor(private readonly market: Market) {
    const { selling, trend } = market;
    this.sums = new Float32Array(selling.length);
    this.reached = new Uint32Array(selling.length);
    this.metIn = new Uint32Array(selling.length).fill(NONE);
    this.byAppeal = orderDescending(selling.map((own, item) => own * trend[item]!));
  }

  /** With `only`, just the links to that item are followed. */
  turnTo(user: number, only?: number): void {
    const { sums, reached, metIn } = this;
    const { owned, links } = this.market;
    const { start, columns, weights } = links;
    const turn = ++this.turn;
    const own = rowOf(owned, user);
    for (let at = 0; at < this.count; at++) sums[reached[at]!] = 0;
    let followed = 0;
    let total = 0;
    for (let entry = 0; entry < own.length; entry++) {
      const from = own[entry]!;
      const weight = owned.weights[owned.start[user]! + entry]!;
      const first = only === undefined ? start[from]! : findEntry(links, from, only);
      const end = only === undefined ? start[from + 1]! : first + +(first >= 0);
      for (let at = first; at < end; at++) sums[columns[at]!]! += weight * weights[at]!;
      followed += end - first;
      total += weight;
    }

    let count = 0;
    function reach(items: Uint32Array): void {
      for (let at = 0; at < items.length; at++) {
        const item = items[at]!;
        if (sums[item] === 0 || metIn[item] === turn) continue;
        metIn[item] = turn;
        reached[count++] = item;
      }
    }
    if (only !== undefined) reach(Uint32Array.of(only));
    else if (followed > sums.length) reach(this.byAppeal);
    else for (const from of own) reach(rowOf(links, from));
    this.count = count;
    this.norm = Math.sqrt(total) + 0.3;
  }

  /** The items that are likeliest by a first, rough score. */
  candidates(wanted: number, isOpen: (item: number) => boolean): Uint32Array {
    const room = Math.min(wanted, this.sums.length);
    const best = new Best(room);
    for (let at = 0; at < this.count; at++) {
      const item = this.reached[at]!;
      const appeal = this.appeal(item);
      if ((best.count < room || appeal > best.scores[room - 1]!) && isOpen(item)) best.offer(item, appeal);
    }
    for (let at = 0, offered = 0; at < this.byAppeal.length && offered < wanted; at++) {
      const item = this.byAppeal[at]!;
      if (this.metIn[item] === this.turn || !isOpen(item)) continue;
      best.offer(item, this.appeal(item));
      offered++;
    }
    return best.items.subarray(0, best.count);
  }

  /** The features of an item that the user has, and of one that they lack, in the order of `LINK_PRIORS`. */
  ofOwned(item: number): number[] {
    return [Math.log(Math.max(0, this.sums[item]!) + 0.01)];
  }

  ofNew(item: number): number[] {
    const affinity = Math.max(0, this.sums[item]!);
    return [
      Math.log(affinity + 0.01),
      Math.log(affinity / this.norm + 0.01),
      Math.log(Math.max(0, this.appeal(item)) + 0.001),
    ];
  }

  private appeal(item: number): number {
    return (this.sums[item]! / this.norm + this.market.selling[item]!) * this.market.trend[item]!;
  }
}
