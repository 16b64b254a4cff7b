import { checkDepth } from '../../limits.ts';

/** A whole number too long for a double, or a string, which is passed over. */
const LONG_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])(-?\d{16,})(?![\d.eE])/g;
const LOOSE = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity|,(?=\s*[\]}])/g;
/** A shorter line costs little to parse, however deep it is. */
const UNCHECKED_LENGTH = 1 << 14;

/** Refuses deep nesting before the parser has built it, which takes fifty times the text's size. */
export function checkNesting(text: string, line: number): void {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const letter = text[at];
    if (letter === '"') while (++at < text.length && text[at] !== '"') at += +(text[at] === '\\');
    else if (letter === '[' || letter === '{') checkDepth(++depth, line);
    else if (letter === ']' || letter === '}') depth--;
    else if (letter === '\n') line++;
  }
}

function parseStrictly(line: string): unknown {
  try {
    const hasLongNumber = /[:,[]\s*-?\d{16}/.test(line);
    return JSON.parse(
      hasLongNumber ? line.replace(LONG_NUMBER, (whole, digits?: string) => (digits ? `"${digits}"` : whole)) : line,
    );
  } catch {
    return undefined;
  }
}

/** Also takes what Python writes for a missing number, and a comma before a closing bracket. */
export function parseJson(text: string): unknown {
  const mend = (whole: string) => (whole[0] === '"' ? whole : whole[0] === ',' ? '' : 'null');
  return parseStrictly(text) ?? (text.trim() ? parseStrictly(text.replace(LOOSE, mend)) : undefined);
}

/** A line of JSON Lines, which may end with a comma. */
export function parseLine(text: string, line: number): unknown {
  if (text.length > UNCHECKED_LENGTH) checkNesting(text, line);
  return parseJson(text.endsWith(',') ? text.slice(0, -1) : text);
}

/** The records of some lines in one call, which is quicker, or nothing if any line needs a closer look. */
export function parseLines(lines: string[]): unknown[] | undefined {
  if (!lines.every((line) => line[0] === '{' && line.endsWith('}') && line.length <= UNCHECKED_LENGTH))
    return undefined;
  // A string cannot hold a line end, so one that a damaged line leaves open does not run on.
  const records = parseStrictly(`[${lines.join(',\n')}]`) as unknown[] | undefined;
  return records?.length === lines.length ? records : undefined;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
