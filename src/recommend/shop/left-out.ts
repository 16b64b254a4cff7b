import { NONE } from '../../core/columns.ts';
import { type Pattern, toPattern } from '../../core/csr.ts';
import { memoized } from '../../core/memoized.ts';
import { fold } from '../../core/search.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import type { OrderLines } from '../../io/content/ratings/lines.ts';
import { DAY, dayOf, type PurchaseHistory, PERIOD_DAYS } from '../next/history.ts';

const CHARGE =
  'postage|shipping|delivery|carriage|freight|handling|packing|p p|vat|tax|discount|coupon|adjustment|manual|tip|refund|rounding|' +
  'versand|versandkosten|lieferkosten|rabatt|livraison|remise|envio|descuento|spedizione|sconto|verzendkosten|korting|frete|frakt';
const QUALIFIER =
  'standard|express|next|same|day|free|flat|rate|international|local|home|online|dotcom|sales|and|costs?|first|class|tracked|dhl|ups|gastos|spese|d[ei]';
/** A name made only of such words, as "Next day carriage" is and "Carriage clock" is not, or one that ends as "Bank charges" does. */
const FEE = new RegExp(
  `^((${QUALIFIER}) )*(${CHARGE})( (${CHARGE}|${QUALIFIER}))*$|\\b(fees?|(sur)?charges?|commission|postage|bad debt)$|^frais d`,
);
/** An item has stopped when, at its earlier pace, it should by now have sold on so many more days. Chance gives that once in 20. */
const MISSED_DAYS = 3;

export const namesAFee = (name: string) =>
  FEE.test(
    fold(name)
      .replace(/[^\p{L}]+/gu, ' ')
      .trim(),
  );

export const feesOf = memoized(({ items, titles }: Pick<RatingsContent, 'items' | 'titles'>) =>
  Uint8Array.from(items.ids, (id, item) => +namesAFee(titles[item] ?? id)),
);

/** Marks the items that have not sold for a period, and for longer than their earlier pace explains. */
export function stoppedIn({ lines: { items, item, value, time }, now }: PurchaseHistory): Uint8Array {
  const first = new Float64Array(items).fill(Infinity);
  const last = new Float64Array(items).fill(-Infinity);
  const sales = new Float64Array(items);
  for (let line = 0; line < item.length; line++) {
    if (!(value[line]! > 0 && time![line]! < now)) continue;
    const what = item[line]!;
    const day = dayOf(time![line]!);
    sales[what]!++;
    if (day < first[what]!) first[what] = day;
    if (day > last[what]!) last[what] = day;
  }
  return new Uint8Array(items).map((_, what) => {
    const silence = now / DAY - last[what]!;
    const span = last[what]! - first[what]! + 1;
    const pace = Math.min(sales[what]!, span) / (span + PERIOD_DAYS);
    return +(silence > PERIOD_DAYS && silence * pace >= MISSED_DAYS);
  });
}

/** What each user sent back, before `now`: all that they had of it, or some with no purchase of it since. Rows are sorted. */
export function returnedIn({ users, items, user, item, value, time }: OrderLines, now = Infinity): Pattern {
  const timeOf = (line: number) => time?.[line] ?? NaN;
  const isKnown = (line: number) => user[line] !== NONE && !(timeOf(line) >= now);
  const keyOf = (line: number) => user[line]! * items + item[line]!;
  const pairs = new Map<number, { net: number; lastTime: number; endsInReturn: boolean }>();
  const hasReturn = new Uint8Array(users);
  for (let line = 0; line < value.length; line++) {
    if (value[line]! >= 0 || !isKnown(line)) continue;
    pairs.set(keyOf(line), { net: 0, lastTime: -Infinity, endsInReturn: true });
    hasReturn[user[line]!] = 1;
  }
  for (let line = 0; line < value.length; line++) {
    const pair = isKnown(line) && hasReturn[user[line]!] ? pairs.get(keyOf(line)) : undefined;
    if (!pair) continue;
    pair.net += value[line]!;
    if (timeOf(line) < pair.lastTime) continue;
    pair.lastTime = timeOf(line) || pair.lastTime;
    pair.endsInReturn = value[line]! < 0;
  }
  const keys = Float64Array.from(
    [...pairs].flatMap(([key, { net, endsInReturn }]) => (net <= 0 || endsInReturn ? key : [])),
  ).sort();
  return toPattern(
    users,
    Uint32Array.from(keys, (key) => key / items),
    Uint32Array.from(keys, (key) => key % items),
  );
}
