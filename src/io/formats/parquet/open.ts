import { parquetScan, parquetSchema, type SchemaTree } from 'hyparquet';
import { shortest } from '../../../core/columns.ts';
import { checkDepth, fieldTooLong, LONGEST_FIELD } from '../../limits.ts';
import { CELLS, VALUE_SEPARATOR } from '../../roles/plan.ts';
import { damaged } from '../../streams/bytes.ts';
import { SAMPLE_BYTES, type TextFile } from '../../streams/text.ts';
import { toCell } from '../delimited/grid.ts';
import { openChecked } from './checked.ts';
import { decimalText, takeScale, type Unscaled } from './decimals.ts';
import { expect } from './pages.ts';

/** A column of the table: one of the file's, or a field inside one. */
interface Field {
  path: string[];
  isSingle: boolean;
  /** Of a DECIMAL, the number of its digits that follow the point. */
  scale?: number;
  /** In no list or structure. An empty cell is then null, and undefined means a code that its dictionary lacks. */
  isFlat?: boolean;
  /** A list of reals. Such columns come last. */
  isVector?: boolean;
  /** Dates become Unix seconds, which are several times faster to write and to read. */
  isTime?: boolean;
}

const SAMPLE_ROWS = 2000;
/** A row group can be the whole file. */
const BATCH_ROWS = 1 << 20;
const PIECE_LENGTH = 1 << 16;
const LARGE_ROWS = 400_000;

const leavesOf = (node: SchemaTree): SchemaTree[] =>
  node.children.length > 0 ? node.children.flatMap(leavesOf) : [node];

/** Structures are flattened, as in JSON. Of lists, only those of plain values are kept. */
function fieldsOf(node: SchemaTree): Field[] {
  const { children, path, element } = node;
  checkDepth(path.length, 1);
  // hyparquet cannot decode these, and no role could use them.
  if (element.converted_type === 'INTERVAL' || element.converted_type === 'BSON') return [];
  const isFlat = path.length === 1 && element.repetition_type !== 'REPEATED';
  if (children.length === 0) return [{ path, isSingle: element.type === 'FLOAT', isFlat, scale: takeScale(element) }];
  if (path.length === 0 || children[0]!.element.repetition_type !== 'REPEATED') return children.flatMap(fieldsOf);
  const [leaf, other] = leavesOf(node);
  const { type } = leaf!.element;
  const isVector = type === 'FLOAT' || type === 'DOUBLE';
  return other ? [] : [{ path, isSingle: type === 'FLOAT', isVector, scale: takeScale(leaf!.element) }];
}

function toText(value: unknown, field: Field): string {
  const { isSingle, scale } = field;
  if (scale !== undefined && value !== null && value !== undefined && !Array.isArray(value))
    return decimalText(value as Unscaled, scale);
  if (typeof value === 'string') return toCell(value);
  if (typeof value === 'number') return Number.isNaN(value) ? '' : String(isSingle ? shortest(value) : value);
  if (typeof value === 'bigint' || typeof value === 'boolean') return String(value);
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? '' : value.toISOString();
  if (value instanceof Uint8Array) return Array.from(value, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return Array.isArray(value) ? value.map((part) => toText(part, field)).join(VALUE_SEPARATOR) : '';
}

function cellReader(values: ArrayLike<unknown>, field: Field): (row: number) => string {
  const { path, isTime } = field;
  const keys = path.slice(1);
  if (isTime && keys.length === 0)
    return (row) => toText(values[row] instanceof Date ? values[row].getTime() / 1000 : values[row], field);
  if (keys.length === 0) return (row) => toText(values[row], field);
  return (row) =>
    toText(
      keys.reduce((inner, key) => (inner as Record<string, unknown> | null)?.[key], values[row]),
      field,
    );
}

async function open(blob: Blob): Promise<TextFile> {
  const { rows, source } = await openChecked(blob);
  const fields = fieldsOf(parquetSchema(source.metadata)).sort((a, b) => +!!a.isVector - +!!b.isVector);
  let wanted = fields;
  let done = 0;

  /** The first rows as lines of cells. The columns that are not in `used` stay empty, and are never unpacked. */
  async function* lines(count: number, used: () => Field[]): AsyncGenerator<string> {
    try {
      const scan = await parquetScan(source);
      // Bytes of no stated type are text, unless they are a decimal's.
      const rawScan = await parquetScan({ ...source, utf8: false });
      for (const range of scan.ranges) {
        for (
          let rowStart = range.rowStart, last = Math.min(count, range.rowEnd);
          rowStart < last;
          rowStart += BATCH_ROWS
        ) {
          const rowEnd = Math.min(rowStart + BATCH_ROWS, last);
          const readers = [];
          for (const field of fields) {
            const from = field.scale === undefined ? scan : rawScan;
            const values =
              used().includes(field) && (await from.readColumn({ column: field.path[0]!, rowStart, rowEnd }));
            if (values) expect(values.length === rowEnd - rowStart);
            if (field.isFlat && Array.isArray(values)) expect(!values.includes(undefined));
            readers.push(values ? cellReader(values, field) : () => '');
          }
          let piece = '';
          for (let row = 0; rowStart + row < rowEnd; row++) {
            for (let at = 0; at < readers.length; at++) {
              const cell = readers[at]!(row);
              if (cell.length > LONGEST_FIELD) throw fieldTooLong(rowStart + row + 1);
              piece += cell + (at + 1 < readers.length ? CELLS : '\n');
            }
            if (piece.length < PIECE_LENGTH && rowStart + row + 1 < rowEnd) continue;
            done = rowStart + row + 1;
            yield piece;
            piece = '';
          }
        }
      }
    } catch (cause) {
      throw damaged('Parquet file', cause);
    }
  }

  let sample = '';
  for await (const piece of lines(SAMPLE_ROWS, () => fields)) if ((sample += piece).length > SAMPLE_BYTES) break;
  return {
    lines: 'cells',
    header: fields.map(({ path }) => path.join('.')),
    rows,
    encoding: 'utf-8',
    sample,
    large: rows > LARGE_ROWS,
    pieces: lines(rows, () => wanted),
    select(columns, time) {
      wanted = columns.map((column) => fields[column]!);
      if (time !== undefined) fields[time]!.isTime = true;
    },
    fractionRead: () => done / rows,
    close() {},
  };
}

/** Opens a Parquet file as lines of cells, a row group at a time. */
export function openParquet(file: Blob): Promise<TextFile> {
  return open(file).catch((cause) => Promise.reject(damaged('Parquet file', cause)));
}
