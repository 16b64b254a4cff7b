import { normalize, suits } from '../../roles/names.ts';
import { isObject, parseJson } from './parse.ts';

const SAMPLE_RECORDS = 100;
const LISTS =
  /^(ratings|reviews|purchases|orders|history|lines|lineitems|orderlines|basket|likes|follows|neighbou?rs|edges|links)$/;

const isList = (value: unknown) =>
  Array.isArray(value) || (isObject(value) && Object.values(value).every((inner) => typeof inner === 'number'));
/** In the plural, as "movies" and "friends" are. */
const namesAList = (key: string) =>
  LISTS.test(normalize(key)) ||
  (/(s|ing)$/i.test(key) && [key, key.slice(0, -1)].some((name) => suits(name, 'item') || suits(name, 'target')));

/** The key under which each record lists its ratings or links, as in `{"user": "ann", "ratings": [...]}`. */
export function nestedKey(sample: string): string | undefined {
  const records = sample.split('\n', SAMPLE_RECORDS).map(parseJson).filter(isObject);
  const keys = Object.keys(records[0] ?? {});
  const lists = keys.filter((key) => namesAList(key) && records.every((record) => isList(record[key] ?? [])));
  // A post or a catalogue's entry is one row, whatever it lists.
  const isOwnRow = (key: string) =>
    !lists.includes(key) && (suits(key, 'text') || suits(key, 'item') || suits(key, 'target') || /title/i.test(key));
  if (keys.some(isOwnRow) || !keys.some((key) => suits(key, 'user') || suits(key, 'source') || suits(key, 'node')))
    return undefined;
  return lists.find((key) => records.some((record) => Object.keys(record[key] ?? {}).length > 0));
}

function flattenRecord(line: string, key: string): string {
  const record = parseJson(line);
  const list = isObject(record) ? record[key] : undefined;
  if (!isObject(record) || !(Array.isArray(list) || isObject(list))) return `${line}\n`;
  const { [key]: _, ...owner } = record;
  const name =
    suits(key, 'item') || suits(key.slice(0, -1), 'item')
      ? 'item'
      : /follow|friend|neighbo|edge|link/i.test(key)
        ? 'target'
        : 'item';
  const entries: unknown[] = Array.isArray(list)
    ? list
    : Object.entries(list).map(([id, value]) => ({ [name]: id, value }));
  // An entry's own id is that of its item or target. Any other field that the owner also has takes the list's name.
  const rename = (field: string) =>
    field === 'id' && !hasNamed(name) ? name : field in owner ? `${key}.${field}` : field;
  const hasNamed = (role: 'item' | 'target') =>
    isObject(entries[0]) && Object.keys(entries[0]).some((field) => suits(field, role));
  const fieldsOf = (entry: unknown) =>
    isObject(entry)
      ? Object.fromEntries(Object.entries(entry).map(([field, value]) => [rename(field), value]))
      : { [name]: entry };
  return entries.map((entry) => `${JSON.stringify({ ...owner, ...fieldsOf(entry) })}\n`).join('');
}

/** Whole lines of records, with a record for each entry of their lists. */
export const flatten = (lines: string, key: string) =>
  lines
    .split('\n')
    .map((line) => line && flattenRecord(line, key))
    .join('');
