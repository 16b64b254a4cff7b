import { eng } from 'stopword';
import { isWord, normalizeToken, splitTokens, stem } from '../../algorithms/text/tokens.ts';
import { fold } from '../../core/search.ts';
import type { DescribedColumn } from '../../io/content/descriptions.ts';

export type ColumnTerms = [term: string, weight: number][];

/** One kind of thing that is known about items or users, such as their genres, their year or the words of their plot. */
export interface Trait {
  name: string;
  isYear?: boolean;
  /** Its terms are classes, such as genres, and not words or numbers. */
  isCategory?: boolean;
  termsOf(row: number): ColumnTerms;
  /** A term as a description wrote it. */
  written?(term: string, text: string): string;
  /** The terms that a description in free words mentions. */
  termsIn(text: string, known: string[]): ColumnTerms;
}

const YEAR = /\b(1[89]|20)\d\d\b/;
const DATE = /^(\d{1,2}[-/. ](\d{1,2}|\p{L}{3,9})[-/. ]\d{4}|\d{4}-\d\d-\d\d)\b/u;
const BLANK = /^(null|n\/?a|none|nan|unknown|\(.*\)|\[\]|-)$/i;
const STOP_WORDS = new Set(eng);
/** A description says what kind of thing it is about, which is seldom a word of its title. */
const KINDS = /^(films?|movies?|books?|novels?|products?|items?)$/i;
const KNOTS = 8;
/** Longer cells than this, in words, are prose and not categories. */
const MOST_CATEGORY_WORDS = 3.5;

const isYes = (value = '') => /^(1|true|yes)$/i.test(value);
const mostly = (values: string[], holds: (value: string) => boolean) =>
  values.filter(holds).length > 0.9 * values.length;
const asWords = (text: string) =>
  ` ${fold(text)
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .join(' ')} `;
const once = (terms: string[]): ColumnTerms => [...new Set(terms)].map((term) => [term, 1]);

/** As roots, so that "animated" names Animation, "comedies" Comedy and "romantic" Romance. */
const asRoots = (text: string) =>
  asWords(text).replace(/\S+/g, (word) => stem(word).replace(/(?<=.{5})(ion|al|ous|(?<=an)(ce|c|tic|t))$/, ''));

/** Everyday words for the categories that catalogues often have. */
const EVERYDAY_WORDS: [words: string, categories: string][] = [
  ['funny|hilarious|humou?r|humorous|comic|sitcom', 'comedy humor humour'],
  ['cartoons?|anime', 'animation'],
  ['kids?|child|children|toddlers?|family', "children children's childrens family kids"],
  ['scary|creepy|frightening|terrifying', 'horror'],
  ['love', 'romance'],
  ['sci fi|scifi|science fiction', 'sci fi science fiction'],
  ['cowboys?', 'western'],
  ['detectives?|whodunn?it', 'mystery crime'],
  ['gangsters?|mafia|heist', 'crime'],
  ['suspense', 'thriller'],
  ['noir', 'film noir'],
];

function mentioned(text: string, known: string[]): ColumnTerms {
  const words = asWords(text);
  const meant = EVERYDAY_WORDS.flatMap(([everyday, names]) => (new RegExp(` (${everyday}) `).test(words) ? names : []));
  const roots = asRoots([text, ...meant].join(' '));
  return once(known.filter((term) => /\p{L}/u.test(term) && roots.includes(asRoots(term))));
}

/** A description less the words that name one of these categories, which are then no part of a title. */
export function withoutMentions(text: string, categories: string[]): string {
  return text.replace(/[\p{L}\p{N}]+/gu, (word) =>
    KINDS.test(word) || mentioned(word, categories).length > 0 ? '' : word,
  );
}

/** The parts of "a|b", "a; b", "a, b" or "['a', 'b']". */
export function splitList(cell: string): string[] {
  const parts = /^\[.*\]$/s.test(cell)
    ? cell.slice(1, -1).split(',')
    : cell.split(/[|;]/.test(cell) ? /[|;]/ : /,(?!\d)/);
  return parts.map((part) => part.trim().replace(/^(['"])(.*)\1$/s, '$2')).filter((part) => part && !BLANK.test(part));
}

function prose({ name, values }: DescribedColumn): Trait {
  const stems = new Map<string, string>();
  function stemOf(written: string): string {
    const token = normalizeToken(written);
    return isWord(token) && !STOP_WORDS.has(token) ? stem(token) : '';
  }
  const termsIn = (text = '') =>
    once(
      splitTokens(text)
        .map((token) => stems.get(token) ?? stems.set(token, stemOf(token)).get(token)!)
        .filter(Boolean),
    );
  const written = (term: string, text: string) => splitTokens(text).find((token) => stemOf(token) === term)!;
  return { name, termsOf: (row) => termsIn(values[row]), termsIn, written };
}

/** A number is shared between the two nearest of some quantiles, so that close numbers are alike and any curve can be fitted. */
function quantity(name: string, numbers: number[], find: (text: string) => number): Trait {
  const sorted = Float64Array.from(numbers.filter(Number.isFinite)).sort();
  const knots = [
    ...new Set(Array.from({ length: KNOTS }, (_, at) => sorted[Math.floor(((at + 0.5) * sorted.length) / KNOTS)]!)),
  ];
  function around(value: number): ColumnTerms {
    if (!Number.isFinite(value)) return [];
    const next = knots.findIndex((knot) => knot > value);
    if (next < 1) return [[`about ${knots.at(next)}`, 1]];
    const low = knots[next - 1]!;
    const high = knots[next]!;
    const terms: ColumnTerms = [
      [`about ${low}`, high - value],
      [`about ${high}`, value - low],
    ];
    return terms.filter(([, weight]) => weight > 0);
  }
  return { name, termsOf: (row) => around(numbers[row]!), termsIn: (text) => around(find(text)) };
}

const yearIn = (text = '') => Number(YEAR.exec(text)?.[0]);
const yearTrait = (name: string, years: number[]): Trait => ({ ...quantity(name, years, yearIn), isYear: true });

function traitsOfColumn(column: DescribedColumn, filled: string[]): Trait[] {
  const { name, values } = column;
  if (mostly(filled, (value) => /^(https?:\/\/|www\.)/.test(value))) return [];
  if (mostly(filled, (value) => DATE.test(value) || /^(1[89]|20)\d\d$/.test(value)))
    return [yearTrait(name, values.map(yearIn))];
  if (mostly(filled, (value) => Number.isFinite(Number(value))) && new Set(filled).size > KNOTS) {
    const after = (text: string) => Number(/^\W*?(-?[\d.]+)/.exec(fold(text).split(fold(name))[1] ?? '')?.[1]);
    return [quantity(name, values.map(Number), after)];
  }
  const parts = filled.flatMap(splitList);
  const isProse = name === 'title' || parts.join(' ').split(' ').length > MOST_CATEGORY_WORDS * parts.length;
  if (!isProse)
    return [
      { name, isCategory: true, termsOf: (row) => once(splitList(values[row] ?? '').map(fold)), termsIn: mentioned },
    ];
  const yearOfTitle = (title = '') => yearIn(/\(\d{4}\)/.exec(title)?.[0]);
  return mostly(filled, (title) => yearOfTitle(title) > 0)
    ? [prose(column), yearTrait('year', values.map(yearOfTitle))]
    : [prose(column)];
}

/** Works out what each column holds. Columns of yes and no, such as one for each genre, make one trait together. */
export function findTraits(columns: DescribedColumn[]): Trait[] {
  const flags: DescribedColumn[] = [];
  const traits = columns.flatMap((column) => {
    const filled = column.values.filter((value): value is string => !!value && !BLANK.test(value));
    if (filled.length === 0) return [];
    if (!filled.every((value) => /^([01]|true|false|yes|no)$/i.test(value))) return traitsOfColumn(column, filled);
    flags.push(column);
    return [];
  });
  const termsOf = (row: number) => once(flags.filter(({ values }) => isYes(values[row])).map(({ name }) => name));
  // A date column and the titles may both give the year. A description's year then counts for the first only.
  for (const trait of traits.filter(({ isYear }) => isYear).slice(1)) trait.termsIn = () => [];
  return [...traits, { name: 'marked', isCategory: true, termsOf, termsIn: mentioned }];
}
