import type { Stage } from '../json/lines.ts';
import { isObject, parseJson } from '../json/parse.ts';
import { Splitter } from '../json/splitter.ts';
import { LONGEST_WHOLE } from '../json/whole.ts';
import { type Fields, objectsAt, textAt } from './platform.ts';

/** A response of Twitter's API 2, which gives ids in `data` and what they stand for in `includes`. */
export const mayHaveIncludes = (sample: string) =>
  /^\s*\{/.test(sample) && /"data"\s*:/.test(sample) && /"(author_id|referenced_tweets)"\s*:/.test(sample);

/** One that lists tweets, which may be far less of it than their includes are. */
export const isPage = (sample: string) => /^\s*\{\s*"data"\s*:\s*\[\s*\{/.test(sample) && mayHaveIncludes(sample);

/** Puts the included users and tweets inside the tweets that refer to them. `split` gives a response's records as lines. */
export async function* withIncludes(pieces: AsyncIterable<string>, split: Stage): AsyncGenerator<string> {
  const included = new Splitter('includes', '{{[');
  const usernames = new Map<string | undefined, string>();
  const tweets = new Map<string | undefined, Fields>();

  async function* noting(): AsyncGenerator<string> {
    for await (const piece of pieces) {
      for (const thing of included.take(piece).split('\n').map(parseJson).filter(isObject)) {
        const { username, text, note_tweet, author_id } = thing;
        if (typeof username === 'string') usernames.set(textAt(thing, 'id'), username);
        else if (typeof text === 'string') tweets.set(textAt(thing, 'id'), { text, note_tweet, author_id });
      }
      yield piece;
    }
  }

  /** A user who was not included goes by their id. */
  function userAt(tweet: Fields, key: string): Fields | undefined {
    const id = textAt(tweet, key);
    return id === undefined ? undefined : { username: usernames.get(id) ?? id };
  }

  function expand(line: string): string {
    const record = parseJson(line);
    if (!isObject(record)) return line;
    const tweet = isObject(record.data) ? record.data : record;
    tweet.author ??= userAt(tweet, 'author_id');
    tweet.in_reply_to_user ??= userAt(tweet, 'in_reply_to_user_id');
    for (const referred of objectsAt(tweet, 'referenced_tweets')) {
      Object.assign(referred, tweets.get(textAt(referred, 'id')));
      referred.author ??= userAt(referred, 'author_id');
    }
    return JSON.stringify(record);
  }
  const expandAll = (lines: string) =>
    usernames.size + tweets.size === 0 ? lines : lines.split('\n').map(expand).join('\n');

  // A response's includes follow its tweets, which wait until it has closed.
  let held = '';
  let responses = 0;
  for await (const piece of split(noting())) {
    if (included.wholes > responses || held.length > LONGEST_WHOLE) {
      const end = held.lastIndexOf('\n') + 1;
      yield expandAll(held.slice(0, end));
      held = held.slice(end);
      responses = included.wholes;
    }
    held += piece;
  }
  yield expandAll(held);
}
