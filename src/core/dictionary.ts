/** Whole numbers below this are looked up in a table, which is several times faster than hashing their text. */
const SMALL_INTEGER_LIMIT = 1 << 24;

/** The value of `text` if it is a small whole number written in the one plain way (`7`, not `007`), or −1. */
export function smallInteger(text: string): number {
  const { length } = text;
  if (length === 0 || length > 8 || (length > 1 && text.charCodeAt(0) === 48)) return -1;
  let value = 0;
  for (let at = 0; at < length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value < SMALL_INTEGER_LIMIT ? value : -1;
}

/** Gives each distinct id a dense index, in order of first appearance. Ids are text and are compared exactly. */
export class Dictionary {
  readonly ids: string[] = [];
  private readonly byText = new Map<string, number>();
  /** Index + 1, so that 0 means absent. */
  private byInteger = new Uint32Array(1024);

  constructor(ids: Iterable<string> = []) {
    for (const id of ids) this.add(id);
  }

  get size(): number {
    return this.ids.length;
  }

  add(id: string): number {
    const integer = smallInteger(id);
    if (integer >= 0) return this.addInteger(integer);
    let index = this.byText.get(id);
    if (index === undefined) this.byText.set(id, (index = this.ids.push(id) - 1));
    return index;
  }

  /** `add` for an id that `smallInteger` has already read. */
  addInteger(integer: number): number {
    if (integer >= this.byInteger.length) {
      const grown = new Uint32Array(Math.min(SMALL_INTEGER_LIMIT, 2 * integer));
      grown.set(this.byInteger);
      this.byInteger = grown;
    }
    return (this.byInteger[integer] ||= this.ids.push(String(integer))) - 1;
  }

  /** The index of `id`, or −1. */
  indexOf(id: string): number {
    const integer = smallInteger(id);
    return integer >= 0 ? (this.byInteger[integer] ?? 0) - 1 : (this.byText.get(id) ?? -1);
  }
}
