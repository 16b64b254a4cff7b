import { escapePattern } from '../../../core/text.ts';
import { type Fields, objectsAt, type Platform, textAt, valueAt } from './platform.ts';

/** The types of message that someone wrote, by DiscordChatExporter's names and the API's numbers. Others are notices. */
const WRITTEN = /^(Default|Reply|0|19|20|23)$/;

const nameOf = (user: unknown) => textAt(user, 'username') ?? textAt(user, 'name');

/** The API writes a mention as <@id> and the exporter as @nickname, while authors go by their user names. */
function withNames(content: string, mentions: Fields[]): string {
  const names = new Map<string, string | undefined>();
  for (const user of mentions)
    for (const written of [`<@${user.id}>`, `<@!${user.id}>`, `@${user.nickname ?? nameOf(user)}`])
      names.set(written, nameOf(user));
  const text = content.replace(/<a?(:\w+:)\d+>/g, '$1');
  if (names.size === 0) return text;
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length).map(escapePattern);
  return text.replace(new RegExp(longestFirst.join('|'), 'g'), (written) => `@${names.get(written)}`);
}

/** Messages from DiscordChatExporter, from the API, or from the package of one's own data. */
export const discord: Platform = {
  thread: (record) => ({
    own: textAt(record, 'id'),
    parent: textAt(record, 'reference', 'messageId') ?? textAt(record, 'message_reference', 'message_id'),
    author: nameOf(record.author),
  }),
  post(record) {
    if (typeof record.Contents === 'string' && 'Timestamp' in record)
      return { time: textAt(record, 'Timestamp'), text: withNames(record.Contents, []), id: textAt(record, 'ID') };
    const { content, author, type = 0 } = record;
    if (typeof content !== 'string' || !('timestamp' in record) || !nameOf(author)) return undefined;
    if (
      !['mentions', 'channel_id', 'timestampEdited', 'isPinned'].some((key) => key in record) &&
      textAt(author, 'discriminator') === undefined
    )
      return undefined;
    const written = content || (textAt(record, 'forwardedMessage', 'content') ?? '');
    return {
      author: nameOf(author),
      time: textAt(record, 'timestamp'),
      text: WRITTEN.test(String(type)) ? withNames(written, objectsAt(record, 'mentions')) : '',
      id: textAt(record, 'id'),
      reply_to: nameOf(valueAt(record, 'referenced_message', 'author')),
    };
  },
};
