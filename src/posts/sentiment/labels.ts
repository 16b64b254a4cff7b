import { NONE, tally } from '../../core/columns.ts';
import { quote } from '../../core/text.ts';
import type { PostsContent } from '../../io/content/posts.ts';
import { NO_VALUE, toNumber } from '../../io/table/cells.ts';

export interface Category {
  /** As the file writes it. */
  label: string;
  name: string;
  /** From 0 for most negative to 4 for most positive, if the labels are feelings. */
  grade?: number;
}

export interface Labels {
  classes: Category[];
  /** Each post's class, or `NONE`. */
  classOf: Uint32Array;
  note?: string;
}

const MOST_CLASSES = 12;
const NAMES = ['very negative', 'negative', 'neutral', 'positive', 'very positive'];
const GRADES: [RegExp, number][] = [
  [/^(very|extremely) neg/, 0],
  [/^(very|extremely) pos/, 4],
  [/^(neg|bad$|-$)/, 0.5],
  [/^(neu|mixed$)/, 2],
  [/^(pos|good$|\+$)/, 3.5],
];

const FEELINGS: Category[] = [0, 2, 4].map((grade) => ({
  label: NAMES[1 + grade / 2]!,
  name: NAMES[1 + grade / 2]!,
  grade,
}));

/** Numbers lie evenly from most negative to most positive: 0 and 4; −1, 0 and 1; one to five stars. */
function withGrades(labels: string[]): Category[] {
  const numbers = labels.map(toNumber);
  const values = numbers.some(Number.isNaN)
    ? labels.map((label) => GRADES.find(([form]) => form.test(labelKey(label)))?.[1] ?? NaN)
    : numbers;
  const low = Math.min(...values);
  const high = Math.max(...values);
  if (!(high > low) || new Set(values).size < labels.length || labels.length > 5)
    return labels.map((label) => ({ label, name: label }));
  const isWords = values !== numbers;
  const categories = labels.map((label, at) => {
    const grade = isWords
      ? labels.length > 3
        ? values[at]!
        : 2 + 2 * Math.sign(values[at]! - 2)
      : (4 * (values[at]! - low)) / (high - low);
    const name = labels.length > 3 ? NAMES[Math.round(grade)]! : NAMES[2 + Math.sign(grade - 2)]!;
    return { label, name: isWords ? label : `${name} (${label})`, grade };
  });
  return categories.sort((a, b) => a.grade - b.grade);
}

/** "Positive" and "positive" are one label, and so are 4 and 4.0. */
export const labelKey = (label: string) =>
  Number.isNaN(toNumber(label))
    ? label
        .normalize('NFKC')
        .toLowerCase()
        .replace(/(?<=\p{L})[.!]$/u, '')
    : String(toNumber(label));

/** The class that has a category's label, or else its feeling: "4" in one reading is "positive" in another. */
export function sameClass(classes: Category[], { label, grade }: Category): number | undefined {
  return [
    classes.findIndex((other) => labelKey(other.label) === labelKey(label) && other.grade === grade),
    classes.findIndex((other) => grade !== undefined && other.grade === grade),
    classes.findIndex((other) => Number.isNaN(toNumber(label)) && labelKey(other.label) === labelKey(label)),
  ].find((at) => at >= 0);
}

export function classify({ label, count }: PostsContent, classes: Category[]): Uint32Array {
  const numbers = new Map(classes.map((category, at) => [labelKey(category.label), at]));
  const numberOf = label?.dictionary.ids.map((written) => numbers.get(labelKey(written)) ?? NONE) ?? [];
  return label ? label.indices.map((index) => numberOf[index] ?? NONE) : new Uint32Array(count).fill(NONE);
}

/** The file's classes, or with none that can be used, the lexicon's three. */
export function readLabels(posts: PostsContent): Labels {
  const written = (posts.label?.dictionary.ids ?? []).filter((label) => /^none$/i.test(label) || !NO_VALUE.test(label));
  // Of several spellings, the most common stands for all.
  const uses = posts.label
    ? tally(
        posts.label.indices.filter((index) => index !== NONE),
        posts.label.dictionary.size,
      )
    : [];
  const rarestFirst = written
    .toReversed()
    .sort((a, b) => uses[posts.label!.dictionary.indexOf(a)]! - uses[posts.label!.dictionary.indexOf(b)]!);
  const spelling = new Map(rarestFirst.map((label) => [labelKey(label), label]));
  const distinct = [...new Set(written.map((label) => spelling.get(labelKey(label))!))];
  if (distinct.length > 1 && distinct.length <= MOST_CLASSES) {
    const classes = withGrades(distinct);
    return { classes, classOf: classify(posts, classes) };
  }
  const problem =
    distinct.length === 1
      ? `Every label is ${quote(distinct[0]!)}`
      : `The labels have more than ${MOST_CLASSES} different values`;
  return {
    classes: FEELINGS,
    classOf: new Uint32Array(posts.count).fill(NONE),
    note: distinct.length > 0 ? `${problem}, so they are not used.` : undefined,
  };
}
