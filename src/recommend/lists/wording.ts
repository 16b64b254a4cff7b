import { plural } from '../../core/text.ts';
import type { Item } from '../catalogue.ts';
import type { Recommendation } from '../recommender.ts';
import type { LeftOut } from './kinds.ts';

export const itemName = ({ id, title }: Pick<Item, 'id' | 'title'>) => title ?? (/^\d+$/.test(id) ? `Item ${id}` : id);

/** Why a product is on a customer's list, in words that could be shown to them. */
export function purchaseReason({
  bought,
  because,
  isSelling,
}: Pick<Recommendation, 'bought' | 'because' | 'isSelling'>): string {
  if (!bought)
    return because ? `Goes with ${itemName(because)}` : isSelling ? 'Selling well now' : 'Bought by similar customers';
  const { times, daysAgo, every } = bought;
  const last = daysAgo === undefined ? '' : `${times! > 1 ? ', last' : ','} ${plural(daysAgo, 'day')} ago`;
  const cycle = every === undefined ? '' : `; about every ${plural(every, 'day')}`;
  return `Bought ${times === undefined ? 'before' : times === 1 ? 'once' : `${times} times`}${last}${cycle}`;
}

/** The rules that leave something out, with how much. */
export function inForce(counts: Record<LeftOut, number>, include: LeftOut[] = []): Partial<Record<LeftOut, number>> {
  return Object.fromEntries(
    Object.entries(counts).filter(([rule, count]) => count > 0 && !include.includes(rule as LeftOut)),
  );
}

export function describeLeftOut({ returned, fees, stopped }: Partial<Record<LeftOut, number>>): string {
  const parts = [
    returned && 'what the customer returned',
    fees && `${plural(fees, 'fee')} such as postage`,
    stopped && `${plural(stopped, 'product')} that ${stopped === 1 ? 'has' : 'have'} stopped selling`,
  ].filter((part) => typeof part === 'string');
  return parts.length > 0 ? `Lists leave out ${new Intl.ListFormat('en').format(parts)}.` : '';
}

/** A spreadsheet's program may have written the number 17850 as 17850.0. Exports keep the id as it is. */
export const userName = (id: string) => id.replace(/^(\d+)\.0$/, '$1');
