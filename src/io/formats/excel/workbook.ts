import { InputError } from '../../../core/errors.ts';
import { type Bytes, damaged, EXPECTED } from '../../streams/bytes.ts';
import { textPieces } from '../../streams/text.ts';
import { type Element, xmlParser } from '../../streams/xml.ts';
import type { TableSource } from '../format.ts';
import { type NumberStyle, styleFor } from './numbers.ts';
import { openSheet } from './sheet.ts';
import { SharedStrings } from './strings.ts';

type Attributes = Element['attributes'];

/** For the parts that only list sheets and styles. */
const MOST_LIST_BYTES = 50_000_000;
/** A sheet with no cells is no larger. */
const EMPTY_SHEET_BYTES = 8192;

/** The attributes of a part's elements, by "parent/name". */
async function readPart(bytes: Bytes | undefined, wanted: string[]): Promise<Attributes[][]> {
  const found = wanted.map((): Attributes[] => []);
  if (!bytes) return found;
  if (bytes.size > MOST_LIST_BYTES)
    throw new InputError('The workbook has too many styles or names. Save the sheet as CSV.');
  const parser = xmlParser(
    'Excel',
    [],
    ({ name, attributes }, path) => found[wanted.indexOf(`${path.at(-1)?.name}/${name}`)]?.push(attributes),
    () => {},
  );
  for await (const piece of textPieces(bytes)) parser.write(piece);
  parser.end();
  return found;
}

async function readStyles(bytes: Bytes | undefined, startsIn1904: boolean): Promise<NumberStyle[]> {
  const [formats, styles] = await readPart(bytes, ['numFmts/numFmt', 'cellXfs/xf']);
  const codes = new Map(formats!.map(({ numFmtId, formatCode }) => [numFmtId, formatCode?.slice(0, 255)]));
  return styles!.map(({ numFmtId }) => styleFor(Number(numFmtId), codes.get(numFmtId), startsIn1904));
}

async function isEmpty(sheet: Bytes): Promise<boolean> {
  return sheet.size < EMPTY_SHEET_BYTES && (await readPart(sheet, ['c/v', 'c/is'])).flat().length === 0;
}

/** The sheets of an .xlsx workbook that have cells, from the files of its archive. */
export async function listSheets(files: Map<string, Bytes>): Promise<TableSource[]> {
  const byPath = new Map([...files].map(([path, bytes]) => [path.toLowerCase(), bytes]));
  const [sheets, settings] = await readPart(byPath.get('xl/workbook.xml'), ['sheets/sheet', 'workbook/workbookPr']);
  const [links] = await readPart(byPath.get('xl/_rels/workbook.xml.rels'), ['Relationships/Relationship']);
  if (sheets!.length === 0) throw damaged('workbook');
  const fileOf = ({ Target: target = '' }: Attributes = {}) =>
    byPath.get((target.startsWith('/') ? target.slice(1) : `xl/${target}`).toLowerCase());
  const ofType = (type: string) => fileOf(links!.find(({ Type }) => Type?.endsWith(`/${type}`)));
  const strings = new SharedStrings(ofType('sharedStrings'));
  const styles = await readStyles(ofType('styles'), /^(1|true)$/.test(settings![0]?.date1904 ?? ''));

  const byId = new Map(links!.map((link) => [link.Id, link]));
  const members: TableSource[] = [];
  for (const sheet of sheets!) {
    const link = byId.get(Object.entries(sheet).find(([key]) => key.endsWith(':id'))?.[1]);
    // A chart can be a sheet of its own.
    if (link && !link.Type?.endsWith('/worksheet')) continue;
    const bytes = fileOf(link);
    if (!bytes) throw damaged('workbook');
    if (await isEmpty(bytes)) continue;
    members.push({
      name: sheet.name || `Sheet${members.length + 1}`,
      size: bytes.size,
      isSheet: true,
      isHidden: /hidden/i.test(sheet.state ?? ''),
      open: ({ isGlance }) => openSheet(bytes, { strings, styles }, isGlance),
    });
  }
  if (members.length === 0) throw new InputError(`The workbook is empty. ${EXPECTED}`);
  return members;
}
