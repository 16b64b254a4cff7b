import { buildIndex, findNeighbours, type Index, type Neighbours } from '../../algorithms/text/neighbours.ts';
import { isMention } from '../../algorithms/text/tokens.ts';
import { countTerms, TermProbe, toUnitRows } from '../../algorithms/text/vectors.ts';
import type { Factors } from '../../compute/kernels.ts';
import { Best } from '../../core/best.ts';
import { sequence } from '../../core/columns.ts';
import type { Collection, Tools } from '../context.ts';
import { nearestMessages } from '../hdao-pfec/links.ts';
import { textsByWriter, writersOf } from './miner.ts';

const POSTINGS_FOR_ONE = 2_000_000;
/** For everyone's lists at once, all authors together may read this many, and each at least the second. */
const POSTINGS_FOR_ALL = 2e8;
const FEWEST_POSTINGS = 300;
const SHARED_WORDS = 6;
/** Rare words, and above all the people that someone talks to, say most about who they are. */
const RARITY_POWER = 1.25;
const MENTION_WEIGHT = 1.7;
/** The share of a similarity that comes from the authors' factors, if they have any. */
const FACTOR_SHARE = 0.05;
/** Factors reorder this many times the wanted authors. */
const CANDIDATES = 2;

export interface SimilarAuthor {
  author: number;
  similarity: number;
  words: string[];
}

/** Finds authors who use the same words, address the same people, and feel alike about those words. */
export class AuthorLikeness {
  private readonly index: Index;
  private readonly probe: TermProbe;
  private readonly best = new Best(SHARED_WORDS);

  constructor(
    private readonly collection: Collection,
    private readonly factors?: Factors,
  ) {
    const { tokens, vocabulary } = collection.corpus;
    const texts = textsByWriter(collection, writersOf(collection));
    const named = { ...texts, start: texts.start.subarray(0, collection.posts.author!.dictionary.size + 1) };
    const counts = countTerms(tokens, named, sequence(vocabulary.size), vocabulary.size);
    // A word that only one author uses makes no one like them, and is left out of the length.
    const rarity = (holders: number, all: number, token: number) =>
      holders < 2
        ? 0
        : Math.log((1 + all) / holders) ** RARITY_POWER * (isMention(vocabulary.ids[token]!) ? MENTION_WEIGHT : 1);
    this.index = buildIndex(
      toUnitRows(counts, vocabulary.size, (count) => 1 + Math.log(count), rarity),
      vocabulary.size,
    );
    this.probe = new TermProbe(vocabulary.size);
  }

  of(author: number, wanted: number): SimilarAuthor[] {
    const { index } = this;
    const task = {
      index,
      queries: index.rows,
      first: author,
      end: author + 1,
      isOwn: true,
      wanted: CANDIDATES * wanted,
      budget: POSTINGS_FOR_ONE,
    };
    return this.describe(author, findNeighbours(task), 0, wanted);
  }

  /** Gives the function that lists any author's. */
  async ofAll(wanted: number, tools: Pick<Tools, 'map' | 'job'>): Promise<(author: number) => SimilarAuthor[]> {
    const budget = Math.max(FEWEST_POSTINGS, Math.ceil(POSTINGS_FOR_ALL / this.index.rows.start.length));
    const found = await nearestMessages(this.index, undefined, { wanted: CANDIDATES * wanted, budget }, tools);
    return (author) => this.describe(author, found, author * CANDIDATES * wanted, wanted);
  }

  /** The cosine of the words, mixed with that of the factors, which is moved from −1…1 to 0…1. */
  private blend(a: number, b: number, byWords: number): number {
    if (!this.factors) return byWords;
    const { vectors, width } = this.factors;
    function dot(p: number, q: number): number {
      let total = 0;
      for (let at = 0; at < width; at++) total += vectors[p * width + at]! * vectors[q * width + at]!;
      return total;
    }
    return (
      (1 - FACTOR_SHARE) * byWords + (FACTOR_SHARE * (1 + (dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0))) / 2
    );
  }

  private sharedWords(other: number): string[] {
    const { vocabulary, isContent } = this.collection.corpus;
    const { start, columns, weights } = this.index.rows;
    const { best, probe } = this;
    best.count = 0;
    for (let at = start[other]!; at < start[other + 1]!; at++) {
      const token = columns[at]!;
      // Names count most towards the likeness, but words say more to a reader. Stop words and signs say nothing.
      const telling = isContent[token] ? 1 : isMention(vocabulary.ids[token]!) ? 0.2 : 0;
      if (!probe.dense[token] || telling === 0) continue;
      best.offer(token, probe.dense[token]! * weights[at]! * telling);
    }
    return Array.from({ length: best.count }, (_, place) => vocabulary.ids[best.items[place]!]!);
  }

  private describe(author: number, { rows, cosines }: Neighbours, first: number, wanted: number): SimilarAuthor[] {
    const candidates: Omit<SimilarAuthor, 'words'>[] = [];
    for (let at = first; at < first + CANDIDATES * wanted && cosines[at]! > 0; at++) {
      candidates.push({ author: rows[at]!, similarity: this.blend(author, rows[at]!, cosines[at]!) });
    }
    this.probe.load(this.index.rows, author);
    return candidates
      .sort((a, b) => b.similarity - a.similarity)
      .map((found) => ({ ...found, words: this.sharedWords(found.author) }))
      .filter(({ words }) => words.length > 0)
      .slice(0, wanted);
  }
}
