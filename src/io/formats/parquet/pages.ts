// hyparquet 1.35 has no public way to see a page before it is decoded, so this file alone imports its inner modules.
// It bounds no run and reads no checksum: unchecked, one wrong byte can hang it.
import CRC32 from 'crc-32';
import type { ColumnMetaData, Compressors, SchemaElement } from 'hyparquet';
import { compressors as unpackers } from 'hyparquet-compressors';
import { parquetHeader } from 'hyparquet/src/column.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel, getSchemaPath } from 'hyparquet/src/schema.js';
import { readVarInt } from 'hyparquet/src/thrift.js';
import { damaged } from '../../streams/bytes.ts';

type Check = (page: Uint8Array) => void;

/** A page may be this large whatever its column says, since some writers misstate the total. */
const USUAL_PAGE_BYTES = 1 << 26;
/** Writers round a run up to a whole block. */
const RUN_PADDING = 1 << 16;

export function expect(isSound: boolean): void {
  if (!isSound) throw damaged('Parquet file');
}

const viewOf = ({ buffer, byteOffset, length }: Uint8Array) => new DataView(buffer, byteOffset, length);

/** Walks the runs of repeated or bit-packed values. None may be far longer than its page. */
function checkRuns(bytes: Uint8Array, bits: number, values: number): void {
  const reader = { view: viewOf(bytes), offset: 0 };
  for (let seen = 0; seen < values;) {
    const header = readVarInt(reader);
    const count = header & 1 ? 8 * (header >> 1) : header >> 1;
    expect(count >= 0 && (seen += count) <= values + RUN_PADDING);
    reader.offset += header & 1 ? (count * bits) / 8 : Math.ceil(bits / 8);
    if (reader.offset >= bytes.length) return;
  }
}

/** The check of each packed page, by where it ends in its column's bytes. It is made when the page is unpacked. */
const waiting = new WeakMap<ArrayBufferLike, Map<number, Check>>();

export const compressors: Compressors = Object.fromEntries(
  Object.entries(unpackers).map(([codec, unpack]) => [
    codec,
    (input: Uint8Array, length: number) => {
      const page = unpack(input, length);
      waiting.get(input.buffer)?.get(input.byteOffset + input.length)?.(page);
      return page;
    },
  ]),
);

/** Checks the sizes and any checksum that each page of a column states, and the lengths of its runs. */
export function checkPages(bytes: ArrayBuffer, column: ColumnMetaData, schema: SchemaElement[]): void {
  const reader = { view: new DataView(bytes), offset: 0 };
  const mostBytes = Math.max(USUAL_PAGE_BYTES, Number(column.total_uncompressed_size));
  const path = getSchemaPath(schema, column.path_in_schema);
  const levelBits = [getMaxRepetitionLevel(path), getMaxDefinitionLevel(path)].map((most) => 32 - Math.clz32(most));
  const checks = new Map<number, Check>();
  waiting.set(bytes, checks);

  /** Returns what follows the levels. In the first version of pages, each kind starts with its length. */
  function checkLevels(page: Uint8Array, values: number, lengths?: number[]): Uint8Array {
    levelBits.forEach((bits, kind) => {
      const start = lengths || bits === 0 ? 0 : 4;
      const length = lengths ? lengths[kind]! : bits && viewOf(page).getUint32(0, true);
      expect(length >= 0 && start + length <= page.length);
      if (bits > 0) checkRuns(page.subarray(start, start + length), bits, values);
      page = page.subarray(start + length);
    });
    return page;
  }

  for (let left = Number(column.num_values); left > 0;) {
    const header = parquetHeader(reader);
    const { data_page_header: first, data_page_header_v2: second, uncompressed_page_size: size } = header;
    const { num_values: values = 0, encoding } = first ?? second ?? {};
    const nulls = second?.num_nulls ?? 0;
    const words = header.dictionary_page_header?.num_values ?? 0;
    expect(header.compressed_page_size >= 0 && size <= mostBytes && words <= 8 * size);
    expect(nulls >= 0 && nulls <= values && values <= left);
    const page = new Uint8Array(bytes, reader.offset, header.compressed_page_size);
    expect(header.crc === undefined || header.crc === CRC32.buf(page));
    reader.offset += page.length;
    left -= values;
    if (values === 0) continue;

    const rest = second
      ? checkLevels(page, values, [second.repetition_levels_byte_length, second.definition_levels_byte_length])
      : page;
    const check: Check = (unpacked) => {
      const data = second ? unpacked : checkLevels(unpacked, values);
      if (encoding?.endsWith('_DICTIONARY') && data.length > 1) checkRuns(data.subarray(1), data[0]!, values - nulls);
      else if (encoding === 'RLE' && data.length > 4) checkRuns(data.subarray(4), 1, values - nulls);
    };
    if (column.codec === 'UNCOMPRESSED' || second?.is_compressed === false) check(rest);
    else checks.set(reader.offset, check);
  }
}
