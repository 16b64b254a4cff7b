import { InputError } from '../../../core/errors.ts';
import { damaged } from '../../streams/bytes.ts';
import { checkNesting, parseJson } from './parse.ts';
import { toRecords } from './shapes.ts';

/** Such a file must be in memory whole. */
export const LONGEST_WHOLE = 200_000_000;

export const tooLongForWhole = () =>
  new InputError('JSON in this layout can hold 200 MB at most. Save it with one record a line.');

export function parseWhole(text: string): object {
  checkNesting(text, 1);
  const whole = parseJson(text);
  if (!whole) throw damaged('JSON file');
  return whole;
}

/** JSON that is not a run of records, as one record a line. */
export async function wholeToLines(pieces: AsyncIterable<string>): Promise<string[]> {
  let text = '';
  for await (const piece of pieces) if ((text += piece).length > LONGEST_WHOLE) throw tooLongForWhole();
  return toRecords(parseWhole(text)).map((record) => `${JSON.stringify(record)}\n`);
}
