import { type Lines, pipe, wholeLines } from '../json/lines.ts';
import { isObject, parseLine } from '../json/parse.ts';
import { LIST_END } from '../json/splitter.ts';
import type { Fields, Platform } from './platform.ts';

const SAMPLE_RECORDS = 100;

/** Whether some of the first records, one a line, are a platform's posts or hold them. */
export function holdsPostsOf({ post, unfold }: Platform, sample: string): boolean {
  const records = sample
    .split('\n', SAMPLE_RECORDS)
    .map((line, at) => parseLine(line, at + 1))
    .filter(isObject);
  return (unfold ? records.flatMap(unfold) : records).some(post);
}

/**
 * Gives a function that picks some keys' texts from a line without parsing it. Inside a text a quote has a backslash
 * before it, so these are keys. It gives nothing if one comes twice, as in nested records, or holds more than a text.
 */
function skimmer(keys: string[]): (line: string) => Fields | undefined {
  const entry = new RegExp(String.raw`[{,]\s*"(${keys.join('|')})"\s*:\s*(?:"([^"\\]*)")?`, 'g');
  return (line) => {
    const record: Fields = {};
    entry.lastIndex = 0;
    for (let found; (found = entry.exec(line)); record[found[1]!] = found[2])
      if (found[2] === undefined || found[1]! in record) return undefined;
    return line[0] === '{' && line.endsWith('}') ? record : undefined;
  };
}

/**
 * Gives a function that turns a file's lines, in their order, into a line for each post. A reply gains the name of
 * the author that it answers, if that post came before it.
 */
function threader({ unfold, thread, threadKeys, lists }: Platform): (line: string) => string {
  const authors = new Map<string | undefined, string>();
  const skim = threadKeys && skimmer([...threadKeys, 'reply_to']);
  let number = 0;
  return (line) => {
    if (line === LIST_END) {
      if (lists?.numbersEachAfresh) authors.clear();
      return '';
    }
    number++;
    const record = skim?.(line) ?? parseLine(line, number);
    if (!isObject(record)) return `${line}\n`;
    let lines = '';
    for (const one of unfold?.(record) ?? [record]) {
      const { own, parent, author } = thread?.(one) ?? {};
      const answered = authors.get(parent);
      if (own && author) authors.set(own, author);
      const written = one === record ? line.slice(0, line.lastIndexOf('}') + 1) : JSON.stringify(one);
      lines +=
        answered && !one.reply_to
          ? `${written.slice(0, -1)},"reply_to":${JSON.stringify(answered)}}\n`
          : `${written}\n`;
    }
    return lines;
  };
}

/** A platform's records as a line for each post. */
export function threaded(lines: Lines, platform: Platform): Lines {
  async function* stage(pieces: AsyncIterable<string>): AsyncGenerator<string> {
    const toPosts = threader(platform);
    for await (const some of wholeLines(pieces)) yield some.split('\n').map(toPosts).join('');
  }
  return pipe(lines, stage, lines.sample.trimEnd().split('\n').map(threader(platform)).join(''));
}
