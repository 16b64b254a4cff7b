import { NONE, tally } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import type { PostsContent } from '../../io/content/posts.ts';
import { NO_VALUE, toNumber } from '../../io/table/cells.ts';
import { type LabelledPosts, numbersAreFeelings } from './numbered-labels.ts';

export interface Category {
  /** As the file writes it. */
  label: string;
  name: string;
  /** From 0 for most negative to 4 for most positive, if the labels are feelings. */
  grade?: number;
}

/** What the user calls the class with a label. A list of these also puts the classes in order. */
export interface ClassName {
  label: string;
  name: string;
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

const gradeOf = (word: string) => GRADES.find(([form]) => form.test(labelKey(word)))?.[1] ?? NaN;
/** Whether some classes can lie on one scale, by these values. */
const areOnScale = (values: number[]) =>
  values.length <= NAMES.length && new Set(values).size === values.length && !values.some(Number.isNaN);

/** Classes whose names are all words of feeling get their grades, and are put in that order. */
function withGrades(classes: ClassName[]): Category[] {
  const values = classes.map(({ name }) => gradeOf(name));
  if (!areOnScale(values)) return classes;
  return classes
    .map((category, at) => ({
      ...category,
      grade: classes.length > 3 ? values[at]! : 2 + 2 * Math.sign(values[at]! - 2),
    }))
    .sort((a, b) => a.grade - b.grade);
}

/** Numbers that are feelings lie evenly from most negative to most positive: 0 and 4; −1, 0 and 1; one to five stars. */
async function classesOf(labels: string[], posts: LabelledPosts): Promise<Category[]> {
  if (!areOnScale(labels.map(toNumber))) return withGrades(labels.map((label) => ({ label, name: label })));
  const ordered = labels.toSorted((a, b) => toNumber(a) - toNumber(b));
  if (!(await numbersAreFeelings(posts))) return ordered.map((label) => ({ label, name: label }));
  const low = toNumber(ordered[0]!);
  const high = toNumber(ordered.at(-1)!);
  return ordered.map((label) => {
    const grade = (4 * (toNumber(label) - low)) / (high - low);
    const name = labels.length > 3 ? NAMES[Math.round(grade)]! : NAMES[2 + Math.sign(grade - 2)]!;
    return { label, name: `${name} (${label})`, grade };
  });
}

/** The classes under the user's names and in their order, and then any others. The names alone say if they are feelings. */
function renamed(classes: Category[], names: ClassName[]): Category[] {
  const placeOf = ({ label }: ClassName) => names.findIndex((own) => labelKey(own.label) === labelKey(label));
  if (classes.every((category) => placeOf(category) < 0)) return classes;
  const rank = (category: Category) => (placeOf(category) < 0 ? names.length : placeOf(category));
  const ordered = classes.toSorted((a, b) => rank(a) - rank(b));
  return withGrades(
    ordered.map((category) => ({ label: category.label, name: names[placeOf(category)]?.name || category.label })),
  );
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

/** Classes that the user has made up for a file with no labels. */
export function ownLabels({ count }: PostsContent, names: string[]): Labels {
  const distinct = [...Map.groupBy(names, labelKey).values()].map(([name]) => ({ label: name!, name: name! }));
  if (distinct.length < 2 || distinct.length > MOST_CLASSES)
    throw new InputError(`Name from 2 to ${MOST_CLASSES} different classes.`);
  return { classes: withGrades(distinct), classOf: new Uint32Array(count).fill(NONE) };
}

/** The file's classes, or with none that can be used, the three feelings. */
export async function readLabels(posts: LabelledPosts, names: ClassName[] = []): Promise<Labels> {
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
    const classes = renamed(await classesOf(distinct, posts), names);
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
