import { COMMON, commonnessOf, UNKNOWN } from '../../algorithms/text/commonness.ts';
import { ALWAYS, isWhole, type Name, type NameIndex, WITH_CAPITAL } from './name-index.ts';
import { BREAK, isCapital, JOINT, NOTHING, runsOf, SEAM, spell } from './spelling.ts';

export interface BareName {
  name: Name;
  /** Its place in the text. */
  from: number;
  to: number;
  /** If it is also a dictionary word, or a phrase of them: that, in lower case. */
  word?: string;
}

/** So many letters are seldom a name by chance; and so few often are. */
const LONG_NAME = 6;
const SHORT_NAME = 3;
const LONGEST_WORD = 30;
const ENDS_CONTRACTION = /^(s|t|d|m|ll|re|ve)$/;

/** The names that a text has without an @, from left to right. The work for each letter is bounded. */
export function findBareNames(text: string, index: NameIndex, isReleased: (name: Name) => boolean): BareName[] {
  const spelling = spell(text);
  const { letters, from, to, gaps } = spelling;
  const atomEnds = new Uint32Array(letters.length + 1).fill(letters.length);
  for (let at = letters.length - 1; at >= 0; at--) atomEnds[at] = gaps[at + 1] === NOTHING ? atomEnds[at + 1]! : at + 1;
  const commonness = (first: number, end: number) =>
    end - first > LONGEST_WORD ? UNKNOWN : commonnessOf(letters.slice(first, end));
  const followsApostrophe = (at: number) => gaps[at] === JOINT && /['’]/.test(text[from[at]! - 1]!);

  function isWrittenAsName({ reach }: Name, first: number, end: number): boolean {
    if (reach === ALWAYS) return true;
    // Shouting is no sign of a name.
    if (!isCapital(text, from[first]!) || isCapital(text, from[end - 1]!)) return false;
    return reach === WITH_CAPITAL || (first > 0 && /^,? $/.test(text.slice(to[first - 1], from[first])));
  }

  /** "Jet Blue" and "us airways" are the accounts jetblue and usairways, but "thank you" is not thankyou. */
  function isSpeltApart(name: Name, first: number, end: number): boolean {
    if (name.hasGaps) return true;
    if (!isWhole(name) || name.commonness !== UNKNOWN || end - first < LONG_NAME) return false;
    const isTitle = gaps.slice(first, end).every((gap, at) => gap < JOINT || isCapital(text, from[first + at]!));
    return isTitle || runsOf(spelling, SEAM, first, end).some((atom) => atom.length > 1 && commonnessOf(atom) < COMMON);
  }

  /** A name with more letters on a side: #usairwaysfail, #teamgreg. The shorter it is, the more those must be words. */
  function isEmbedded(name: Name, start: number, first: number, end: number, inHashtag: boolean): boolean {
    const stop = atomEnds[end - 1]!;
    if (name.reach !== ALWAYS || (!inHashtag && name.commonness !== UNKNOWN)) return false;
    const fits = (a: number, b: number) =>
      a === b || (b - a >= SHORT_NAME ? commonness(a, b) !== UNKNOWN : a === end && letters.slice(a, b) === 's');
    const isAmongWords = fits(start, first) && fits(end, stop);
    const length = end - first;
    if (length <= SHORT_NAME) return inHashtag && isAmongWords && name.origin !== 'handlePart';
    if (name.origin === 'handlePart') return inHashtag && isAmongWords;
    return length >= LONG_NAME || isAmongWords || (inHashtag && (start === first || end === stop));
  }

  function isNamed(name: Name, start: number, first: number, inHashtag: boolean): boolean {
    const end = first + name.key.length;
    const widest = Math.max(NOTHING, ...gaps.slice(first + 1, end));
    // "Don't" does not name Don.
    if (widest === BREAK || isReleased(name) || (followsApostrophe(end) && letters.slice(end, atomEnds[end]) === 't'))
      return false;
    if (start === first && gaps[end] !== NOTHING)
      return isWrittenAsName(name, first, end) && (widest < JOINT || isSpeltApart(name, first, end));
    const lastAtom = Math.max(start, first + gaps.slice(first, end).lastIndexOf(SEAM));
    const cutsWord = gaps[end] === NOTHING && commonness(lastAtom, atomEnds[end]!) !== UNKNOWN;
    return widest < JOINT && !cutsWord && isEmbedded(name, start, first, end, inHashtag);
  }

  function wordOf({ key, commonness: own, hasGaps }: Name, first: number): string | undefined {
    const words = runsOf(spelling, JOINT, first, first + key.length);
    return own !== UNKNOWN ? key : !hasGaps && words.every(commonnessOf) ? words.join(' ') : undefined;
  }

  const found: BareName[] = [];
  for (let at = 0, start = 0, inHashtag = false; at < letters.length;) {
    const opensAtom = gaps[at] !== NOTHING;
    if (opensAtom) start = at;
    if (gaps[at]! >= JOINT) inHashtag = /[#＃]_?$/.test(text.slice(Math.max(0, from[at]! - 2), from[at]));
    const isEnding = followsApostrophe(at) && ENDS_CONTRACTION.test(letters.slice(at, atomEnds[at]));
    const first = at;
    const atom = start;
    const tagged = inHashtag;
    const name = isEnding ? undefined : index.at(letters, at).find((one) => isNamed(one, atom, first, tagged));
    if (name) {
      found.push({ name, from: from[at]!, to: to[at + name.key.length - 1]!, word: wordOf(name, at) });
      start = at += name.key.length;
    } else at = isEnding || (opensAtom && commonness(at, atomEnds[at]!) !== UNKNOWN) ? atomEnds[at]! : at + 1;
  }
  return found;
}
