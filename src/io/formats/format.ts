import type { Kind } from '../roles/plan.ts';
import type { Bytes } from '../streams/bytes.ts';
import type { TextFile, TextOptions } from '../streams/text.ts';
import type { GraphBuilder, GraphParser } from './graph/builder.ts';

/** One table or graph in a file. A file's only one has no name. */
export interface TableSource {
  name: string;
  /** In bytes, unpacked. */
  size: number;
  isSheet?: boolean;
  isHidden?: boolean;
  open(options: TextOptions): Promise<TextFile>;
}

/** A format is known by what a file holds, whatever it is called. `magic` is tried on its first bytes, as Latin-1. */
type ByBytes = { magic: RegExp };
/** The path of a file that every zip archive of the format has. */
type ByEntry = { entry: string };
/** Tried on the start of the decoded text. `as` is what the user says that the file holds. */
type ByText = { mark: RegExp | ((sample: string, as?: Kind) => boolean) };

/** In an archive, a file with one of these `extensions` is unpacked first, since it is not read from start to end. */
type Tables<From> = { name: string; extensions: string[]; list(from: From): Promise<TableSource[]> };

export type BinaryFormat = ByBytes & Tables<Blob>;
export type ZippedFormat = ByEntry & Tables<Map<string, Bytes>>;
export type TextFormat = ByText & { name: string; toTable(file: TextFile): Promise<TextFile> };
export type GraphFormat = ByText & { name: string; parser(graph: GraphBuilder): GraphParser };
export type RefusedFormat = (ByBytes | ByEntry | ByText) & { refusal: string };
export type Format = BinaryFormat | ZippedFormat | TextFormat | GraphFormat;

export const defineFormat = <Name extends string>(format: Format & { name: Name }) => format;
