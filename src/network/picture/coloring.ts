import { NONE, orderDescending, sequence, tally } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { categoryColor, communityColor, DISTINCT_COLORS, RAMP_COLORS } from '../../draw/palette.ts';
import type { Attribute } from '../../io/content/network/content.ts';
import type { Analysis } from '../analysis.ts';

export interface ColorCategory {
  name: string;
  size: number;
  /** Absent for one that is drawn in grey. */
  color?: string;
}

/** The category of each node, or `NONE` if it has no value. */
export interface Coloring {
  title: string;
  categoryOf: Uint32Array;
  category(index: number): ColorCategory;
  count: number;
}

/** An attribute with more values than this names its nodes, and does not sort them. */
const MOST_CATEGORIES = 200;
const isNumeric = ({ type }: Attribute) => type === 'integer' || type === 'real';

function distinctValues({ values }: Attribute): number {
  const seen = new Set<string>();
  for (const value of values) if (value !== undefined && seen.add(value).size > MOST_CATEGORIES) break;
  return seen.size;
}

/** The names of the attributes that nodes can be coloured by. */
export function colorChoices({ content: { attributes } }: Analysis): string[] {
  return attributes.flatMap((attribute) => {
    const distinct = distinctValues(attribute);
    return distinct > 0 && (isNumeric(attribute) || distinct <= MOST_CATEGORIES) ? attribute.name : [];
  });
}

function byCommunity({ partOf, count }: NonNullable<Analysis['communities']>): Coloring {
  const sizes = tally(partOf, count);
  const category = (index: number) => ({
    name: `${index + 1}`,
    size: sizes[index]!,
    color: communityColor(index, sizes[index]!),
  });
  return { title: 'Community', categoryOf: partOf, count, category };
}

function byValue({ name, values }: Attribute, nodes: number): Coloring {
  const names = new Dictionary();
  const found = Uint32Array.from({ length: nodes }, (_, node) =>
    values[node] === undefined ? NONE : names.add(values[node]),
  );
  const sizes = tally(
    found.filter((index) => index !== NONE),
    names.size,
  );
  const order = orderDescending(sizes);
  const rankOf = new Uint32Array(names.size);
  order.forEach((index, rank) => (rankOf[index] = rank));
  return {
    title: name,
    categoryOf: found.map((index) => rankOf[index] ?? NONE),
    count: names.size,
    category: (rank) => ({ name: names.ids[order[rank]!]!, size: sizes[order[rank]!]!, color: categoryColor(rank) }),
  };
}

/** Ranges that hold about equally many nodes. */
function byRange({ name, values }: Attribute, nodes: number): Coloring {
  const numbers = Float64Array.from({ length: nodes }, (_, node) => Number(values[node]));
  const sorted = numbers.filter((value) => !Number.isNaN(value)).sort();
  const lows = [...new Set(RAMP_COLORS.map((_, at) => sorted[Math.floor((at * sorted.length) / RAMP_COLORS.length)]!))];
  const categoryOf = Uint32Array.from(numbers, (value) =>
    Number.isNaN(value) ? NONE : lows.findLastIndex((low) => low <= value),
  );
  const sizes = tally(
    categoryOf.filter((index) => index !== NONE),
    lows.length,
  );
  function category(index: number): ColorCategory {
    const high = sorted.findLast((value) => value < (lows[index + 1] ?? Infinity))!;
    const ends = new Set([lows[index]!, high].map((end) => Number(end.toPrecision(6))));
    return { name: [...ends].join(' to '), size: sizes[index]!, color: RAMP_COLORS[index] };
  }
  const categories = lows.map((_, index) => category(index));
  return { title: name, categoryOf, count: lows.length, category: (index) => categories[index]! };
}

export function colorNodes({ content, communities, graph }: Analysis, by?: string): Coloring {
  const attribute = content.attributes.find(({ name }) => name === by);
  if (!attribute) return byCommunity(communities!);
  // Whole numbers with few values are most often codes, such as departments.
  const isAmount =
    isNumeric(attribute) && distinctValues(attribute) > (attribute.type === 'real' ? DISTINCT_COLORS.length : 50);
  return (isAmount ? byRange : byValue)(attribute, graph.nodes);
}

/** The index of the category with a name, or −1. */
export function findCategory({ count, category }: Coloring, name: string): number {
  return sequence(count).findIndex((index) => category(index).name === name);
}

export interface Legend {
  title: string;
  /** The categories with a colour of their own. Each one's place is its index. */
  entries: ColorCategory[];
  /** How many further categories there are. */
  others: number;
}

export function legendOf({ title, count, category }: Coloring): Legend {
  const entries = Array.from({ length: Math.min(count, DISTINCT_COLORS.length) }, (_, index) => category(index));
  const colored = entries.filter(({ color }) => color);
  return { title, entries: colored, others: count - colored.length };
}
