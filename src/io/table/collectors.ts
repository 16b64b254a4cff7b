import { NONE } from '../../core/columns.ts';
import { type Dictionary, smallInteger } from '../../core/dictionary.ts';
import { namesABuyer, namesACount } from '../roles/names.ts';
import { type Plan, type Role, ROLE_TYPES, ROLES_OF } from '../roles/plan.ts';
import { cleanText, isSpreadsheetError, NO_VALUE, plainNumber, type Readings, readNumber } from './cells.ts';
import { readClock, readTime } from './dates.ts';
import { ratingReader } from './labels.ts';
import { entriesOfVector } from './vectors.ts';

/** Marks an optional text that is blank. */
const BLANK = -(2 ** 31);

/** A code from 0 up is a small integer that stands for itself; any other but `BLANK` is `~index` into `texts`. */
export interface CodedTexts {
  codes: Int32Array;
  texts: string[];
}

/** Gives the function that turns a row's code into the file's index. */
export function indexer({ codes, texts }: CodedTexts, dictionary: Dictionary): (row: number) => number {
  const known = new Int32Array(texts.length).fill(-1);
  return (row) => {
    const code = codes[row]!;
    if (code >= 0) return dictionary.addInteger(code);
    if (code === BLANK) return NONE;
    return known[~code]! >= 0 ? known[~code]! : (known[~code] = dictionary.add(texts[~code]!));
  };
}

/** A column of numbers or times in both readings. Most columns read the same either way, and have no `second`. */
export interface ReadColumn {
  first: Float32Array | Float64Array;
  second?: Float32Array | Float64Array;
  /** Cells that fit only the first reading; only the second; both, with different values; neither. */
  evidence: [onlyFirst: number, onlySecond: number, both: number, neither: number];
  /** A cell that fits both. */
  example?: string;
}

/** Builds one role's column for one block. */
export interface Collector {
  /** Stores a cell, or says why its row cannot be kept. A rejected row's place is written again by the next. */
  put(row: number, cell: string): string | undefined;
  finish(rows: number): CodedTexts | ReadColumn;
}

export class TextCollector implements Collector {
  private readonly codes: Int32Array;
  private readonly texts: string[] = [];
  /** Posts' texts and ids seldom repeat, so looking them up here would only repeat the work of the file's dictionary. */
  private readonly indices?: Map<string, number>;
  private readonly isId: boolean;
  /** The lines of an order, and a user's ratings, often follow each other. */
  private lastCell?: string;
  private lastCode = BLANK;

  constructor(
    capacity: number,
    private readonly role?: Role,
    private readonly required = false,
  ) {
    this.codes = new Int32Array(capacity);
    this.isId = !!role && ROLE_TYPES[role] === 'id';
    if (role !== 'text' && role !== 'id') this.indices = new Map();
  }

  put(row: number, cell: string): string | undefined {
    let code = smallInteger(cell);
    if (code < 0 && cell === this.lastCell) code = this.lastCode;
    else if (code < 0) {
      const text = cleanText(cell);
      if (text === '' && this.required) return `no ${this.role}`;
      let index = this.indices?.get(text);
      if (index === undefined) {
        // Different ids would become the same one.
        if (this.isId && text.includes('\uFFFD')) return `the ${this.role} is in another encoding`;
        if (this.isId && isSpreadsheetError(text)) return `the ${this.role} is a spreadsheet error`;
        index = this.texts.push(text) - 1;
        this.indices?.set(text, index);
      }
      this.lastCode = code = text === '' ? BLANK : ~index;
      this.lastCell = cell;
    }
    this.codes[row] = code;
    return undefined;
  }

  finish(rows: number): CodedTexts {
    return { codes: this.codes.subarray(0, rows), texts: this.texts };
  }
}

export type ValueReader = (cell: string, into: Readings) => boolean;

/** Gives the last cell's readings again when the next is the same, as the times of an order's lines are. */
function remembering(read: ValueReader): ValueReader {
  const last: Readings = [NaN, NaN];
  let lastCell: string | undefined;
  let fits = false;
  return (cell, into) => {
    if (cell !== lastCell) fits = read((lastCell = cell), last);
    into[0] = last[0];
    into[1] = last[1];
    return fits;
  };
}

export function readerOf(role: Role, { timeUnit, wording }: Pick<Plan, 'timeUnit' | 'wording'>): ValueReader {
  if (role === 'time') return remembering((cell, into) => readTime(cell, timeUnit, into));
  if (role === 'clock') return (cell, into) => !Number.isNaN((into[0] = into[1] = readClock(cell)));
  return role === 'price' ? readNumber : ratingReader(wording);
}

/** Stores a cell's two readings, and counts what they show. Where only one fits, it stands for both. */
export function putReadings(column: ReadColumn, row: number, readings: Readings, cell: string): void {
  let first = readings[0];
  let second = readings[1];
  if (first !== second) {
    if (Number.isNaN(second)) {
      column.evidence[0] += +!Number.isNaN((second = first));
    } else if (Number.isNaN(first)) {
      column.evidence[1]++;
      first = second;
    } else {
      column.evidence[2]++;
      column.example ??= cell.trim();
      column.second ??= column.first.slice();
    }
  }
  column.first[row] = first;
  if (column.second) column.second[row] = second;
}

class ValueCollector implements Collector {
  private readonly column: ReadColumn;
  private readonly readings: Readings = [NaN, NaN];
  private readonly read: ValueReader;
  private readonly isTime: boolean;
  /** A plain number stands for itself, as nearly every cell of a large file does. */
  private readonly takesPlain: boolean;
  private readonly mayBeBlank: boolean;

  constructor(
    private readonly role: Role,
    plan: Plan,
    capacity: number,
  ) {
    this.read = readerOf(role, plan);
    this.isTime = ROLE_TYPES[role] !== 'number';
    this.takesPlain = !this.isTime || (role === 'time' && plan.timeUnit === 'seconds');
    this.mayBeBlank = role === 'weight' || namesACount(plan.header?.[plan.roles.rating ?? -1] ?? '');
    this.column = {
      first: new (this.isTime || role === 'price' ? Float64Array : Float32Array)(capacity),
      evidence: [0, 0, 0, 0],
    };
  }

  put(row: number, cell: string): string | undefined {
    const { column, readings } = this;
    if (!(this.takesPlain && plainNumber(cell, readings)) && !this.read(cell, readings)) {
      const blank = cell.trim() === '';
      // A rating with no time is still a rating, a link with no weight a link, and a purchase with no quantity a purchase.
      if (!this.isTime && this.role !== 'price' && !(this.mayBeBlank && NO_VALUE.test(cell.trim())))
        return blank ? `no ${this.role}` : `the ${this.role} is not a number`;
      if (this.isTime && !blank) column.evidence[3]++;
    }
    putReadings(column, row, readings, cell);
    return undefined;
  }

  finish(rows: number): ReadColumn {
    const { first, second } = this.column;
    return { ...this.column, first: first.subarray(0, rows), second: second?.subarray(0, rows) };
  }
}

/** Embeddings, row after row, with zeros where a cell is blank. */
function vectorCollector(width: number, capacity: number): Collector {
  const values = new Float32Array(capacity * width);
  return {
    put(row, cell) {
      const numbers = NO_VALUE.test(cell.trim()) ? [] : entriesOfVector(cell).map(Number).map(Math.fround);
      if (numbers.length > 0 && (numbers.length !== width || !numbers.every(Number.isFinite)))
        return `the vector is not a list of ${width} numbers`;
      return void values.set(numbers, row * width);
    },
    finish: (rows) => ({ first: values.slice(0, rows * width), evidence: [0, 0, 0, 0] }),
  };
}

/** In a shop's file, a line with no customer is still a sale. */
const mayHaveGuests = ({ roles, header, layout }: Plan) =>
  layout !== 'wide' &&
  (layout === 'lists' || (roles.order ?? roles.price) !== undefined || namesABuyer(header?.[roles.user!] ?? ''));

export function createCollector(role: Role, plan: Plan, capacity: number): Collector {
  if (role === 'vector') return vectorCollector(plan.vectorWidth ?? 0, capacity);
  if (ROLE_TYPES[role] !== 'id' && ROLE_TYPES[role] !== 'text') return new ValueCollector(role, plan, capacity);
  const isRequired = ROLES_OF[plan.kind].required.includes(role) && !(role === 'user' && mayHaveGuests(plan));
  return new TextCollector(capacity, role, isRequired);
}
