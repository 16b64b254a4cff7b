import { InputError } from '../../../core/errors.ts';
import { fieldTooLong, LONGEST_LINE, MOST_BYTES, tooManyBytes } from '../../limits.ts';
import { CELLS } from '../../roles/plan.ts';
import { type Bytes, decompress, EXPECTED } from '../../streams/bytes.ts';
import { GLANCE_BYTES, SAMPLE_BYTES, type TextFile } from '../../streams/text.ts';
import { mergeFiller, readSheetRows, type Row, type Shared } from './rows.ts';

const PIECE_LENGTH = 1 << 16;

const lengthOf = ({ cells }: Row) => cells.reduce((sum, { length }) => sum + length, cells.length);
const firstFilled = ({ cells }: Row) => cells.findIndex(Boolean);

/** The column in which the table starts. A title may stand further left. */
function leftEdge(head: Row[]): number {
  const full = head.filter(({ cells }) => cells.filter(Boolean).length > 1);
  const starts = (2 * full.length > head.length ? full : head).map(firstFilled).filter((column) => column >= 0);
  return starts.reduce((least, column) => Math.min(least, column), starts[0] ?? 0);
}

/** Whether a row starts further right than the one above it, as it does under a merged cell. */
const mayHaveMerges = (head: Row[]) =>
  head.some(
    (row, at) => at > 0 && row.number === head[at - 1]!.number + 1 && firstFilled(row) > firstFilled(head[at - 1]!),
  );

/** Opens a sheet as lines of cells, each on the line that has its row's number. */
export async function openSheet(bytes: Bytes, shared: Shared, isGlance = false): Promise<TextFile> {
  const stream = decompress(bytes);
  const batches = readSheetRows(stream, shared);
  const head: Row[] = [];
  const enough = isGlance ? GLANCE_BYTES : SAMPLE_BYTES;
  let length = 0;
  let sampled = 0;
  // A wide sheet's rows can be very long.
  for (let next; (length < enough || sampled < 4) && !(next = await batches.next()).done;) {
    for (const row of next.value) {
      if (lengthOf(row) > LONGEST_LINE) throw fieldTooLong(row.number);
      if (length < enough || sampled < 4) {
        length += lengthOf(row);
        sampled++;
      }
      head.push(row);
    }
  }
  if (head.length === 0) throw new InputError(`The sheet is empty. ${EXPECTED}`);
  const fill = !isGlance && mayHaveMerges(head) ? await mergeFiller(bytes) : undefined;
  if (fill) head.forEach(fill);
  const left = leftEdge(head);

  function lineWriter(): (row: Row) => string {
    let previous = 0;
    let written = 0;
    return (row) => {
      // One shared text can fill any number of cells.
      const size = lengthOf(row);
      if (size > LONGEST_LINE) throw fieldTooLong(row.number);
      if ((written += size) > MOST_BYTES) throw tooManyBytes();
      const skipped = '\n'.repeat(row.number - previous - 1);
      previous = row.number;
      return `${skipped}${(left > 0 ? row.cells.slice(left) : row.cells).join(CELLS)}\n`;
    };
  }
  async function* pieces(): AsyncGenerator<string> {
    const toLine = lineWriter();
    let piece = '';
    for (let rows: Row[] | undefined = head; rows; rows = (await batches.next()).value) {
      for (const row of rows) {
        if (rows !== head) fill?.(row);
        if ((piece += toLine(row)).length < PIECE_LENGTH) continue;
        yield piece;
        piece = '';
      }
    }
    await shared.strings.load();
    yield piece;
  }
  return {
    lines: 'cells',
    encoding: 'utf-8',
    sample: head.slice(0, sampled).map(lineWriter()).join(''),
    // Nearly all the work is the XML's, which cannot be shared out.
    large: false,
    pieces: pieces(),
    fractionRead: stream.fractionRead,
    close: () => void batches.return(undefined),
  };
}
