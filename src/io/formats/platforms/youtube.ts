import { isObject } from '../json/parse.ts';
import { htmlToText } from './html.ts';
import { objectsAt, type Platform, readableTime, textAt, valueAt } from './platform.ts';

/** The Data API's comments, alone or in threads. `textDisplay` is HTML. */
export const youTube: Platform = {
  lists: { key: 'items', mark: /"(topLevelComment|textDisplay|textOriginal)"\s*:/ },
  unfold(record) {
    const first = valueAt(record, 'snippet', 'topLevelComment');
    return isObject(first) ? [first, ...objectsAt(record, 'replies', 'comments')] : [record];
  },
  thread: (record) => ({
    own: textAt(record, 'id'),
    parent: textAt(record, 'snippet', 'parentId'),
    author: textAt(record, 'snippet', 'authorDisplayName'),
  }),
  post(record) {
    const { snippet } = record;
    const shown = textAt(snippet, 'textDisplay');
    const text = textAt(snippet, 'textOriginal') ?? (shown && htmlToText(shown));
    if (text === undefined) return undefined;
    const author = textAt(snippet, 'authorDisplayName');
    return { author, time: textAt(snippet, 'publishedAt'), text, id: textAt(record, 'id') };
  },
};

/** A reply's id is that of its thread, a point, and its own. */
const parentOf = (id: string | undefined) => /^(.+)\./.exec(id ?? '')?.[1];

/** Comments saved by yt-dlp, where they follow a long list of the video's formats, or by youtube-comment-downloader. */
export const youTubeDownload: Platform = {
  lists: { key: 'comments', mark: /^\s*\{[^]*"(format_id|author_is_uploader)"\s*:/ },
  thread(record) {
    const own = textAt(record, 'cid') ?? textAt(record, 'id');
    return { own, parent: textAt(record, 'parent') ?? parentOf(own), author: textAt(record, 'author') };
  },
  post(record) {
    const { text, author } = record;
    if (typeof text !== 'string' || typeof author !== 'string') return undefined;
    if (!('author_is_uploader' in record || 'time_parsed' in record || ('parent' in record && 'author_id' in record)))
      return undefined;
    // The downloader's own `time` is like "2 years ago".
    const time = readableTime(textAt(record, 'timestamp') ?? textAt(record, 'time_parsed'));
    return { author, time, text, id: textAt(record, 'cid') ?? textAt(record, 'id') };
  },
};
