import { type Fields, type Platform, readableTime, textAt } from './platform.ts';

/** A deleted account has no name. */
const authorOf = (record: Fields) => textAt(record, 'from') ?? textAt(record, 'from_id');

/** Telegram Desktop's export of one chat or of all (core.telegram.org/import-export). A service message has no text. */
export const telegram: Platform = {
  lists: {
    key: 'messages',
    mark: /^\s*\{[^]*"(date_unixtime|from_id|actor_id|personal_information|contacts|chats)"\s*:/,
    numbersEachAfresh: true,
  },
  thread: (record) => ({
    own: textAt(record, 'id'),
    parent: textAt(record, 'reply_to_message_id'),
    author: authorOf(record),
  }),
  post(record) {
    const { type, text } = record;
    if (!(type === 'message' ? 'from' in record : type === 'service') || !('date' in record) || text === undefined)
      return undefined;
    return {
      author: authorOf(record) ?? '',
      // `date` is in the unnamed zone of whoever exported it.
      time: readableTime(textAt(record, 'date_unixtime')) ?? textAt(record, 'date'),
      // Text with links or styles is a list of pieces.
      text: [text]
        .flat()
        .map((piece) => textAt(piece) ?? textAt(piece, 'text') ?? '')
        .join(''),
      id: textAt(record, 'id'),
      reply_to: textAt(record, 'forwarded_from'),
    };
  },
};
