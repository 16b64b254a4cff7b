import { checkDepth, fieldTooLong, LONGEST_LINE } from '../../limits.ts';

/** A string, which may be cut off at the end of a piece, or a bracket. */
const MARK = /"[^"\\]*(?:\\[^][^"\\]*)*("|\\?$)|[[\]{}]/g;

/** Finds the objects that are the elements of the outermost array, or of the array under `key`, or outermost themselves. */
export class Splitter {
  /** The length of the records under each key of the outermost object, and how many outermost values have closed. */
  readonly bulk = new Map<string, number>();
  wholes = 0;
  private readonly open: string[] = [];
  private pending = '';
  private scanned = 0;
  private recordStart = -1;
  private lastKey = '';
  private count = 0;

  /** `nesting` is the brackets that are open around a record under `key`. */
  constructor(
    private readonly key?: string,
    private readonly nesting = '{[',
  ) {}

  get isInside(): boolean {
    return this.open.length > 0;
  }

  /** Takes more text, and returns the records that it completes, each on a line. */
  take(piece: string): string {
    const text = this.pending + piece;
    const records: string[] = [];
    const marks = new RegExp(MARK);
    marks.lastIndex = this.scanned;
    this.scanned = text.length;
    for (let mark; (mark = marks.exec(text));) {
      const [token, closer] = mark;
      if (token[0] !== '"') this.bracket(token, mark.index, text, records);
      else if (closer !== '"') this.scanned = mark.index;
      else if (this.open.length === 1) this.lastKey = token.slice(1, -1);
    }
    const kept = this.recordStart >= 0 ? this.recordStart : this.scanned;
    this.pending = text.slice(kept);
    this.scanned -= kept;
    if (this.recordStart >= 0) this.recordStart = 0;
    if (this.pending.length > LONGEST_LINE) throw fieldTooLong(this.count + 1);
    return records.join('');
  }

  private bracket(token: string, at: number, text: string, records: string[]): void {
    const { open, key } = this;
    const opens = token === '{' || token === '[';
    if (!opens) open.pop();
    const around = open.length <= 3 ? open.join('') : 'deep';
    const isRecord =
      key === undefined
        ? around === '' || around === '['
        : around === this.nesting && (key === '*' || key === this.lastKey);
    if (opens) checkDepth(open.push(token), this.count + 1);
    else if (open.length === 0) this.wholes++;
    if (isRecord && token === '{') this.recordStart = at;
    if (!isRecord || token !== '}' || this.recordStart < 0) return;
    this.count++;
    this.bulk.set(this.lastKey, (this.bulk.get(this.lastKey) ?? 0) + at - this.recordStart);
    records.push(`${text.slice(this.recordStart, at + 1).replaceAll('\n', ' ')}\n`);
    this.recordStart = -1;
  }
}
