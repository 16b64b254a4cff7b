import { memoized } from '../../../core/memoized.ts';
import {
  isACountsName,
  namesABuyer,
  namesACount,
  namesAnAttribute,
  namesAnId,
  namesAnotherCount,
  namesAnotherPrice,
  namesAnotherThing,
  namesAPrice,
  suits,
} from '../names.ts';
import { agreement, type Profile, PROSE, repeatedShare, shareOf } from '../profile.ts';
import {
  asId,
  clock,
  type Evidence,
  type Fit,
  type Given,
  LACKING,
  lateness,
  NEVER,
  numbersRows,
  type Scoring,
  time,
  uniqueness,
  when,
} from './fit.ts';

const countsTakings = ({ name }: Profile) => namesACount(name) && !namesAnotherCount(name);

const areNamed = ({ user, item }: Given) => !!user?.suits('user') && !!item?.suits('item');

/** Order lines have orders, or customers and quantities. */
const listsOrders = memoized(({ columns }: Evidence) => {
  const filled = columns.filter(({ fill }) => fill > 0.9);
  const hasQuantities = filled.some((column) => column.numbers && countsTakings(column));
  return (
    filled.some((column) => column.suits('order')) || (hasQuantities && columns.some(({ name }) => namesABuyer(name)))
  );
});

/** Users and items come again, and there are more than a flag's two of them. */
function asSide(column: Profile, role: 'user' | 'item', table: Evidence): number {
  const other = role === 'user' ? 'item' : 'user';
  const byName = Math.max(column.named(role), when(role === 'item', column.named('title') / 2));
  const isAnother =
    namesAnotherThing(column.name) ||
    (!!column.numbers && !namesAnId(column.name) && (namesAnotherCount(column.name) || column.named('time') > 0)) ||
    ([other, 'source', 'target', 'rating', 'text'] as const).some((it) => column.suits(it));
  return (
    asId(column) +
    4 * byName -
    when(isAnother && !column.suits(role), 1.5) -
    when(numbersRows(column, table) && byName === 0, 3) -
    when(column.distinct <= 2 && column.cells.length > 4 * column.distinct, 2) -
    lateness(column)
  );
}

const user: Fit = (column, _, table) => asSide(column, 'user', table) - 2 * uniqueness(column);

/** Many users share an item, a user has several, and few rows repeat a pair. */
const item: Fit = (column, { user: who }, table) => {
  const own = asSide(column, 'item', table);
  if (!who || own === NEVER) return own;
  return (
    own +
    when(column.column > who.column, 0.3) -
    // In a large catalogue the first rows may all name other items, so the usual place counts for more.
    when(!column.isNameless || column.column !== who.column + 1, 2 * uniqueness(column)) -
    when(column.follows(who) || who.follows(column), 2.5) -
    (column.isNameless ? 4 * repeatedShare(who, column) : 2 * Math.max(0, repeatedShare(who, column) - 0.25))
  );
};

/** What a column's name and cells say, whatever its ids are. */
const asValue = memoized((column: Profile): number => {
  const { name, type, numbers = [] } = column;
  const byName = column.named('rating');
  // A column of ratings that cannot be read is a fault to report, and not a column to pass over.
  if (!column.holdsRatings) return column.suits('rating') || (type === 'blank' && countsTakings(column)) ? 2 : NEVER;
  if (byName > 0.9) return 1 + 4 * byName;
  if (type === 'money') return NEVER;
  if (countsTakings(column)) return (isACountsName(name) ? 4.4 : 3.5) - 3 * shareOf(numbers, (value) => value === 0);
  if (byName > 0) return 1 + 4 * byName - when(column.suits('rating') && !column.isText && !column.looksLikeScale(), 3);
  if (column.looksLikeTime || [namesAnId, namesAnAttribute, namesAnotherThing, namesACount].some((is) => is(name)))
    return NEVER;
  // Steps such as "somewhat agree" are ratings under any name. Yes and no are as often a flag.
  return when(column.isText && column.distinct > 2 && column.wording.ladder, 3);
});

/** With no help from its name, a rating stands after the ids, or is all that is left. */
function byPlace(column: Profile, given: Given, { columns }: Evidence): number {
  const ids = [given.user, given.item];
  if (column.isNameless) {
    const isAfter = ids.every((id) => !id || id.column < column.column);
    if (!isAfter) return column.looksLikeScale(10) && column.distinct > 1 ? 0.5 : NEVER;
    return column.distinct < 2 ? 0.1 : (column.isText || column.looksLikeScale() ? 3.3 : 2.5) - lateness(column);
  }
  const isSpare = (other: Profile) => other.type !== 'blank' && !ids.includes(other) && !other.looksLikeTime;
  if (!areNamed(given) || columns.filter(isSpare).length === 1)
    return 1.5 + when(column.looksLikeScale(), 0.5) - lateness(column);
  // Among other columns, a few steps from 1 up may be a rating or anything else, which the user must say.
  const hasSteps = column.quantile(0) === 1 && [5, 10].includes(column.quantile(1)) && column.distinct >= 4;
  return hasSteps && !namesABuyer(given.user!.name) ? -0.01 : NEVER;
}

/** A rating depends on both the user and the item. An age follows the user, and a price or a shop's stars the item. */
const rating: Fit = (column, given, table) => {
  const own = asValue(column);
  if (own === NEVER) return own;
  const isCount = countsTakings(column);
  const isPlain = column.suits('rating');
  const isShop = listsOrders(table) && !isCount;
  const hasCents = column.hasFractions && column.distinct > 20 && column.quantile(0) >= 0 && column.quantile(1) > 10;
  if (hasCents && !isPlain && !isCount && (isShop || namesABuyer(given.user?.name ?? ''))) return NEVER;
  const isAverage = column.hasFractions && column.values.some((cell) => /[.,](?!5|25|75)\d*[1-9]/.test(cell));
  return (
    (own || (isShop ? NEVER : byPlace(column, given, table))) -
    when(column.follows(given.item), 4.3 + when(isShop || isAverage, 1) + when(!isPlain && !isCount, 1)) -
    when(column.follows(given.user), isPlain || isCount ? 2 : 4) -
    // Orders that no one reviewed are orders all the same.
    (isShop && column.fill < 0.9 ? 5.5 : 1.5 * (1 - column.fill)) -
    lateness(column) / 100
  );
};

/** Each item has one title, and few items share one. */
const title: Fit = (column, { item: what }) => {
  const byName = column.named('title');
  if (byName === 0 || (what && agreement(what, column) < 0.8)) return NEVER;
  if (byName > 0.5) return 1 + byName;
  return column.isText && column.follows(what) && column.distinct > 0.7 * what!.distinct ? 0.5 + byName : NEVER;
};

/** An order has several lines, all of one user and one time. A column of positions that is called "order" has not. */
const order: Fit = (column, { user: who, rating: value, time: date }) => {
  if ((value && !countsTakings(value)) || column.isUnique || asId(column) < 0) return NEVER;
  if (!who) return column.suits('order') ? 2 + column.named('order') : NEVER;
  if (!who.follows(column)) return NEVER;
  if (column.suits('order')) return 2 + column.named('order');
  const isFiner = column.distinct > 1.2 * who.distinct && !column.follows(who);
  return isFiner && date && date.follows(column) && /\d/.test(column.values[0]!) ? 1 - lateness(column) : NEVER;
};

/** What one unit cost. It is mostly the same for a product, where a line's total goes with the quantity. */
const price: Fit = (column, { item: what, rating: value }, table) => {
  const { name, type, numbers } = column;
  if (!numbers || (value && !countsTakings(value)) || namesAnotherPrice(name) || namesAnId(name)) return NEVER;
  const isSteady = column.follows(what);
  if (namesAPrice(name) || column.named('price') > 0)
    return 1 + column.named('price') + when(isSteady, 0.5) - lateness(column);
  const hasCents = shareOf(column.values, (cell) => /[.,]\d\d$/.test(cell)) > 0.5;
  return isSteady && (type === 'money' || (hasCents && listsOrders(table) && column.isNameless)) ? 0.5 : NEVER;
};

/** Order lines in which nothing that goes with the order is varied enough to be its customer. */
function lacksCustomers({ item: what, rating: value }: Given, { columns }: Evidence): boolean {
  const orders = columns.find((column) => column !== what && column.suits('order') && !column.isUnique);
  if (!orders || !what || (value && !countsTakings(value))) return false;
  const mayBeCustomer = (other: Profile) =>
    other !== orders &&
    (other.suits('user') ||
      (asId(other) > 0 && other.follows(orders) && other.distinct > Math.max(10, orders.distinct / 5)));
  return !columns.some(mayBeCustomer);
}

/** One person's export rates each item once, and has nothing that repeats as a user would. */
function isPersonal({ item: what, rating: value }: Given, { columns }: Evidence): boolean {
  if (!what || !value || !what.isUnique || what.named('item') + what.named('title') < 0.5) return false;
  const mayBeUser = (other: Profile) =>
    other !== what &&
    other !== value &&
    (asId(other) > 0 || (other.words >= PROSE && other.fill > 0.9)) &&
    (columns.length <= 3 ||
      other.suits('user') ||
      other.suits('text') ||
      (!other.isUnique && (namesAnId(other.name) || other.suits('title'))));
  return value.named('rating') > 0 && (value.isText || value.looksLikeScale()) && !columns.some(mayBeUser);
}

/** Writing in every row makes posts, unless names say whose ids the other columns hold. */
function leavesWriting(given: Given, { columns }: Evidence): boolean {
  const isKnown = (role: 'user' | 'item') => suits(given[role]?.name ?? '', role) || namesAnId(given[role]?.name ?? '');
  const isWriting = (column: Profile) =>
    !!column.name && column !== given.item && column.words >= PROSE && column.fill > 0.9;
  return !!given.user && !(isKnown('user') && isKnown('item')) && columns.some(isWriting);
}

export const ratings: Scoring = {
  telling: { user, item, rating },
  further: { time, clock, title, order, price },
  whole: (given, table) =>
    when(!given.user && (isPersonal(given, table) || lacksCustomers(given, table)), 3 - LACKING) +
    when(areNamed(given), 0.9) -
    when(leavesWriting(given, table), 2) +
    when(/\bbip\b/.test(table.remarks), 8),
};
