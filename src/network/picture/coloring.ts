import { gather, NONE, orderDescending, passing, sum, tally, topOf } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { capitalize, plural } from '../../core/text.ts';
import { DISTINCT_COLORS, type Palette, PALETTES, RAMP_COLORS } from '../../draw/palette.ts';
import type { Attribute } from '../../io/content/network/model.ts';
import { type Analysis, attributesOf } from '../analysis.ts';
import { isNumeric } from '../earlier-results.ts';

/** The category of each node, or `NONE` if it has no value. */
export interface Coloring {
  title: string;
  categoryOf: Uint32Array;
  names: string[];
  /** Of ranges of an amount: each as a condition writes it. */
  ranges?: string[];
  /** A category with none is drawn in grey. */
  colors: (string | undefined)[];
}

/** An attribute with more values than this names its nodes, and does not sort them. */
const MOST_CATEGORIES = 200;
const MOST_CODES = 50;
const COMMUNITY = 'Community';

function distinctValues({ values }: Attribute): number {
  const seen = new Set<string>();
  for (const value of values) if (value !== undefined && seen.add(value).size > MOST_CATEGORIES) break;
  return seen.size;
}

/** Whole numbers under such a name stand for groups, however many they are. */
export const numbersGroups = ({ name, type }: Attribute) =>
  type === 'integer' &&
  /communit|modularity|cluster(?!ing)|component|partition|group|class|depart|dept|team/i.test(name);

/** The names of the attributes that nodes can be coloured by. */
export function colorChoices(analysis: Analysis): string[] {
  return attributesOf(analysis).flatMap((attribute) => {
    const distinct = distinctValues(attribute);
    return distinct > 0 && (isNumeric(attribute) || distinct <= MOST_CATEGORIES) ? attribute.name : [];
  });
}

const sizesOf = ({ categoryOf, names }: Pick<Coloring, 'categoryOf' | 'names'>) =>
  tally(
    categoryOf.filter((category) => category !== NONE),
    names.length,
  );

/** A node on its own is no community to speak of, and stays grey. */
function byCommunity(partOf: Uint32Array, names: string[], palette: string[]): Coloring {
  const sizes = tally(partOf, names.length);
  const colors = palette.map((color, rank) => (sizes[rank]! > 1 ? color : undefined));
  return { title: COMMUNITY, categoryOf: partOf, names, colors };
}

function byValue({ name, values }: Attribute, nodes: number, palette: string[]): Coloring {
  const found = new Dictionary();
  const categoryOf = Uint32Array.from({ length: nodes }, (_, node) =>
    values[node] === undefined ? NONE : found.add(values[node]),
  );
  const order = orderDescending(sizesOf({ categoryOf, names: found.ids }));
  const rankOf = new Uint32Array(found.size);
  order.forEach((index, rank) => (rankOf[index] = rank));
  return {
    title: name,
    categoryOf: categoryOf.map((index) => rankOf[index] ?? NONE),
    names: Array.from(order, (index) => found.ids[index]!),
    colors: palette,
  };
}

/** Ranges that hold about equally many nodes. */
function byRange({ name, values }: Attribute, nodes: number): Coloring {
  const numbers = Float64Array.from({ length: nodes }, (_, node) => Number(values[node]));
  const sorted = numbers.filter((value) => !Number.isNaN(value)).sort();
  const lows = [...new Set(RAMP_COLORS.map((_, at) => sorted[Math.floor((at * sorted.length) / RAMP_COLORS.length)]!))];
  const ends = lows.map((low, at) => [low, sorted.findLast((value) => value < (lows[at + 1] ?? Infinity))!]);
  return {
    title: name,
    categoryOf: Uint32Array.from(numbers, (value) =>
      Number.isNaN(value) ? NONE : lows.findLastIndex((low) => low <= value),
    ),
    names: ends.map((own) => [...new Set(own.map((end) => Number(end.toPrecision(6))))].join(' to ')),
    ranges: ends.map((own) => own.join('..')),
    colors: RAMP_COLORS,
  };
}

export function colorNodes(analysis: Analysis, communityNames: string[], by?: string, palette: Palette = 'bright') {
  const { content, communities, graph } = analysis;
  const attribute = content.attributes.find(({ name }) => name === by);
  if (!attribute)
    return byCommunity(communities?.partOf ?? new Uint32Array(graph.nodes), communityNames, PALETTES[palette]);
  // Whole numbers with few values are most often codes, such as departments.
  const mostCodes = attribute.type === 'real' ? DISTINCT_COLORS.length : MOST_CODES;
  const isAmount = isNumeric(attribute) && !numbersGroups(attribute) && distinctValues(attribute) > mostCodes;
  return isAmount ? byRange(attribute, graph.nodes) : byValue(attribute, graph.nodes, PALETTES[palette]);
}

/** The colouring of some nodes. Each category keeps its colour. With `lends`, those that are gone leave theirs to grey ones. */
export function colorPart(whole: Coloring, nodes: Uint32Array, lends: boolean): Coloring {
  const part = { ...whole, categoryOf: gather(whole.categoryOf, nodes) };
  if (!lends || whole.ranges) return part;
  const sizes = sizesOf(part);
  const colors = whole.colors.map((color, category) => (sizes[category] ? color : undefined));
  const spare = whole.colors.filter((color, category) => color && !sizes[category]);
  const grey = passing(sizes.length, (category) => sizes[category]! > 1 && !colors[category]);
  topOf(sizes, spare.length, grey).forEach((category, at) => (colors[category] = spare[at]));
  return { ...part, colors };
}

export interface Legend {
  title: string;
  /** `value` is the category as a condition writes it. */
  entries: { name: string; value: string; size: number; color: string }[];
  /** What grey stands for, if any node has it. */
  grey?: { name: string; size: number };
}

export function legendOf(coloring: Coloring): Legend {
  const { title, names, ranges, colors, categoryOf } = coloring;
  const sizes = sizesOf(coloring);
  const entries = colors.flatMap((color, at) =>
    color && sizes[at] ? [{ name: names[at]!, value: (ranges ?? names)[at]!, size: sizes[at], color }] : [],
  );
  const others = sizes.filter(Boolean).length - entries.length;
  const size = categoryOf.length - sum(entries.map((entry) => entry.size));
  const blanks = categoryOf.length - sum(sizes);
  const areAlone = title === COMMUNITY && others === size;
  const parts = [others > 0 && (areAlone ? 'on their own' : plural(others, 'smaller one')), blanks > 0 && 'no value'];
  return {
    title,
    entries,
    grey: size > 0 ? { name: capitalize(parts.filter(Boolean).join(', or ')), size } : undefined,
  };
}
