import { EXPECTED } from '../streams/bytes.ts';
import type { RefusedFormat } from './format.ts';

const UNPACK = 'Unpack it, and open the file inside.';
const SAVE_AS = 'Save it as .xlsx or CSV.';
export const NESTED = `This is an archive inside another. ${UNPACK}`;

/** Files that people bring and that cannot be read. */
/* oxlint-disable no-control-regex */
export const OTHER_FILES: RefusedFormat[] = [
  {
    magic: /^\xd0\xcf\x11\xe0/,
    refusal: `This is an old Excel file (.xls), or one with a password. ${SAVE_AS} Leave out any password.`,
  },
  { magic: /^PK\x03\x04/, refusal: NESTED },
  { magic: /^7z\xbc\xaf/, refusal: `This is a 7z archive. ${UNPACK}` },
  { magic: /^Rar!\x1a/, refusal: `This is a RAR archive. ${UNPACK}` },
  { magic: /^BZh\d1AY&SY/, refusal: `This is a bzip2 archive. ${UNPACK}` },
  { magic: /^\xfd7zXZ/, refusal: `This is an xz archive. ${UNPACK}` },
  { magic: /^\x28\xb5\x2f\xfd/, refusal: `This is a Zstandard archive. ${UNPACK}` },
  { magic: /^[^]{257}ustar(\0| {2}\0)/, refusal: `This is a tar archive. ${UNPACK}` },
  { magic: /^%PDF-/, refusal: `This is a PDF document. ${EXPECTED}` },
  { magic: /^SQLite format 3\0/, refusal: 'This is an SQLite database. Export a table as CSV.' },
  { magic: /^(ARROW1\0|FEA1\0)/, refusal: 'This is an Arrow or Feather file. Save it as Parquet or CSV.' },
  { entry: 'xl/workbook.bin', refusal: `This is a binary Excel workbook (.xlsb). ${SAVE_AS}` },
  { entry: 'META-INF/manifest.xml', refusal: `This is an OpenDocument file. ${SAVE_AS}` },
  { entry: 'Index/Document.iwa', refusal: `This is a Numbers or Pages file. ${SAVE_AS}` },
  { entry: 'word/document.xml', refusal: `This is a Word document. ${EXPECTED}` },
  { entry: 'ppt/presentation.xml', refusal: `This is a PowerPoint file. ${EXPECTED}` },
];
/* oxlint-enable no-control-regex */

/** Read as a table, each of these would give a network of nonsense. */
export const OTHER_GRAPHS: RefusedFormat[] = Object.entries({
  DOT: /^\s*(strict )?(di)?graph\b[^\n[]*\{\s*$/m,
  LEDA: /^LEDA\.GRAPH/m,
  'UCINET DL': /^\s*dl\b[\s,]+n[rc]?\s*=/i,
  LGL: /^(# \S+\n([^#\s]\S*( \S+)?\n)+){3}/,
  'Trivial Graph': /^(\d+( .*)?\n)+#\n\d+ \d+/,
  'multiline adjacency list': /^(#.*\n)*\S+ \d+\n\S+ \{.*\}\n/,
}).map(([name, mark]) => ({
  mark,
  refusal: `This is a graph in ${name} format, which cannot be read. Save it as GraphML or as an edge list.`,
}));

export const OTHER_XML: RefusedFormat = {
  mark: /^\s*<(\?xml|!doctype|html)/i,
  refusal: `This is XML or a web page. ${EXPECTED}`,
};
