import { DAY, SERIAL_OF_1970 } from '../../table/dates.ts';

/** Turns a number as the workbook stores it into text. */
export type NumberStyle = (stored: string) => string;

/** Days from the usual start of serials to that of old Mac workbooks. */
const SHIFT_OF_1904 = 1462;
const LAST_SERIAL = 2_958_465;

/** Excel stores 17 digits and means 15: 4.0999999999999996 is 4.1. */
export const plainNumber: NumberStyle = (stored) =>
  /^-?\d+$/.test(stored) || !Number.isFinite(parseFloat(stored))
    ? stored
    : String(Number(Number(stored).toPrecision(15)));

/** The formats that a workbook does not spell out, and that show a date. */
const isBuiltInDate = (id: number) =>
  (id >= 14 && id <= 17) || id === 22 || (id >= 27 && id <= 31) || id === 36 || (id >= 50 && id <= 58);

function dateStyle(shift: number): NumberStyle {
  return (stored) => {
    const serial = Number(stored) + shift;
    if (!(serial >= 0 && serial <= LAST_SERIAL)) return plainNumber(stored);
    const time = new Date(1000 * Math.round((serial - SERIAL_OF_1970) * DAY)).toISOString();
    return Number.isInteger(serial) ? time.slice(0, 10) : `${time.slice(0, 10)} ${time.slice(11, 19)}`;
  };
}

/** A format counts only where it changes what a number means: a date, or a code such as 00731. */
export function styleFor(id: number, code: string | undefined, startsIn1904: boolean): NumberStyle {
  const [first = ''] = (code ?? '').split(';');
  const symbols = first.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]|general/gi, '');
  if (code === undefined ? isBuiltInDate(id) : /[dy]|mmm/i.test(symbols))
    return dateStyle(startsIn1904 ? SHIFT_OF_1904 : 0);
  if (!/^0{2,}$/.test(first)) return plainNumber;
  return (stored) => (/^\d+$/.test(stored) ? stored.padStart(first.length, '0') : plainNumber(stored));
}
