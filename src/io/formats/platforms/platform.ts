import { isObject } from '../json/parse.ts';

export type Fields = Record<string, unknown>;

/** `reply_to` is the name of the account that a post answers, repeats or quotes. */
export const POST_COLUMNS = ['author', 'time', 'text', 'id', 'reply_to'] as const;

/** A post in plain columns. Where one is `undefined`, any field of that name in the record stands. */
export type Post = Partial<Record<(typeof POST_COLUMNS)[number], string>>;

/** How one platform writes its posts in JSON. */
export interface Platform {
  /** Gives nothing for a record that is not this platform's. */
  post(record: Fields): Post | undefined;
  /** The key of the lists that hold the records, at any depth of a file whose start has the `mark`. */
  lists?: { key: string; mark: RegExp; numbersEachAfresh?: boolean };
  /** The posts in a record that may hold others, each before its replies. */
  unfold?(record: Fields): Fields[];
  /** Where a reply names only the post that it answers: the keys of a record and of that post, and the record's author. */
  thread?(record: Fields): { own?: string; parent?: string; author?: string };
  /** All the keys that `unfold` and `thread` read, for a platform whose files are too large to parse twice. */
  threadKeys?: string[];
}

export function valueAt(value: unknown, ...keys: string[]): unknown {
  for (const key of keys) value = isObject(value) ? value[key] : undefined;
  return value;
}

export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === 'string' || typeof found === 'number' ? String(found) : undefined;
}

export function objectsAt(value: unknown, ...keys: string[]): Fields[] {
  const found = valueAt(value, ...keys);
  return Array.isArray(found) ? found.filter(isObject) : [];
}

/** Unix seconds as an ISO date, which a person can read. Anything else stays as it is. */
export function readableTime(time: string | undefined): string | undefined {
  return time && /^\d{9,10}(\.\d+)?$/.test(time) ? new Date(1000 * +time).toISOString() : time;
}
