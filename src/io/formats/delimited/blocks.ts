import { fieldTooLong, LONGEST_FIELD, LONGEST_LINE } from '../../limits.ts';
import { CELLS, type Dialect, NO_DELIMITER } from '../../roles/plan.ts';

const BLOCK_LENGTH = 1 << 15;

/** Whole records, which a worker can parse without seeing the rest of the file. */
export interface Block {
  /** Ends with a line end. */
  text: string;
  firstLine: number;
  lines: number;
  /** The start and end in `text` of each record whose quotes do not pair up. */
  broken: [start: number, end: number][];
}

export function occurrences(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) count++;
  return count;
}

/** Turns runs of spaces and tabs outside quotes into one space, and drops those around a line. */
function squeezeSpaces(text: string): string {
  if (!/ {2}|\t|^ | $/m.test(text)) return text;
  return text.replace(/("[^"\n]*")|[ \t]+/g, (_, quoted?: string) => quoted ?? ' ').replace(/^ | $/gm, '');
}

/** The quote that ends the field opened at `open`, passing over doubled quotes; or −1. */
function closingQuote(text: string, open: number): number {
  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  return close;
}

function endsField(text: string, close: number, delimiter: string): boolean {
  let next = close + 1;
  while (text[next] === ' ' && delimiter !== ' ') next++;
  return text[next] === '\n' || text.startsWith(delimiter, next);
}

/** A stray quote and a later inch mark look like one long field. The lines between give it away: each is a full row. */
function swallowsRows(record: string, { delimiter, width }: Dialect): boolean {
  const lines = record.split('\n');
  return lines.length > 2 && width > 1 && lines.every((line) => occurrences(line, delimiter) === width - 1);
}

/**
 * Takes the whole records from the front of `lines`, which ends with a line end. PapaParse would read on from a stray
 * quote to the next one, so such records are found here and parsed apart.
 */
export function takeBlock(lines: string, firstLine: number, dialect: Dialect, isLast: boolean) {
  const { delimiter } = dialect;
  const text = delimiter === ' ' ? squeezeSpaces(lines) : lines;
  const broken: Block['broken'] = [];
  let end = text.length;
  let recordStart = 0;
  let lineEnd = text.indexOf('\n');
  for (
    let open = dialect.json || delimiter === NO_DELIMITER || delimiter === CELLS ? -1 : text.indexOf('"');
    open >= 0;
    open = text.indexOf('"', open + 1)
  ) {
    for (; lineEnd < open; lineEnd = text.indexOf('\n', recordStart)) recordStart = lineEnd + 1;
    if (open !== recordStart && !text.endsWith(delimiter, open)) continue;
    const close = closingQuote(text, open);
    if (close < 0 && !isLast && text.length - open < 4 * LONGEST_FIELD) {
      end = recordStart;
      break;
    }
    const closingLineEnd = close > lineEnd ? text.indexOf('\n', close) : lineEnd;
    const spansRows = close > lineEnd && swallowsRows(text.slice(recordStart, closingLineEnd), dialect);
    if (close >= 0 && endsField(text, close, delimiter) && !spansRows) {
      open = close;
      lineEnd = closingLineEnd;
    } else {
      broken.push([recordStart, lineEnd + 1]);
      open = lineEnd;
    }
  }
  const taken = text.slice(0, end);
  return { block: { text: taken, firstLine, lines: occurrences(taken, '\n'), broken }, rest: text.slice(end) };
}

/** Cuts a stream of text into blocks. */
export async function* cutBlocks(pieces: AsyncIterable<string>, dialect: Dialect): AsyncGenerator<Block> {
  let pending = '';
  let line = 1;
  let enough = BLOCK_LENGTH;
  for await (const piece of pieces) {
    pending += piece;
    if (pending.length < enough) continue;
    const wholeLines = pending.lastIndexOf('\n') + 1;
    const { block, rest } = takeBlock(pending.slice(0, wholeLines), line, dialect, false);
    pending = rest + pending.slice(wholeLines);
    line += block.lines;
    if (block.lines > 0) yield block;
    if (pending.length > LONGEST_LINE) throw fieldTooLong(line);
    enough = Math.max(BLOCK_LENGTH, 2 * pending.length); // Doubling keeps the rescans of a long record linear.
  }
  yield takeBlock(`${pending}\n`, line, dialect, true).block;
}
