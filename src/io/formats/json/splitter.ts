import { checkDepth, fieldTooLong, LONGEST_LINE } from '../../limits.ts';

/** In place of a `nesting`: the lists under the key may lie at any depth. Each is then followed by the line `LIST_END`. */
export const ANY_DEPTH = '*';
export const LIST_END = '# end of list';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/** The quote that ends the string opened at `open`, or −1 if the text ends first. */
function stringEnd(text: string, open: number): number {
  for (let end = text.indexOf('"', open + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end;
  }
  return -1;
}

/** Finds the objects that are the elements of the outermost array, or of the array under `key`, or outermost themselves. */
export class Splitter {
  /** The length of the records under each key of the outermost object, and how many outermost values have closed. */
  readonly bulk = new Map<string, number>();
  wholes = 0;
  /** The brackets that are open outside any record, and the number of those inside one. */
  private open = '';
  private inside = 0;
  /** At any depth, the number of brackets that are open around the records of the list. */
  private listDepth = -1;
  private pending = '';
  private scanned = 0;
  private recordStart = 0;
  private lastKey = '';
  private count = 0;

  /** `nesting` is the brackets that are open around a record under `key`. */
  constructor(
    private readonly key?: string,
    private readonly nesting = '{[',
  ) {}

  get isInside(): boolean {
    return this.open.length + this.inside > 0;
  }

  /** Takes more text, and returns the records that it completes, each on a line. */
  take(piece: string): string {
    const text = this.pending + piece;
    let records = '';
    let at = this.scanned;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) {
        const end = stringEnd(text, at);
        if (end < 0) break;
        if (this.inside === 0 && (this.open.length === 1 || this.nesting === ANY_DEPTH))
          this.lastKey = text.slice(at + 1, end);
        at = end;
      } else if (code === 0x5b || code === 0x7b) this.opens(text[at]!, at);
      else if (code === 0x5d || code === 0x7d) records += this.closes(text, at);
    }
    const kept = this.inside > 0 ? this.recordStart : at;
    this.pending = text.slice(kept);
    this.scanned = at - kept;
    this.recordStart = 0;
    if (this.pending.length > LONGEST_LINE) throw fieldTooLong(this.count + 1);
    return records;
  }

  private get isAmongRecords(): boolean {
    const { open, key, nesting } = this;
    if (key === undefined) return open === '' || open === '[';
    if (nesting === ANY_DEPTH) return open.length === this.listDepth;
    return open === nesting && (key === '*' || key === this.lastKey);
  }

  private opens(bracket: string, at: number): void {
    checkDepth(this.open.length + this.inside + 1, this.count + 1);
    if (this.inside > 0) this.inside++;
    else if (bracket === '{' && this.isAmongRecords) {
      this.inside = 1;
      this.recordStart = at;
    } else {
      this.open += bracket;
      const isList = bracket === '[' && this.nesting === ANY_DEPTH && this.lastKey === this.key && this.listDepth < 0;
      if (isList) this.listDepth = this.open.length;
    }
  }

  /** Gives the line that the bracket completes, if any. */
  private closes(text: string, at: number): string {
    if (this.inside === 0) {
      const endsList = this.open.length === this.listDepth;
      this.open = this.open.slice(0, -1);
      if (this.open === '') this.wholes++;
      if (endsList) this.listDepth = -1;
      return endsList ? `${LIST_END}\n` : '';
    }
    if (--this.inside > 0) return '';
    if (this.open === '') this.wholes++;
    this.count++;
    this.bulk.set(this.lastKey, (this.bulk.get(this.lastKey) ?? 0) + at - this.recordStart);
    return `${text.slice(this.recordStart, at + 1).replaceAll('\n', ' ')}\n`;
  }
}
