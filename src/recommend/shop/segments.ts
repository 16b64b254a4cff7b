import { gather, NONE, passing, sum } from '../../core/columns.ts';
import { rowOf, toPattern } from '../../core/csr.ts';
import { memoized } from '../../core/memoized.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import { type OrderLines, revenueOf } from '../../io/content/ratings/lines.ts';
import { DAY, dayOf, endOf } from '../next/history.ts';

/** Fifths among the shop's customers: 5 is the most recent, the most frequent and the highest spending. */
type Grades = Record<'recency' | 'frequency' | 'spend', number> & { orders: number };

/** A customer is in the first segment whose rule holds. */
export const SEGMENTS: { name: string; about: string; holds(grades: Grades): boolean }[] = [
  { name: 'Returns only', about: 'Bought nothing in this file', holds: ({ orders }) => orders === 0 },
  {
    name: 'Best customers',
    about: 'Bought lately, buy often and spend the most',
    holds: ({ recency, frequency, spend }) => recency >= 4 && frequency >= 4 && spend >= 4,
  },
  { name: 'New', about: 'Made their first order lately', holds: ({ recency, orders }) => recency >= 4 && orders === 1 },
  {
    name: 'Regulars',
    about: 'Come back, and have not been away long',
    holds: ({ recency, frequency, orders }) => recency >= 3 && frequency >= 3 && orders > 1,
  },
  { name: 'Occasional', about: 'Have bought seldom, but not long ago', holds: ({ recency }) => recency >= 3 },
  {
    name: 'Slipping away',
    about: 'Bought often or spent much, but not for a long time',
    holds: ({ frequency, spend }) => frequency >= 4 || spend >= 4,
  },
  { name: 'Lapsed', about: 'Bought little, and long ago', holds: () => true },
];

/** Each value's fifth among those of `counted`. Equal values share the fifth of their middle place. */
function fifths(values: Float64Array, counted: Uint32Array): Uint8Array {
  const order = counted.toSorted((a, b) => values[a]! - values[b]!);
  const grades = new Uint8Array(values.length);
  for (let first = 0, end = 0; first < order.length; first = end) {
    while (end < order.length && values[order[end]!] === values[order[first]!]) end++;
    for (const user of order.subarray(first, end))
      grades[user] = 1 + Math.floor((5 * (first + end)) / 2 / order.length);
  }
  return grades;
}

export const hasSegments = ({ lines, anonymous }: RatingsContent) => !!lines?.price && !!lines.time && !anonymous;

/** Recency, frequency and monetary value (RFM) of each customer. With no order numbers, a day's lines are one order. */
export const segmentsOf = memoized((lines: OrderLines) => {
  const { users, user, value, time, order } = lines;
  const named = passing(user.length, (line) => user[line] !== NONE);
  const byUser = toPattern(users, gather(user, named), named);
  const today = endOf(time!) / DAY - 1;
  const orders = new Float64Array(users);
  const spend = new Float64Array(users);
  const daysSince = new Float64Array(users).fill(NaN);
  for (let who = 0; who < users; who++) {
    const own = new Set<number>();
    for (const line of rowOf(byUser, who)) {
      if (!(value[line]! > 0)) continue;
      const day = dayOf(time![line]!);
      own.add(order && order[line] !== NONE ? order[line]! : -1 - day);
      if (Number.isFinite(day) && !(today - day >= daysSince[who]!)) daysSince[who] = Math.max(0, today - day);
    }
    orders[who] = own.size;
    spend[who] = revenueOf(lines, rowOf(byUser, who));
  }
  const buyers = passing(users, (who) => orders[who]! > 0);
  const grades = {
    recency: fifths(
      daysSince.map((days) => (Number.isNaN(days) ? -Number.MAX_VALUE : -days)),
      buyers,
    ),
    frequency: fifths(orders, buyers),
    spend: fifths(spend, buyers),
  };
  const segment = Uint32Array.from(orders, (count, who) => {
    const own = {
      recency: grades.recency[who]!,
      frequency: grades.frequency[who]!,
      spend: grades.spend[who]!,
      orders: count,
    };
    return SEGMENTS.findIndex(({ holds }) => holds(own));
  });
  return { segment, daysSince, orders, spend, grades };
});

/** Each segment that some of these customers are in, with its totals and its middle customer. */
export function summarizeSegments(lines: OrderLines, users: Uint32Array) {
  const { segment, daysSince, orders, spend } = segmentsOf(lines);
  return SEGMENTS.map(({ name, about }, place) => {
    const own = users.filter((user) => segment[user] === place);
    const median = (values: Float64Array) => gather(values, own).sort()[own.length >> 1]!;
    const revenue = Math.round(100 * sum(gather(spend, own))) / 100;
    return {
      name,
      about,
      customers: own.length,
      revenue,
      daysSince: median(daysSince),
      orders: median(orders),
      spend: median(spend),
    };
  })
    .filter(({ customers }) => customers > 0)
    .sort((a, b) => b.revenue - a.revenue);
}

export function standingOf(lines: OrderLines, user: number) {
  const { segment, daysSince, orders, spend } = segmentsOf(lines);
  return {
    segment: SEGMENTS[segment[user]!]!.name,
    daysSince: daysSince[user]!,
    orders: orders[user]!,
    spend: spend[user]!,
  };
}
