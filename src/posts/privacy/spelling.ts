import { UNSPACED } from '../../algorithms/text/tokens.ts';

/**
 * What lies before a letter: nothing; a seam in a word, as in `JaneDoe`, `jane_doe` and `jane88`; one mark that joins
 * words; one space; or anything else. An atom is a run of letters with nothing between them.
 */
export const NOTHING = 0;
export const SEAM = 1;
export const JOINT = 2;
export const SPACE = 3;
export const BREAK = 4;

/** A text's letters and digits alone, so that "José Núñez" and "#josenunez" are spelt alike. */
export interface Spelling {
  /** In lower case, without accents. */
  letters: string;
  /** For each letter, where it starts and ends in the text. */
  from: number[];
  to: number[];
  /** For each letter, and for the end. */
  gaps: number[];
}

interface Character {
  folded: string;
  kind: 'upper' | 'lower' | 'digit' | 'unspaced' | 'silent' | 'other';
}

const UNACCENTED: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };
const characters = new Map<number, Character>();

function describe(code: number): Character {
  const written = String.fromCodePoint(code);
  const plain = written.normalize('NFKD').replace(/[^\p{L}\p{N}]/gu, '');
  const lower = plain.toLowerCase();
  const folded = UNACCENTED[lower] ?? lower;
  if (/[\p{M}\p{Cf}]/u.test(written)) return { folded: '', kind: 'silent' };
  if (!/[\p{L}\p{N}]/u.test(written) || !folded) return { folded: '', kind: 'other' };
  if (UNSPACED.test(written)) return { folded, kind: 'unspaced' };
  return { folded, kind: /\p{N}/u.test(written) ? 'digit' : lower === plain ? 'lower' : 'upper' };
}

function characterAt(text: string, at: number): Character {
  const code = text.codePointAt(at) ?? 32;
  return characters.get(code) ?? characters.set(code, describe(code)).get(code)!;
}

export const isCapital = (text: string, at: number) => characterAt(text, at).kind === 'upper';

const gapOf = (between: string) =>
  between === ' ' ? SPACE : /^_+$/.test(between) ? SEAM : /^[.'’@-]$/.test(between) ? JOINT : BREAK;

export function spell(text: string): Spelling {
  const spelling: Spelling = { letters: '', from: [], to: [], gaps: [] };
  const { from, to, gaps } = spelling;
  let before: Character['kind'] = 'other';
  let end: number = -1;
  for (let at = 0, next; at < text.length; at = next) {
    const { folded, kind } = characterAt(text, at);
    next = at + (text.codePointAt(at)! > 0xffff ? 2 : 1);
    if (kind === 'silent' && end === at) to[to.length - 1] = end = next;
    if (!folded) continue;
    const goesOn =
      kind === 'upper'
        ? before === 'upper' && characterAt(text, next).kind !== 'lower'
        : kind !== 'unspaced' && (kind === before || (kind === 'lower' && before === 'upper'));
    const gap = end < 0 ? BREAK : end < at ? gapOf(text.slice(end, at)) : goesOn ? NOTHING : SEAM;
    for (let unit = 0; unit < folded.length; unit++) {
      gaps.push(unit === 0 ? gap : NOTHING);
      from.push(at);
      to.push(next);
    }
    spelling.letters += folded;
    before = kind;
    end = next;
  }
  gaps.push(BREAK);
  return spelling;
}

/** The runs of letters, from `first` to `end`, between gaps of at least some width. */
export function runsOf({ letters, gaps }: Spelling, width: number, first = 0, end = letters.length): string[] {
  const runs: string[] = [];
  for (let start = first, at = first + 1; at <= end; at++)
    if (at === end || gaps[at]! >= width) runs.push(letters.slice(start, (start = at)));
  return runs;
}
