import type { Habits } from './habits.ts';
import { PERIOD_DAYS } from './history.ts';

/** A feature of a user, an item or a pair, and its weight where a shop has too little history to learn one. */
export type Signal = [prior: number, value: (habits: Habits, place: number) => number];
export type Signals = Record<'user' | 'item' | 'pair', Record<string, Signal>>;

const { log } = Math;

/** How far a pair is through its cycle in the middle of the next period: 0 when due, and below 0 before. */
function dueness({ owned, pair, item }: Habits, at: number): number {
  const cycle = (pair.first[at]! - pair.last[at]! + item.cycle[owned.columns[at]!]!) / pair.count[at]!;
  return log((pair.last[at]! + PERIOD_DAYS / 2) / (cycle + 1));
}

const visits: Signal = [0, ({ user }, who) => log(user.season[who]! + 0.1)];
const breadth: Signal = [0, ({ user }, who) => log(user.items[who]! + 1)];
const sellingLately: Signal = [0, ({ item }, what) => log(item.pace.months[what]!)];

/** For an item that the user has. */
export const AGAIN: Signals = {
  user: {
    intercept: [0, () => 1],
    visits,
    breadth,
    loyalty: [0, ({ user }, who) => log((user.repeats[who]! + 1) / (user.items[who]! + 5))],
  },
  item: {
    sellingNow: [0.3, ({ item }, what) => log(item.pace.week[what]!)],
    sellingLately,
    repeatRate: [0.5, ({ item }, what) => log((item.repeaters[what]! + 2) / (item.buyers[what]! + 10))],
  },
  pair: {
    recentPurchases: [0.5, ({ pair }, at) => log(pair.recent[at]! + 0.05)],
    purchases: [0.5, ({ pair }, at) => log(pair.count[at]!)],
    daysSince: [0, ({ pair }, at) => log((pair.last[at]! + 3) / PERIOD_DAYS)],
    due: [0, dueness],
    offCycle: [0, (habits, at) => dueness(habits, at) ** 2],
    shareOfVisits: [0.5, ({ pair }, at) => log((pair.count[at]! + 0.3) / (pair.chances[at]! + 1.5))],
    spend: [0, ({ pair }, at) => pair.spend[at]!],
  },
};

/** For an item that they lack. */
export const NEW: Signals = {
  user: {
    intercept: [-0.5, () => 1],
    visitsNow: [0, ({ user }, who) => log(user.weeks[who]! + 0.1)],
    visits,
    breadth,
  },
  item: {
    sellingNow: [0, ({ item }, what) => log(item.pace.week[what]!)],
    sellingThisMonth: [0, ({ item }, what) => log(item.pace.weeks[what]!)],
    sellingLately,
    sold: [0, ({ item }, what) => log(item.pace.all[what]!)],
    newBuyers: [0, ({ item }, what) => log(item.newBuyers[what]! + 0.5)],
    age: [0, ({ item }, what) => log((item.age[what]! + 5) / 200)],
  },
  pair: {},
};
