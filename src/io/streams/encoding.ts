import { InputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import type { Note } from '../options.ts';

/** jschardet's names for the candidates, and TextDecoder's. Text that is ASCII so far is most likely UTF-8 later on. */
const CANDIDATES: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp1250: 'windows-1250',
  cp1251: 'windows-1251',
  cp1252: 'windows-1252',
  cp1253: 'windows-1253',
  cp1254: 'windows-1254',
  cp1255: 'windows-1255',
  cp1256: 'windows-1256',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
  cp932: 'shift_jis',
  cp949: 'euc-kr',
  'mac-roman': 'macintosh',
};
const COMMONEST = 'cp1252';
/** The bytes of ASCII that are kept on each side of any others. More would let columns in English outvote them. */
const CONTEXT = 10;
const DECLARATION = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)/;
const WORD = /[\w\P{ASCII}]+/u;
const WORD_BYTES = 12;

/** A zero is half of a letter in UTF-16. */
const isAscii = (byte: number) => byte > 0 && byte < 0x80;

function tryDecoder(encoding: string | undefined): TextDecoder | undefined {
  try {
    return encoding === undefined ? undefined : new TextDecoder(encoding);
  } catch {
    return undefined;
  }
}

export function decoderFor(encoding: string): TextDecoder {
  const decoder = tryDecoder(encoding);
  if (decoder) return decoder;
  throw new InputError(`"${encoding}" is not an encoding. Names look like utf-8, windows-1251 or shift_jis.`);
}

/** The sample for jschardet, which scores only the first 16 KB: the bytes less the middle of each long run of ASCII. */
function excerpt(head: Uint8Array): Uint8Array {
  const kept = new Uint8Array(head.length);
  let length = 0;
  for (let at = 0; at < head.length;) {
    const start = at;
    while (at < head.length && isAscii(head[at]!)) at++;
    const cut = Math.min(start + CONTEXT, at);
    for (let from = start; from < cut; from++) kept[length++] = head[from]!;
    // An even number is left out, which keeps the pairs of UTF-16 whole.
    const resumed = cut + 2 * Math.max(0, (at - CONTEXT - cut) >> 1);
    for (let from = resumed; from <= at && from < head.length; from++) kept[length++] = head[from]!;
    at++;
  }
  return kept.subarray(0, length);
}

export async function detectEncoding(head: Uint8Array): Promise<string> {
  const { chardet } = await import('jschardet'); // Large, and not needed when the encoding is named.
  const { encoding } = chardet.detect(excerpt(head), { includeEncodings: Object.keys(CANDIDATES), compatNames: false });
  const found = encoding === 'utf-16' && head[0] === 0xfe ? 'utf-16be' : CANDIDATES[encoding ?? 'utf-8']!;
  // An editor that saves a file in another encoding leaves its declaration, so Unicode is known by the bytes alone.
  const declared = tryDecoder(DECLARATION.exec(String.fromCharCode(...head.subarray(0, 200)))?.[1])?.encoding;
  return declared && !declared.startsWith('utf') && (encoding === 'ascii' || !found.startsWith('utf'))
    ? declared
    : found;
}

/** The word around a byte, as an encoding reads it. */
function wordAt(head: Uint8Array, at: number, encoding: string): string {
  const isLetter = (byte = 0) => byte >= 0x80 || /\w/.test(String.fromCharCode(byte));
  let start = at;
  while (at - start < WORD_BYTES && isLetter(head[start - 1])) start--;
  const text = decoderFor(encoding).decode(head.subarray(start, at + 2 * WORD_BYTES), { stream: true });
  return WORD.exec(text)?.[0] ?? '';
}

/** A word as it was read. Only Unicode can be told for certain, and whoever knows the language sees a wrong guess at once. */
export function noteEncoding(head: Uint8Array, encoding: string, isNamed: boolean): Note[] {
  const first = encoding.startsWith('utf') ? -1 : head.findIndex((byte) => byte >= 0x80);
  if (first < 0) return [];
  // Encodings of Latin letters share many of them, so the word is one that the commonest would read otherwise.
  const letters = (name: string) =>
    Array.from({ length: 256 }, (_, byte) => decoderFor(name).decode(Uint8Array.of(byte)));
  const own = letters(encoding);
  const western = letters(CANDIDATES[COMMONEST]!);
  const at = Math.max(
    first,
    head.findIndex((byte) => byte >= 0x80 && own[byte] !== western[byte]),
  );
  const word = wordAt(head, at, encoding);
  const text = `The file is read as ${encoding}, which gives words such as ${quote(word)}.`;
  const mayBeWestern = own[head[at]!] !== western[head[at]!] && /\p{sc=Latin}|^.$/u.test(word);
  const rival = mayBeWestern ? CANDIDATES[COMMONEST]! : 'utf-8';
  const other = wordAt(head, at, rival);
  if (isNamed || other.includes('\uFFFD') || !/[^\w]/.test(other)) return [{ text, option: 'encoding' }];
  return [{ text: `${text} As ${rival} that is ${quote(other)}. Which is right?`, option: 'encoding', unsure: true }];
}

/** What a joined file's notes leave open about its encoding, to stand among those of the main file. */
export function encodingDoubts(name: string, notes: Note[]): Note[] {
  return notes
    .filter(({ option, unsure }) => unsure && option === 'encoding')
    .map((note) => ({ ...note, text: `${name}: ${note.text}` }));
}
