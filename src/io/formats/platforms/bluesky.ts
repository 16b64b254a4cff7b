import { type Fields, objectsAt, type Platform, textAt, valueAt } from './platform.ts';

/** A thread's view has the posts above it as a chain of parents, and those below as a tree of replies. */
function unfold(record: Fields): Fields[] {
  const { parent, replies: _, ...own } = (valueAt(record, 'thread') ?? record) as Fields;
  if (!textAt(own, 'post', 'uri')) return textAt(own, 'uri') && !own.record ? [] : [record];
  const above = parent ? unfold(parent as Fields) : [];
  return [...above, own, ...objectsAt(record.thread ?? record, 'replies').flatMap(unfold)];
}

/** An entry of a feed or a thread, or a bare post. A repost is the original with a `reason` that says who repeated it. */
export const bluesky: Platform = {
  unfold,
  thread: ({ post }) => ({
    own: textAt(post, 'uri'),
    parent: textAt(post, 'record', 'reply', 'parent', 'uri'),
    author: textAt(post, 'author', 'handle'),
  }),
  post(record) {
    const post = record.post ?? record;
    const writer = textAt(post, 'author', 'handle');
    const text = textAt(post, 'record', 'text');
    if (writer === undefined || text === undefined) return undefined;
    const id = textAt(post, 'uri');
    const time = textAt(post, 'record', 'createdAt');
    const repeater = textAt(record, 'reason', 'by', 'handle');
    if (repeater === undefined) {
      const quoted = valueAt(post, 'embed', 'record', 'record') ?? valueAt(post, 'embed', 'record');
      const reply_to = textAt(valueAt(record, 'reply', 'parent') ?? quoted, 'author', 'handle');
      return { author: writer, time, text, id, reply_to };
    }
    return {
      author: repeater,
      time: textAt(record, 'reason', 'indexedAt') ?? time,
      text,
      id: textAt(record, 'reason', 'uri') ?? `${id}#${repeater}`,
      reply_to: writer,
    };
  },
};
