import type { WeightedRows } from '../../algorithms/text/vectors.ts';
import { concatenate, topOf } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { unite } from '../../core/graph.ts';
import { memoized } from '../../core/memoized.ts';
import type { DescribedColumn } from '../../io/content/descriptions.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import { columnsOf } from '../../io/content/side-tables.ts';
import { type ColumnTerms, findTraits, type Trait, withoutMentions } from './columns.ts';

/** A sparse row of features for each user or item. Features of one group are alike in how much they can say. */
export interface Features {
  rows: WeightedRows;
  groupOf: Uint32Array;
  groups: number;
}

export type Content = Partial<Record<'users' | 'items', Features>>;

/** A term that only one thing has makes it like no other. */
const FEWEST_HOLDERS = 2;
const MOST_TERMS = 10_000;
/** A column with more categories holds tags or names, which may well be words of a title too. */
const MOST_GENRES = 60;

export function noFeatures(rows: number): Features {
  const none = { start: new Uint32Array(rows + 1), columns: new Uint32Array(), weights: new Float32Array() };
  return { rows: none, groupOf: new Uint32Array(), groups: 0 };
}

/** Features side by side. */
export function joinFeatures([first, ...rest]: Features[]): Features {
  return rest.reduce(
    (joined, { rows, groupOf, groups }) => ({
      rows: unite(joined.rows, {
        ...rows,
        columns: rows.columns.map((column) => column + joined.groupOf.length),
      }) as WeightedRows,
      groupOf: concatenate(
        joined.groupOf,
        groupOf.map((group) => group + joined.groups),
      ),
      groups: joined.groups + groups,
    }),
    first!,
  );
}

/** One trait as a group of features: TF-IDF over its terms, and of length 1. */
class Group {
  readonly terms = new Dictionary();
  readonly features: Features;
  private readonly rarities: number[];

  constructor(
    readonly trait: Trait,
    count: number,
  ) {
    const held = Array.from({ length: count }, (_, row) => trait.termsOf(row));
    const all = new Dictionary();
    const holders: number[] = [];
    for (const terms of held) for (const [term] of terms) holders[all.add(term)] = (holders[all.add(term)] ?? 0) + 1;
    const kept = topOf(holders, MOST_TERMS).filter(
      (term) => holders[term]! >= FEWEST_HOLDERS && holders[term]! < count,
    );
    for (const term of kept) this.terms.add(all.ids[term]!);
    this.rarities = kept.map((term) => Math.log(1 + count / holders[term]!));
    this.features = this.encode(held);
  }

  encode(held: ColumnTerms[]): Features {
    const start = new Uint32Array(held.length + 1);
    const columns: number[] = [];
    const weights: number[] = [];
    held.forEach((terms, row) => {
      const entries = terms.flatMap(([term, weight]) => {
        const index = this.terms.indexOf(term);
        return index < 0 ? [] : [{ index, weight: weight * this.rarities[index]! }];
      });
      // Terms that no one else has still count towards the length, or one shared name would stand for a whole cast.
      const unshared = Math.sqrt(terms.length - entries.length) * (this.rarities.at(-1) ?? 0);
      const length = Math.hypot(unshared, ...entries.map(({ weight }) => weight));
      for (const { index, weight } of entries) weights[columns.push(index) - 1] = weight / length;
      start[row + 1] = columns.length;
    });
    const rows = { start, columns: Uint32Array.from(columns), weights: Float32Array.from(weights) };
    return { rows, groupOf: new Uint32Array(this.terms.size), groups: 1 };
  }
}

/** Turns what the side files say of users or items into features, and a description of a new one likewise. */
export class ContentEncoder {
  /** Absent if no two have anything in common. */
  readonly features?: Features;
  private readonly groups: Group[];

  constructor(columns: DescribedColumn[], count: number) {
    this.groups = findTraits(columns)
      .map((trait) => new Group(trait, count))
      .filter(({ terms }) => terms.size > 0);
    if (this.groups.length > 0) this.features = joinFeatures(this.groups.map(({ features }) => features));
  }

  /** The names of the columns that give features. */
  get names(): string[] {
    return [...new Set(this.groups.map(({ trait }) => trait.name))];
  }

  encode(text: string): { rows: WeightedRows; understood: { column: string; terms: string[] }[] } {
    const named = this.groups.flatMap(({ trait, terms }) =>
      trait.isCategory && terms.size <= MOST_GENRES ? trait.termsIn(text, terms.ids) : [],
    );
    const rest = withoutMentions(
      text,
      named.map(([term]) => term),
    );
    const found = this.groups.map(({ trait, terms }) =>
      trait.termsIn(trait.name === 'title' ? rest : text, terms.ids).filter(([term]) => terms.indexOf(term) >= 0),
    );
    const understood = this.groups.map(({ trait }, at) => ({
      column: trait.name,
      // Of the two terms that share a number, the nearer speaks for both.
      terms: found[at]!.filter(([, weight], _, all) => all.every(([, other]) => other <= weight)).map(
        ([term]) => trait.written?.(term, text) ?? term,
      ),
    }));
    return {
      rows: joinFeatures(this.groups.map((group, at) => group.encode([found[at]!]))).rows,
      understood: understood.filter(({ terms }) => terms.length > 0),
    };
  }
}

/** Each side is encoded when a model first asks for it. */
export function encodeContent(data: RatingsContent, userIds: string[], itemIds: string[]): Content {
  const encode = memoized(
    (ids: string[]) =>
      new ContentEncoder(columnsOf(data, ids === userIds ? 'users' : 'items', ids), ids.length).features,
  );
  return {
    get users() {
      return encode(userIds);
    },
    get items() {
      return encode(itemIds);
    },
  };
}
