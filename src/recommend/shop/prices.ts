import { gather, NONE, passing } from '../../core/columns.ts';
import { rowOf, toPattern } from '../../core/csr.ts';
import { memoized } from '../../core/memoized.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import { columnsOf } from '../../io/content/side-tables.ts';
import { namesAPrice } from '../../io/roles/names.ts';

const LATEST_SALES = 9;

/** Each product's price, or NaN: that of a file about the products, or else the median of its latest sales to customers. */
export const pricesOf = memoized((data: RatingsContent): Float64Array => {
  const { items, lines, described } = data;
  const others = { ...described, items: described.items.filter(({ isOwn }) => !isOwn || !lines?.price) };
  const listed = columnsOf({ ...data, described: others }, 'items', items.ids).findLast(({ name }) =>
    namesAPrice(name),
  );
  const sales =
    lines?.price && passing(lines.value.length, (line) => lines.value[line]! > 0 && lines.price![line]! > 0);
  const byItem = sales && toPattern(items.size, gather(lines.item, sales), sales);
  return Float64Array.from(items.ids, (_, item) => {
    const given = Number(listed?.values[item] ?? NaN);
    if (Number.isFinite(given) || !byItem) return given;
    const { user, time, price } = lines;
    const all = rowOf(byItem, item);
    const named = all.filter((line) => user[line] !== NONE);
    const own = (named.length > 0 ? named : all).toSorted((a, b) => (time && time[a]! - time[b]!) || a - b);
    const latest = gather(price!, own.subarray(-LATEST_SALES)).sort();
    return latest[latest.length >> 1] ?? NaN;
  });
});
