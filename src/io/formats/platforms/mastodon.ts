import { isObject } from '../json/parse.ts';
import { htmlToText } from './html.ts';
import { objectsAt, type Platform, textAt, valueAt } from './platform.ts';

const LINK = /<a\s[^<>]*?href="([^"]*)"[^<>]*>@(?:<span>)?[^<>]*(?:<\/span>)?<\/a>/g;

/** A mention shows as "@bob" whichever server he is on. `accounts` has the whole name for each profile's address. */
function toText(html: string, accounts: Map<unknown, unknown>): string {
  return htmlToText(
    html.replace(LINK, (link, address) => (accounts.get(address) ? `@${accounts.get(address)}` : link)),
  );
}

/** A status of the API. A boost has no text of its own. */
export const mastodon: Platform = {
  post(record) {
    const author = textAt(record, 'account', 'acct');
    const shown = isObject(record.reblog) ? record.reblog : record;
    if (author === undefined || typeof shown.content !== 'string') return undefined;
    const mentions = objectsAt(shown, 'mentions');
    const answered = [record.account, ...mentions].find((one) => valueAt(one, 'id') === record.in_reply_to_account_id);
    return {
      author,
      time: textAt(record, 'created_at'),
      text: toText(shown.content, new Map(mentions.map(({ url, acct }) => [url, acct]))),
      id: textAt(record, 'id'),
      reply_to:
        shown !== record
          ? textAt(shown, 'account', 'acct')
          : record.in_reply_to_account_id
            ? textAt(answered, 'acct')
            : undefined,
    };
  },
};

/** "bob@b.example", from the address of his profile or of one of his posts. */
function accountAt(address: unknown): string | undefined {
  const [, host, name] = /^https?:\/\/([^/]+)\/(?:users\/|@)([^/]+)/.exec(String(address)) ?? [];
  return name && `${name}@${host}`;
}

/** An activity in the `outbox.json` of an archive. Of a boosted post it has only the address. */
export const activityPub: Platform = {
  post(record) {
    const { type, actor, object } = record;
    if ((type !== 'Create' && type !== 'Announce') || typeof actor !== 'string') return undefined;
    const nameAt = (address: unknown) => accountAt(address) ?? textAt(address);
    const mentions = objectsAt(object, 'tag').filter((tag) => tag.type === 'Mention');
    // A mention links to the profile's page, /@bob, and its tag to /users/bob.
    const pages = mentions.map(({ href }) => [String(href).replace('/users/', '/@'), accountAt(href)] as const);
    return {
      author: nameAt(actor),
      time: textAt(record, 'published'),
      text: toText(textAt(object, 'content') ?? '', new Map(pages)),
      id: textAt(record, 'id'),
      reply_to: accountAt(type === 'Create' ? valueAt(object, 'inReplyTo') : (valueAt(object, 'id') ?? object)),
    };
  },
};
