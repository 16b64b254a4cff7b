import { countKnownNames } from '../../roles/names.ts';
import { isObject } from './parse.ts';

type Entries<Value = unknown> = [key: string, value: Value][];

/** Keys under which files keep their records. */
export const WRAPPERS =
  /^(data|feed|posts|tweets|statuses|orderedItems|items|results|records|messages|comments|rows|ratings|reviews|interactions|edges|links)$/;
/** A table has no more columns than this, unless each is an item. */
const USUAL_COLUMNS = 12;

const keysOf = (value: unknown) => String(Object.keys(value ?? {}));
const isPlain = (value: unknown) => typeof value !== 'object' || value === null;
const holdsRecords = (value: unknown): value is object[] => Array.isArray(value) && value.some(isObject);

function fromRows(rows: unknown[], names: unknown[] = []): unknown[] {
  return rows.map((row) =>
    Array.isArray(row)
      ? Object.fromEntries(row.map((cell, at) => [names[at] ?? `${at + 1}.`, cell]))
      : isObject(row)
        ? row
        : { text: row },
  );
}

/** Whether keys are the names of a few columns, and not ids. */
const areColumnNames = (keys: string[]) => countKnownNames(keys) > (keys.length > USUAL_COLUMNS ? 1 : 0);

function fromColumns(columns: Entries<object>): unknown[] {
  return Object.keys(columns[0]![1]).map((row) =>
    Object.fromEntries(columns.map(([name, column]) => [name, column[row as never]])),
  );
}

/** `{"user": [...], "item": [...]}`, or for each id a list of ids or of records. */
function fromLists(lists: Entries<unknown[]>): unknown[] {
  const names = lists.map(([name]) => name);
  const { length } = lists[0]![1];
  if (areColumnNames(names) && lists.every(([, list]) => list.length === length && list.every(isPlain)))
    return fromColumns(lists);
  return lists.flatMap(([key, list]) =>
    list.map((entry) => (isPlain(entry) ? { key, listed: entry } : { key, ...(fromRows([entry])[0] as object) })),
  );
}

/** pandas' layouts by columns and by index; records by id; or `{"ann": {"Heat": 4}}`. */
function fromMaps(maps: Entries<Record<string, unknown>>): unknown[] {
  const outer = maps.map(([key]) => key);
  const inner = Object.keys(maps[0]![1]);
  const holdsText = maps
    .slice(0, 100)
    .some(([, map]) => Object.values(map).some((value) => typeof value === 'string' && Number.isNaN(+value)));
  const isRegular = maps.every(([, map]) => keysOf(map) === String(inner));
  const isNumbered = (keys: string[]) => keys.every((key) => /^\d+$/.test(key));
  if (
    isRegular &&
    !isNumbered(outer) &&
    (isNumbered(inner) ? holdsText || areColumnNames(outer) : areColumnNames(outer) && !areColumnNames(inner))
  )
    return fromColumns(maps);
  if (holdsText || (isRegular && areColumnNames(inner))) {
    const countsRows = outer.every((key, row) => key === String(row));
    return maps.map(([key, record]) => (countsRows ? record : { ...record, key }));
  }
  return maps.flatMap(([key, map]) =>
    Object.entries(map).flatMap(([listed, value]) =>
      value === null ? [] : [{ key, listed, ...(isObject(value) ? value : { value }) }],
    ),
  );
}

/** The records of JSON that is not simply a run of them. */
export function toRecords(whole: object): unknown[] {
  if (Array.isArray(whole)) return fromRows(whole);
  if ('columns' in whole && 'data' in whole && Array.isArray(whole.columns) && Array.isArray(whole.data))
    return fromRows(whole.data, whole.columns);
  const entries: Entries = Object.entries(whole);
  const nested = entries.filter(([, value]) => !isPlain(value)) as Entries<object>;
  const wraps = (value: object) =>
    Object.entries(value).some(([key, inner]) => WRAPPERS.test(key) && holdsRecords(inner));
  const wrappers = nested.filter(
    ([key, value]) => (WRAPPERS.test(key) && Object.keys(value).length > 1) || wraps(value),
  );
  if (wrappers.length === 1 && (nested.length < 4 || holdsRecords(wrappers[0]![1]))) return toRecords(wrappers[0]![1]);

  const tables = nested.map(([, value]) => value).filter(holdsRecords);
  if (tables.length > 0 && tables.length < 4 && new Set(tables.map(([first]) => keysOf(first))).size > 1)
    return tables.reduce((longest, table) => (table.length > longest.length ? table : longest));
  if (nested.length === 0 || nested.length < entries.filter(([, value]) => value !== null).length) return [whole];
  if (nested.every(([, value]) => Array.isArray(value))) return fromLists(nested as Entries<unknown[]>);
  return nested.every(([, value]) => isObject(value)) ? fromMaps(nested as Entries<Record<string, unknown>>) : [whole];
}
