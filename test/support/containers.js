import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';

/** A zip archive of texts or bytes, by path. */
export const zipOf = (files, options) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([path, file]) => [path, typeof file === 'string' ? strToU8(file) : file]),
    ),
    { mtime: new Date(2020, 0, 1), ...options },
  );

/** A Parquet file of columns, by name. A column is its values, or `{ data, type }`. */
export const parquetOf = (columns, options) =>
  new Uint8Array(
    parquetWriteBuffer({
      columnData: Object.entries(columns).map(([name, column]) => ({
        name,
        ...(column.data ? column : { data: column }),
      })),
      ...options,
    }),
  );

/** Three ratings by ann, bob and cy, written by PyArrow 25 with `compression='none', write_page_checksum=True`. */
export const PARQUET_WITH_CHECKSUMS = Buffer.from(
  `UEFSMRUEFSgVKBXc3pHyBTwVBhUAEgAAAwAAAGFubgMAAABib2ICAAAAY3kVABUUFRQVpJaP3gocFQYVEBUGFQYcAAAAAgAAAAYBAgMkABUEFRQV
  FBXnzPwHPBUEFQASAAABAAAAeAEAAAB5FQAVEhUSFerYl74HHBUGFRAVBhUGHAAAAAIAAAAGAQEDAhUEFTAVMBXIoK+yCzwVBhUAEgAAAAAAAAAA
  8D8AAAAAAAAAQAAAAAAAAAhAFQAVFBUUFaSWj94KHBUGFRAVBhUGHAAAAAIAAAAGAQIDJAAVBBlMNQAYBnNjaGVtYRUGABUMJQIYBHVzZXIlAEwc
  AAAAFQwlAhgEaXRlbSUATBwAAAAVCiUCGAZyYXRpbmcAFgYZHBk8JgAcFQwZNQAGEBkYBHVzZXIVABYGFpYBFpYBJlgmCCksFQQVABUCABUAFRAV
  AgA8FhAZBhkmAAYAAAAmABwVDBk1AAYQGRgEaXRlbRUAFgYWfhZ+JtgBJp4BKSwVBBUAFQIAFQAVEBUCADwWBhkGGSYABgAAACYAHBUKGTUABhAZ
  GAZyYXRpbmcVABYGFp4BFp4BJvQCJpwCKSwVBBUAFQIAFQAVEBUCADwpBhkmAAYAAAAWsgMWBiYIFrIDACggcGFycXVldC1jcHAtYXJyb3cgdmVy
  c2lvbiAyNS4wLjEZPBwAABwAABwAAAAyAQAAUEFSMQ==`,
  'base64',
);

export const columnsOf = ([header, ...rows]) =>
  Object.fromEntries(header.map((name, at) => [name, rows.map((row) => row[at])]));
export const csvOf = (rows) => rows.map((row) => `${row.join(',')}\n`).join('');

const escape = (text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
const LINK = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/**
 * The files of a workbook as Excel lays it out, with shared texts. A sheet is its rows, or `{ rows, state, merges }`.
 * A cell is a value, `{ value, format }` with a format's number or code, or `{ xml }` for all after its reference.
 */
export function workbookFiles(sheets, { date1904 = false } = {}) {
  const [texts, formats] = [[], [0]];
  const placeIn = (list, entry) => (list.includes(entry) ? list.indexOf(entry) : list.push(entry) - 1);
  function contents(cell) {
    if (typeof cell === 'string') return `t="s"><v>${placeIn(texts, cell)}</v>`;
    if (typeof cell === 'boolean') return `t="b"><v>${+cell}</v>`;
    return cell.xml ?? `s="${placeIn(formats, cell.format ?? 0)}"><v>${cell.value ?? cell}</v>`;
  }
  const rowXml = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, at) => (cell === null ? '' : `<c r="${String.fromCharCode(65 + at)}${row + 1}" ${contents(cell)}</c>`)).join('')}</row>`;
  const sheetXml = ({ rows, merges = [] }) =>
    `<worksheet><sheetData>${rows.map(rowXml).join('')}</sheetData><mergeCells>${merges.map((range) => `<mergeCell ref="${range}"/>`).join('')}</mergeCells></worksheet>`;
  const listed = Object.entries(sheets).map(([name, sheet], at) => ({
    name,
    at,
    ...(sheet.rows ? sheet : { rows: sheet }),
  }));
  const each = (list, toXml) => list.map(toXml).join('');
  const link = (id, type, target) => `<Relationship Id="${id}" Type="${LINK}/${type}" Target="${target}"/>`;
  const idOf = (format, at) => (typeof format === 'number' ? format : 164 + at);
  return {
    '[Content_Types].xml': '<Types/>',
    ...Object.fromEntries(listed.map((sheet) => [`xl/worksheets/s${sheet.at}.xml`, sheetXml(sheet)])),
    'xl/workbook.xml': `<workbook xmlns:r="${LINK}"><workbookPr date1904="${+date1904}"/><sheets>${each(listed, ({ name, at, state = 'visible' }) => `<sheet name="${escape(name)}" state="${state}" r:id="r${at}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each(listed, ({ at }) => link(`r${at}`, 'worksheet', `worksheets/s${at}.xml`))}${link('t', 'sharedStrings', '/xl/sharedStrings.xml')}${link('s', 'styles', 'styles.xml')}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${each(texts, (text) => `<si><t>${escape(text)}</t></si>`)}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${each(formats, (format, at) => (typeof format === 'string' ? `<numFmt numFmtId="${idOf(format, at)}" formatCode="${escape(format)}"/>` : ''))}</numFmts><cellXfs>${each(formats, (format, at) => `<xf numFmtId="${idOf(format, at)}"/>`)}</cellXfs></styleSheet>`,
  };
}

export const workbookOf = (sheets, options) => zipOf(workbookFiles(sheets, options));

/** Forty users' ratings of twelve items with codes such as 00731, under a header. */
export const RATINGS = [
  ['user', 'item', 'rating'],
  ...Array.from({ length: 240 }, (_, at) => [
    `u${Math.floor(at / 6)}`,
    `00${731 + ((5 * at + Math.floor(at / 12)) % 12)}`,
    1 + ((7 * at) % 9) / 2,
  ]),
];
export const TITLES = [
  ['item', 'title', 'genre'],
  ...Array.from({ length: 12 }, (_, at) => [`00${731 + at}`, `The film ${at}`, at % 2 ? 'Drama' : 'Comedy']),
];
export const LINKS = [['source', 'target'], ...Array.from({ length: 30 }, (_, at) => [`n${at}`, `n${(at + 1) % 30}`])];
