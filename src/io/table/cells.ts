/** Text that a spreadsheet would run as a formula or a reader would skip as a comment, and the escaped form of either. */
export const NEEDS_ESCAPE = /^'*([=+\-@\t\r]|[#%]+(\s|$)|%%|```)/;

export const NO_VALUE = /^(n\/?a|nan|null|none|nil|-+|\?|#n\/a|\\N)?$/i;

export function isSpreadsheetError(cell: string): boolean {
  return /^#(N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!)$/.test(cell);
}

/** A cell as text: without padding, and without the two wrappers that keep a spreadsheet from changing it. */
export function cleanText(cell: string): string {
  const text = cell.trim();
  if (text[0] === "'" && NEEDS_ESCAPE.test(text)) return text.slice(1);
  if (text[0] === '=' && /^="[^"]*"$/.test(text)) return text.slice(2, -1);
  if (!/[^\0-\xff]/.test(text)) return text; // oxlint-disable-line no-control-regex
  // macOS and Windows store the same accented letter in different ways, and East Asian keyboards type codes full width.
  return text.normalize(/^[\w.\-０-９Ａ-Ｚａ-ｚ．－]+$/.test(text) ? 'NFKC' : 'NFC');
}

/**
 * A cell read in the two ways that a column can be written: decimal point or comma; day first or month first.
 * A reading that does not fit is NaN. The column is decided once all of its cells have been seen.
 */
export type Readings = [first: number, second: number];

const WITH_POINT = /^[+-]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const WITH_COMMA = /^[+-]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)(e[+-]?\d+)?$/i;

const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|kr\.?|zł|Kč|元|円)`;
const MONEY = new RegExp(String.raw`^([+-]?)${CURRENCY}\s?(?=[\d.-])|(?<=\d)\s?${CURRENCY}$`, 'u');
/** No number is longer, even with its marks. */
const LONGEST_NUMBER = 60;

export const isMoney = (cell: string) => MONEY.test(cell);

/** Digits with at most one point and no sign of thousands: nearly every number, read without a regular expression. */
export function plainNumber(cell: string, into: Readings): boolean {
  const { length } = cell;
  const start = cell.charCodeAt(0) === 45 ? 1 : 0;
  if (length === start || length > 15) return false;
  let digits = 0;
  let scale = 0;
  for (let at = start; at < length; at++) {
    const digit = cell.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) {
      digits = digits * 10 + digit;
      scale *= 10;
    } else if (digit === -2 && scale === 0 && at > start) scale = 1;
    else return false;
  }
  if (scale === 1000) return false;
  into[0] = (start ? 0 - digits : digits) / (scale || 1);
  into[1] = scale ? NaN : into[0];
  return true;
}

/** A number may have a currency or a per cent sign. Fills `into`, so that no array is made per cell, and says whether either reading fits. */
export function readNumber(cell: string, into: Readings): boolean {
  if (plainNumber(cell, into)) return true;
  const mayBeNumber = cell.length <= LONGEST_NUMBER && /[\d０-９]/.test(cell);
  if (!mayBeNumber) {
    into.fill(NaN);
    return false;
  }
  const text = cleanText(cell)
    .normalize('NFKC')
    .replace('−', '-')
    // Accountants write a negative number in brackets, and SAP with the sign after it.
    .replace(/^\((.+)\)$|^(.*\d)-$/, '-$1$2')
    .replace(MONEY, '$1')
    .replace(/\s?%$/, '')
    .replace(/(?<=\d)[ '’](?=\d{3}(\D|$))/g, '');
  const finite = (value: number) => (Number.isFinite(Math.fround(value)) ? value : NaN);
  into[0] = WITH_POINT.test(text) ? finite(Number(text.replaceAll(',', ''))) : NaN;
  into[1] = WITH_COMMA.test(text) ? finite(Number(text.replaceAll('.', '').replace(',', '.'))) : NaN;
  return !Number.isNaN(into[0]) || !Number.isNaN(into[1]);
}

/** The first reading that fits, or NaN. */
export function toNumber(cell: string): number {
  const readings: Readings = [NaN, NaN];
  readNumber(cell, readings);
  return Number.isNaN(readings[0]) ? readings[1] : readings[0];
}

/** A mark that stands for "yes" in a table of who goes with whom. */
export const isTick = (cell: string) => /^\s*(x|✓|✔|true|yes)\s*$/i.test(cell);
