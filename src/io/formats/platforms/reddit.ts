import { isObject } from '../json/parse.ts';
import { type Fields, objectsAt, type Platform, textAt } from './platform.ts';

/** Reddit leaves a word in brackets where a name or a text was deleted. The record's own field is blanked too. */
function unlessDeleted(record: Fields, key: string): string | undefined {
  if (record[key] === '[deleted]' || record[key] === '[removed]') record[key] = '';
  return textAt(record, key);
}

/** The API wraps each record as a "thing" of some kind: t1 is a comment, t3 a submission, and "more" only a list of ids. */
function unfold(record: Fields): Fields[] {
  if (record.kind === 'more') return [];
  const isThing = typeof record.kind === 'string' && isObject(record.data);
  const own = isThing ? (record.data as Fields) : record;
  if (!isObject(own.replies)) return [own];
  const { replies, ...rest } = own;
  return [rest, ...objectsAt(replies, 'data', 'children').flatMap(unfold)];
}

/** Listings, threads, and the dumps with one record a line. A submission's text begins with its title. */
export const reddit: Platform = {
  lists: { key: 'children', mark: /^[\s[]*\{[^{]*"data"\s*:\s*\{[^{]*"children"\s*:/ },
  unfold,
  threadKeys: ['id', 'parent_id', 'author', 'kind', 'data', 'replies'],
  thread: (record) => ({
    own: `${'parent_id' in record ? 't1' : 't3'}_${textAt(record, 'id')}`,
    parent: textAt(record, 'parent_id'),
    author: unlessDeleted(record, 'author'),
  }),
  post(record) {
    if (!('selftext' in record || ('subreddit' in record && ('body' in record || 'title' in record)))) return undefined;
    const isSubmission = !('body' in record) && !('text' in record);
    return {
      author: unlessDeleted(record, 'author'),
      time: textAt(record, 'created_utc'),
      text: isSubmission
        ? `${textAt(record, 'title') ?? ''}\n${unlessDeleted(record, 'selftext') ?? ''}`.trim()
        : unlessDeleted(record, 'body'),
      id: textAt(record, 'id'),
    };
  },
};
