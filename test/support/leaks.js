import { unzipSync } from 'fflate';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fold } from '../../src/core/search.ts';

/** Every byte of a file as text, in lower case and without accents. A workbook or a project is unzipped, with its paths. */
export function everyByte(bytes) {
  const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b;
  const decoded = (image) => String(Buffer.from(image, 'base64'));
  if (!isZip) return fold(String(Buffer.from(bytes)).replace(/(?<=;base64,)[\w+/=]+/g, decoded));
  return Object.entries(unzipSync(bytes))
    .map(([path, member]) => `${fold(path)}\n${everyByte(member)}`)
    .join('\n');
}

export const folderBytes = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, everyByte(readFileSync(join(folder, name)))]));

/** "file: name" for each name that a file has anywhere. */
export const leaks = (files, names) =>
  Object.entries(files).flatMap(([file, text]) =>
    names.filter((name) => text.includes(fold(name))).map((name) => `${file}: ${name}`),
  );

const AUTHORS = ['kowalski', 'Maria Gonzalez', 'José Núñez', "Siobhan O'Brien", 'priya_nair', 'quentin', 'Hope'];
const SAYINGS = [
  'kowalski is a fraud and the bus is awful',
  'Gonzalez was lovely about the bus #teamkowalski',
  'Jose Nunez hates the awful park #kowalskiresign',
  "Siobhan's park is lovely, thanks@outsiderbob",
  'u/Throwaway-8812 loves the great bus, says outsiderbob',
  'I hope the awful park closes @quentin #PriyaNair',
  'great park, Priya! See twitter.com/quentin or write to gonzalez@example.org',
];

/** Synthetic posts that name their accounts in every way, with a rejected row and a column that is not read. */
export const NAMED_POSTS = [
  'id,author,time,text,label,display name',
  ...Array.from({ length: 140 }, (_, at) => {
    const saying = SAYINGS[(at + Math.floor(at / 7)) % 7];
    const label = at % 4 ? (saying.includes('awful') ? 'negative' : 'positive') : '';
    return `7700123${at},${AUTHORS[at % 7]},${1.7e9 + 3600 * at},"${saying} number${at}",${label},Zebulon`;
  }),
  '1,ignatius,1700000000,one field,positive,too,many,by kowalski',
].join('\n');

export const NAMES =
  'kowalski maria gonzalez jose nunez siobhan brien priya nair quentin outsiderbob throwaway zebulon ignatius 7700123'.split(
    ' ',
  );
