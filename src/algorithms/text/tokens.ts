import { decodeHTML } from 'entities/decode';

/** Every link is this one token, since no two are alike. */
export const LINK = '<link>';
/** What pseudonymising leaves of an e-mail address, and of a name that may be anyone's. Like `LINK`, they are no words. */
export const ADDRESS = '<e-mail>';
export const NAME = '<name>';

export const STAND_IN_FORM = new RegExp([LINK, ADDRESS, NAME].join('|'), 'u');
export const LINK_FORM = /\b(?:https?:\/\/|www\.)[^\s<>"]+/u;
/** `@ann`, and the longer handles of Bluesky and Mastodon. */
export const HANDLE_FORM =
  /@[\p{L}\p{N}_]+(?:@[\w-]+(?:\.[\w-]+)+|(?:[.-][a-z\d]+)*\.(?:social|com|org|net|app|dev|io|[a-z]{2})\b)?/u;
/** Reddit's `u/ann`. */
export const REDDIT_FORM = /(?<![\p{L}\p{N}_/])\/?[uU]\/[\w-]{3,}/u;
const FORMS = [
  STAND_IN_FORM,
  LINK_FORM,
  new RegExp(`(?<![\\p{L}\\p{N}_])${HANDLE_FORM.source}`, 'u'),
  REDDIT_FORM,
  /#[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*/u,
  /(?:>?[:;=]'?-?(?:\)+|\(+|[\][/\\|*DPpOoSs])|<\/?3+|\^_*\^|-_+-|[xX]D+|D:)(?![\p{L}\p{N}/])/u,
  /[\p{L}\p{N}][\p{L}\p{N}\p{M}_]*(?:'\p{L}+)*/u,
  /\p{Regional_Indicator}{2}|\p{Extended_Pictographic}(?:\p{Emoji_Modifier}|\ufe0f|\u200d\p{Extended_Pictographic})*/u,
  /\.{2,}|[!?.,$%*"]/u,
];
const TOKEN = new RegExp(FORMS.map(({ source }) => source).join('|'), 'gu');
/** Scripts that put no spaces between words. */
export const UNSPACED =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}\p{Script=Lao}\p{Script=Khmer}\p{Script=Myanmar}]/u;
const LONGEST_TOKEN = 60;

let segmenter: Intl.Segmenter | undefined;

function splitWords(run: string): string[] {
  if (/^[@#]/.test(run) || !UNSPACED.test(run)) return [run];
  return Array.from(
    (segmenter ??= new Intl.Segmenter('en', { granularity: 'word' })).segment(run),
    ({ segment }) => segment,
  );
}

/** The words, hashtags, mentions, links, emoji, emoticons and punctuation of a post, as they are written. */
export function splitTokens(text: string): string[] {
  const decoded = text.includes('&') ? decodeHTML(text) : text;
  if (/^[ -~\n]*$/.test(decoded)) return decoded.match(TOKEN) ?? [];
  return (
    decoded
      .normalize('NFKC')
      .replace(/[‘’ʼ`]/g, "'")
      .match(TOKEN) ?? []
  ).flatMap(splitWords);
}

/** One form for the ways to write a token: "LOOOOVE" and "looove" are "loove". */
export function normalizeToken(written: string): string {
  if (/^(https?:\/\/|www\.)/.test(written)) return LINK;
  const lower = written
    .slice(0, LONGEST_TOKEN)
    .toLowerCase()
    .replace(/^\/?u\//, '@');
  return lower[0] === '@' ? lower : lower.replace(/\p{Emoji_Modifier}|\ufe0f/gu, '').replace(/(\D)\1{2,}/gu, '$1$1');
}

export const isMention = (token: string) => token[0] === '@';
export const isHashtag = (token: string) => token[0] === '#';
/** Names, links, numbers and punctuation are nothing for a verdict to go on. */
export const saysSomething = (token: string) => token !== LINK && !/^(@.*|[\d!?.,$%*"]+)$/.test(token);
/** Two letters or more, or one of a script in which that is a word. */
export const isWord = (token: string) =>
  /^\p{L}./u.test(token) ? token !== 'd:' : UNSPACED.test(token) && !/^\p{Script=Hiragana}$/u.test(token);

/** English words that differ only in a common ending, as one: "delays", "delayed" and "#delay". It is a key, and never shown. */
export function stem(token: string): string {
  const word = token.replace(/^#|'s$/g, '');
  if (word.length < 4 || !/^[a-z]+$/.test(word)) return word;
  const bare = word.replace(/ie[sd]$/, 'y').replace(/(?<=.{3})(ing|ed|(?<![su])s)$/, '');
  return bare.replace(/(?<=.{3})e$/, '').replace(/(?<=..)(.)\1$/, '$1');
}
