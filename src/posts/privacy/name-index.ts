import { COMMON, type Commonness, commonnessOf, UNKNOWN } from '../../algorithms/text/commonness.ts';
import { UNSPACED } from '../../algorithms/text/tokens.ts';
import { NONE } from '../../core/columns.ts';
import { JOINT, runsOf, SEAM, spell, type Spelling } from './spelling.ts';

/** Where a name is taken for one: nowhere; with a capital inside a sentence; with a capital; however it is written. */
export const NEVER = 0;
export const IN_SENTENCE = 1;
export const WITH_CAPITAL = 2;
export const ALWAYS = 3;

/** By where the name comes from, and then by its `Commonness` as a word. How often the file uses it plays no part. */
const REACH = {
  author: [ALWAYS, ALWAYS, ALWAYS, WITH_CAPITAL],
  mention: [ALWAYS, ALWAYS, ALWAYS, IN_SENTENCE],
  /** "Baker" of "Mark Baker". */
  fullNamePart: [ALWAYS, ALWAYS, WITH_CAPITAL, IN_SENTENCE],
  /** "dave" of the author dave_smith. */
  handlePart: [ALWAYS, WITH_CAPITAL, NEVER, NEVER],
  /** "Anaya" of RicardoAnaya. */
  handleAtom: [WITH_CAPITAL, NEVER, NEVER, NEVER],
};
type Origin = keyof typeof REACH;

/** A way to name someone without an @. */
export interface Name {
  /** Its letters, as in a `Spelling`. */
  key: string;
  /** `NONE` for a part that may be anyone's. */
  account: number;
  origin: Origin;
  reach: number;
  commonness: Commonness;
  /** Whether the account's own name has a space or a joining mark. */
  hasGaps: boolean;
}

export const isWhole = ({ origin }: Name) => origin === 'author' || origin === 'mention';

/** Bounds the work for each letter of a text. A longer name is found by its parts. */
const LONGEST_KEY = 80;
/** A shorter number is more often a time, a price or a flight than an account. */
const SHORTEST_NUMBER = 5;
const OPENS = 1;
const ENDS = 2;
const roll = (hash: number, code: number) => Math.imul(hash ^ (hash >>> 15) ^ code, 0x9e3779b1) + 1;

/** The names of some accounts and their parts, to be found at any place in a text. */
export class NameIndex {
  private readonly names = new Map<string, Name>();
  /** By hash: whether some key opens with those letters, and whether one ends there. A trie would take far more memory. */
  private readonly marks: Uint8Array;
  private readonly shift: number;

  constructor(accounts: string[], isAuthor: (account: number) => boolean) {
    accounts.forEach((name, account) => this.addAccount(name, account, isAuthor(account) ? 'author' : 'mention'));
    const letters = [...this.names.keys()].reduce((total, key) => total + key.length, 256);
    const bits = Math.min(27, Math.ceil(Math.log2(8 * letters)));
    this.marks = new Uint8Array(2 ** bits);
    this.shift = 32 - bits;
    for (const key of this.names.keys()) {
      for (let at = 0, hash = 1; at < key.length; at++)
        this.marks[(hash = roll(hash, key.charCodeAt(at))) >>> this.shift]! |= at + 1 < key.length ? OPENS : ENDS;
    }
  }

  /** The names that some letters have from `first` on, the longest first. */
  at(letters: string, first: number): Name[] {
    const found: Name[] = [];
    const end = Math.min(letters.length, first + LONGEST_KEY);
    for (let at = first, hash = 1, mark = OPENS; at < end && mark & OPENS; at++) {
      mark = this.marks[(hash = roll(hash, letters.charCodeAt(at))) >>> this.shift]!;
      const name = mark & ENDS ? this.names.get(letters.slice(first, at + 1)) : undefined;
      if (name) found.unshift(name);
    }
    return found;
  }

  private addAccount(name: string, account: number, origin: 'author' | 'mention'): void {
    const whole = spell(name);
    // The word "love" is not the name of _love_.
    if (commonnessOf(whole.letters) === UNKNOWN || /^@?[\p{L}\p{M}]+$/u.test(name)) this.add(whole, account, origin);
    // The server of bob@mastodon.social is no one's name.
    const own = name.replace(/(?<=.)@.*|\.bsky\.social$/s, '');
    const parts = own.match(/[\p{L}\p{M}]+/gu)?.map(spell) ?? [];
    if (/\s/.test(own)) {
      for (const part of [...own.split(/\s+/).map(spell), ...parts]) this.add(part, account, 'fullNamePart');
      return;
    }
    // A handle with a common word, such as FlyChicago, is a phrase. Its other words are then seldom a person's name.
    const atoms = runsOf(spell(own), SEAM).filter((atom) => atom.length > 2 && !/\d/.test(atom));
    const isPersonal = atoms.length > 1 && atoms.every((atom) => commonnessOf(atom) < COMMON);
    if (isPersonal) for (const atom of atoms) this.add(spell(atom), NONE, 'handleAtom');
    if (origin !== 'author') return;
    // People call erin.bsky.social and mary.jane by their first part.
    const isShortened = /^@?[\p{L}\p{M}]+[.@-]/u.test(name);
    const [first] = parts;
    if (isShortened) this.add(first!, account, 'handlePart');
    if (isPersonal) for (const part of parts.slice(+isShortened)) this.add(part, NONE, 'handlePart');
  }

  private add({ letters: key, gaps }: Spelling, account: number, origin: Origin): void {
    const isPartOfHandle = origin === 'handlePart' || origin === 'handleAtom';
    const shortest = /^\d*$/.test(key) ? SHORTEST_NUMBER : isPartOfHandle && !UNSPACED.test(key) ? 3 : 2;
    if (key.length < shortest || key.length > LONGEST_KEY) return;
    const commonness = commonnessOf(key);
    const hasGaps = gaps.slice(1, -1).some((gap) => gap >= JOINT);
    const name: Name = { key, account, origin, reach: REACH[origin][commonness]!, commonness, hasGaps };
    if (name.reach === NEVER) return;
    const known = this.names.get(key);
    if (!known) return void this.names.set(key, name);
    const origins = Object.keys(REACH);
    const stronger = origins.indexOf(origin) < origins.indexOf(known.origin) ? name : known;
    // A part that two accounts share would be put down to the wrong one.
    const isShared = !isWhole(stronger) && known.account !== account && known.origin === origin;
    this.names.set(key, isShared ? { ...stronger, account: NONE } : stronger);
  }
}
