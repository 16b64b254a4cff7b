import { gather, NONE, where } from '../../core/columns.ts';
import type { RowCounts } from '../table/ledger.ts';
import type { Table, TextColumn } from '../table/table.ts';
import { forEachRepeat } from './repeats.ts';

/** One entry a post in each column. Posts with the same text share an entry of its dictionary. */
export interface PostsContent extends Partial<Record<'id' | 'author' | 'label' | 'reply' | 'language', TextColumn>> {
  count: number;
  text: TextColumn;
  /** Unix seconds, or NaN. */
  time?: Float64Array;
  /** The user's embeddings: as many numbers for each post, and zeros for one that has none. */
  vector?: Float32Array;
  /** The line of the file on which each post starts. An older project does not have them. */
  lines?: Uint32Array;
  rows: RowCounts;
}

export function cellOf(column: TextColumn | undefined, post: number): string | undefined {
  return column?.dictionary.ids[column.indices[post]!];
}

/** Rows with the same id and text are one post, and the first counts. The id alone may have been rounded by a spreadsheet. */
export function toPosts({ lines, texts, values, ledger }: Table): PostsContent {
  const keep = new Uint8Array(lines.length).fill(1);
  const { id, text } = texts as Table['texts'] & { text: TextColumn };
  if (id && id.dictionary.size < lines.length) {
    const hasId = Uint8Array.from(id.indices, (index) => +(index !== NONE));
    const ids = { indices: id.indices, size: id.dictionary.size };
    forEachRepeat({ indices: text.indices, size: text.dictionary.size }, ids, hasId, (_, repeat) => (keep[repeat] = 0));
  }
  const kept = where(keep, 1);
  const filled = Object.entries(texts).filter(([, { dictionary }]) => dictionary.size > 0);
  const columns = filled.map(([role, { indices, dictionary }]) => [
    role,
    { indices: gather(indices, kept), dictionary },
  ]);
  const time = values.time?.some((value) => !Number.isNaN(value)) ? gather(values.time, kept) : undefined;
  return {
    ...Object.fromEntries(columns),
    count: kept.length,
    time,
    vector: values.vector && gather(values.vector, kept, values.vector.length / lines.length),
    lines: gather(lines, kept),
    rows: ledger.count(kept.length, lines.length - kept.length),
  };
}
