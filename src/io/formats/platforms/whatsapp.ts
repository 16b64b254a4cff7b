import { fieldTooLong, LONGEST_FIELD } from '../../limits.ts';
import type { TextFile } from '../../streams/text.ts';
import { defineFormat } from '../format.ts';
import { onePiece, wholeLines } from '../json/lines.ts';

// An exported chat has no specification. Its dates follow the phone's language:
// Android writes "13/03/2024, 20:05 - Ann: text", and iOS "[3/13/24, 8:05:09 PM] Ann: text".
const DATE = String.raw`(?<a>\p{Nd}{1,4})[-/.] ?(?<b>\p{Nd}{1,2})[-/.] ?(?<c>\p{Nd}{1,4})\.?`;
const CLOCK = String.raw`(?<hour>\p{Nd}{1,2})[:.](?<minute>\p{Nd}{2})(?:[:.](?<second>\p{Nd}{2}))?`;
const words = (name: string) => String.raw`(?<${name}>[\p{L}\p{M}.\s]{0,16}?)`;
const STAMP = String.raw`${DATE}[,،]?\s${words('before')}${CLOCK}${words('after')}`;
const ANDROID = new RegExp(String.raw`^${STAMP}\s[-–]\s`, 'u');
const IOS = new RegExp(String.raw`^\[${STAMP}\]\s`, 'u');
/** A notice such as `Ann changed the subject to "a: b"` has a quote before its colon. */
const AUTHOR = /^([^:"“„«\t]{1,80}):(?: |$)/;
const AFTERNOON = /\bp\.?\s?m\b|下午|中午|傍晚|晚上|午後|오후|nachm|mittags|abends|ÖS|^\s*م\s*$|tarde|noite/i;
const MORNING = /\ba\.?\s?m\b|上午|凌晨|午前|오전|vorm|nachts|ÖÖ|^\s*ص\s*$|madrugada/i;
/** Invisible marks of direction, which surround dates, phone numbers and mentions. */
const MARKS = /[\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
/** The app's own words in a message. iOS starts them with U+200E, and Android puts most in brackets. */
const NOTICES = [
  /^\u200e.*/,
  /\u200e(<[^<>\n]*>|[^\u200e\n]{0,40} omitted)$/,
  /^<[^<>\n]{1,60}>$/,
  /^[A-Z]{3}-\d{8}-WA\d+\.\w+ \(.*\)/,
  /<This message was edited>$/,
  /^(This message was deleted|You deleted this message|Missed (voice|video) call|null)$/,
];
/** A group's first lines may all be notices of who was added. */
const SAMPLE_LINES = 1000;

interface Message {
  author: string;
  time: string;
  text: string;
}

/** The digits of Arabic, Persian and the Indian scripts end in their value, or in their value plus 6. */
function toLatin(digits: string): string {
  return digits.replace(/[^\d]/g, (digit) => String((digit.charCodeAt(0) - (digit < '\u0900' ? 0 : 6)) % 16));
}

/** The date stays in the phone's order, for the whole column to settle. The clock becomes one of 24 hours. */
function timeOf({ a, b, c, before, hour, minute, second = '00', after }: Record<string, string>): string {
  const half = `${before} ${after}`;
  const written = +toLatin(hour!);
  const hours = AFTERNOON.test(half) ? (written % 12) + 12 : MORNING.test(half) ? written % 12 : written;
  const date = [a!, b!, c!].map(toLatin).join('/');
  return `${date} ${String(hours).padStart(2, '0')}:${toLatin(minute!)}:${toLatin(second)}`;
}

/** The message that a line starts. A notice from the app has no author. */
function startOf(line: string, stamp: RegExp): Message | undefined {
  const start = line.slice(0, 200).replace(MARKS, '');
  const found = stamp.exec(start);
  if (!found) return undefined;
  const author = AUTHOR.exec(start.slice(found[0].length));
  // The text keeps its marks, so it is found by the number of other letters before it.
  let at = 0;
  for (let left = found[0].length + (author?.[0].length ?? 0); left > 0; at++)
    left -= line[at]!.replace(MARKS, '').length;
  return { author: author?.[1]!.replace(/^~\s/, '') ?? '', time: timeOf(found.groups!), text: line.slice(at) };
}

function toRecord({ author, time, text: whole }: Message): string {
  const text = author
    ? NOTICES.reduce((rest, notice) => rest.replace(notice, ''), whole.trimEnd())
        .replace(MARKS, '')
        .trim()
    : '';
  // What the app itself wrote is kept apart, so that a rejected row still says what it was.
  return JSON.stringify({ author, time, text, notice: text ? '' : whole.replace(MARKS, '').trim() });
}

/** The form of a chat's first line, if some line near it has an author. */
function stampOf(sample: string): RegExp | undefined {
  const text = sample.trimStart();
  const stamp = [ANDROID, IOS].find((form) => startOf(text, form));
  return stamp && text.split('\n', SAMPLE_LINES).some((line) => startOf(line, stamp)?.author) ? stamp : undefined;
}

/** A record for each message. Its further lines are left blank, so that every record keeps its line's number. */
async function* toRecords(pieces: AsyncIterable<string>, stamp: RegExp): AsyncGenerator<string> {
  let message: Message | undefined;
  let lineEnds = '';
  let number = 0;
  const finish = () => (message ? toRecord(message) : '') + lineEnds;
  for await (const lines of wholeLines(pieces)) {
    let records = '';
    for (const line of lines.split('\n')) {
      number++;
      const next = startOf(line, stamp);
      if (next) {
        records += finish();
        message = next;
        lineEnds = '';
      } else if (message && (message.text += `\n${line}`).length > LONGEST_FIELD) throw fieldTooLong(number);
      lineEnds += '\n';
    }
    yield records;
  }
  yield finish();
}

async function toTable(file: TextFile): Promise<TextFile> {
  const stamp = stampOf(file.sample)!;
  let sample = '';
  for await (const records of toRecords(onePiece(file.sample), stamp)) sample += records;
  return { ...file, lines: 'json', sample, pieces: toRecords(file.pieces, stamp), again: undefined };
}

export const whatsApp = defineFormat({ name: 'WhatsApp', mark: (sample) => !!stampOf(sample), toTable });
