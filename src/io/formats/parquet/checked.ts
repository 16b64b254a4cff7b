import { type AsyncBuffer, type ColumnMetaData, type FileMetaData, parquetMetadataAsync } from 'hyparquet';
import { InputError } from '../../../core/errors.ts';
import { MOST_BYTES, MOST_ROWS, tooManyBytes, tooManyRows } from '../../limits.ts';
import { readSlice } from '../../streams/bytes.ts';
import { checkPages, compressors, expect } from './pages.ts';

// hyparquet trusts each size and offset in a file, so one wrong byte could end the process. They are checked here first.

function checkSizes({ row_groups: groups, num_rows: stated }: FileMetaData, columns: ColumnMetaData[]): number {
  const rows = groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  expect(rows === Number(stated) && groups.every((group) => group.num_rows >= 0));
  if (rows > MOST_ROWS) throw tooManyRows(MOST_ROWS);
  if (rows === 0) throw new InputError('The file has a header but no rows under it.');
  if (columns.reduce((sum, column) => sum + Number(column.total_uncompressed_size), 0) > MOST_BYTES)
    throw tooManyBytes();
  return rows;
}

/** What hyparquet needs to read a file, and its number of rows. */
export async function openChecked(blob: Blob) {
  const columnAt = new Map<number, ColumnMetaData>();
  async function read(start: number, end = blob.size): Promise<ArrayBuffer> {
    expect(Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start <= end && end <= blob.size);
    const { buffer } = await readSlice(blob, start, end);
    const column = columnAt.get(start);
    if (column) checkPages(buffer, column, metadata.schema);
    return buffer;
  }
  const file: AsyncBuffer = {
    byteLength: blob.size,
    slice(start, end) {
      const reading = read(start, end);
      reading.catch(() => {}); // It may be asked for ahead of time, and never awaited.
      return reading;
    },
  };
  const metadata = await parquetMetadataAsync(file);
  const columns = metadata.row_groups.flatMap((group) => group.columns.flatMap((chunk) => chunk.meta_data ?? []));
  for (const column of columns) columnAt.set(Number(column.dictionary_page_offset || column.data_page_offset), column);
  // Without the index of pages, a column is always fetched from its start, where it is checked.
  return { rows: checkSizes(metadata, columns), source: { file, metadata, compressors, useOffsetIndex: false } };
}
