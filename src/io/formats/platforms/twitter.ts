import { type Fields, objectsAt, type Platform, textAt, valueAt } from './platform.ts';

/** Fields that only a tweet has: in API 1.1 and the personal archive, then in API 2. */
const MARKS = [
  'full_text',
  'extended_tweet',
  'retweeted_status',
  'in_reply_to_screen_name',
  'referenced_tweets',
  'edit_history_tweet_ids',
  'note_tweet',
  'in_reply_to_user',
];

const authorOf = (tweet: unknown) => textAt(tweet, 'user', 'screen_name') ?? textAt(tweet, 'author', 'username');

const wholeText = (tweet: unknown) =>
  textAt(tweet, 'note_tweet', 'text') ??
  textAt(tweet, 'extended_tweet', 'full_text') ??
  textAt(tweet, 'full_text') ??
  textAt(tweet, 'text');

const referred = (tweet: Fields, kind: string) =>
  objectsAt(tweet, 'referenced_tweets').find(({ type }) => type === kind);

/** A retweet's own text is cut at 140 letters, so it takes the original's. */
export const twitter: Platform = {
  post(record) {
    const tweet = (valueAt(record, 'tweet') ?? valueAt(record, 'data') ?? record) as Fields;
    const own = wholeText(tweet);
    if (own === undefined || !(MARKS.some((key) => key in tweet) || authorOf(tweet))) return undefined;
    const original = tweet.retweeted_status ?? referred(tweet, 'retweeted');
    const repeated = authorOf(original) ?? /^RT @(\w+):/.exec(own)?.[1];
    const whole = wholeText(original);
    return {
      author: authorOf(tweet),
      time: textAt(tweet, 'created_at'),
      text: whole === undefined ? own : repeated ? `RT @${repeated}: ${whole}` : whole,
      id: textAt(tweet, 'id_str') ?? textAt(tweet, 'id'),
      reply_to:
        repeated ??
        textAt(tweet, 'in_reply_to_screen_name') ??
        textAt(tweet, 'in_reply_to_user', 'username') ??
        authorOf(referred(tweet, 'replied_to') ?? referred(tweet, 'quoted') ?? tweet.quoted_status),
    };
  },
};
