import { decodeHTML } from 'entities/decode';

const LINE_END = /<(br|\/p|\/div|\/li|\/h\d|\/blockquote|\/pre)\b[^<>]*>/gi;
const TAG = /<\/?[a-z][^<>]*>/gi;

/** The text of the simple HTML that platforms allow in a post. */
export function htmlToText(html: string): string {
  return decodeHTML(html.replace(LINE_END, '\n').replace(TAG, '')).trim();
}
