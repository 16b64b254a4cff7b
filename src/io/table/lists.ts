/** As Python and JSON write a list of texts. */
const BRACKETED = /^\[\s*(['"].*['"])?\s*\]$/s;
/** An entry of a list is a name or a tag, and no sentence. */
const LONGEST_ENTRY = 60;
const JUDGED_VALUES = 5000;

export function entriesOf(value: string, separator: string): string[] {
  const bracketed = BRACKETED.exec(value);
  const entries = bracketed ? (bracketed[1] ?? '').slice(1, -1).split(/['"]\s*,\s*['"]/) : value.split(separator);
  return [...new Set(entries.map((entry) => entry.trim()).filter(Boolean))];
}

/** In a list, an entry may come first or later. In "Boston, MA" and "Smith, Ann" each part keeps its place. */
export function movesAbout(lists: string[][], share: number): boolean {
  const first = new Set(lists.map(([entry]) => entry));
  const later = lists.flatMap((entries) => entries.slice(1));
  return later.filter((entry) => first.has(entry)).length > share * later.length;
}

function holdsLists(values: string[], separator: string): boolean {
  const joined = values.filter((value) => value.includes(separator) || BRACKETED.test(value));
  if (joined.length === 0 || joined.length < 0.05 * values.length) return false;
  const lists = values.map((value) => entriesOf(value, separator));
  const entries = lists.flat();
  if (entries.filter(({ length }) => length > LONGEST_ENTRY).length > 0.05 * entries.length) return false;
  const isPlain = (value: string) => BRACKETED.test(value) || (separator !== ',' && !value.includes(`${separator} `));
  // An address has commas too, but no semicolons.
  const lengthsVary = separator !== ',' && new Set(lists.map(({ length }) => length)).size > 2;
  return joined.every(isPlain) || lengthsVary || (joined.length > 1 && movesAbout(lists, 0.6));
}

/** The entries of each of a column's different values, if they are lists such as "Comedy|Drama". */
export function findLists(values: string[]): string[][] | undefined {
  const some = values.slice(0, JUDGED_VALUES);
  const separator = ['|', ';', ','].find((mark) => holdsLists(some, mark));
  return separator === undefined ? undefined : values.map((value) => entriesOf(value, separator));
}
