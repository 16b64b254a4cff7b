import { sequence, where } from '../core/columns.ts';
import { InputError } from '../core/errors.ts';
import type { Field, FieldTable, NumericField } from '../core/fields.ts';
import { memoized } from '../core/memoized.ts';
import { fold } from '../core/search.ts';
import { plural, quote } from '../core/text.ts';
import { binNumbers, type Bins, binTimes } from './bins.ts';
import { Calendar } from './calendar.ts';
import { parseCondition } from './condition.ts';
import { matchField } from './matching.ts';
import { Recent } from './recent.ts';
import type { RowFilter, RowSelection } from './selection.ts';

/** A column, and the place of its table. */
export interface Located {
  field: Field;
  table: number;
}

/** A mask takes a byte a row, and a selection five. */
const MASKS = 12;
const SELECTIONS = 6;

/** The rows of each table that pass a filter. */
export class Selected {
  private readonly passing: Uint32Array[] = [];
  private readonly failing: Uint32Array[] = [];

  /** A mask has 1 for each row that passes. A table that is not narrowed has none. */
  constructor(
    readonly tables: FieldTable[],
    readonly masks: (Uint8Array | undefined)[],
  ) {}

  get isAll(): boolean {
    return this.masks.every((mask) => !mask);
  }

  /** In ascending order. */
  rows(table = 0): Uint32Array {
    const mask = this.masks[table];
    return (this.passing[table] ??= mask ? where(mask, 1) : sequence(this.tables[table]!.length));
  }

  /** The rows that do not pass. */
  others(table: number): Uint32Array {
    const mask = this.masks[table];
    return (this.failing[table] ??= mask ? where(mask, 0) : new Uint32Array());
  }

  get counts(): Count[] {
    return this.tables.map(({ noun, length }, table) => ({ noun, count: this.rows(table).length, total: length }));
  }
}

export interface Count {
  noun: string;
  count: number;
  total: number;
}

/** Four rows at a time. */
const wordsOf = ({ buffer, length }: Uint8Array) => new Int32Array(buffer, 0, length >> 2);

function intersect(a: Uint8Array | undefined, b: Uint8Array): Uint8Array {
  if (!a) return b;
  const both = new Uint8Array(b.length);
  const [inA, inB, inBoth] = [wordsOf(a), wordsOf(b), wordsOf(both)];
  for (let at = 0; at < inBoth.length; at++) inBoth[at] = inA[at]! & inB[at]!;
  for (let row = 4 * inBoth.length; row < both.length; row++) both[row] = a[row]! & b[row]!;
  return both;
}

/**
 * Carries masks along the joins. A row goes with any row that it joins. A joined row stays for its own conditions, and
 * under those of another table only while a row that passes joins it.
 */
function relate(tables: FieldTable[], own: Selected['masks']): Selected['masks'] {
  const masks = [...own];
  tables.forEach(({ joins = [], length }, at) => {
    for (const { table, rows } of joins) {
      const joined = own[table];
      if (!joined) continue;
      const mask = new Uint8Array(length);
      for (let row = 0; row < length; row++) if (rows[row]! < joined.length) mask[row] = joined[rows[row]!]!;
      masks[at] = intersect(masks[at], mask);
    }
    const passing = masks[at];
    for (const table of new Set(joins.map((join) => join.table))) {
      if (!passing || own.every((mask, other) => !mask || other === table)) continue;
      const reached = new Uint8Array(tables[table]!.length);
      for (const { rows } of joins.filter((join) => join.table === table)) {
        for (let row = 0; row < length; row++) if (passing[row] && rows[row]! < reached.length) reached[rows[row]!] = 1;
      }
      masks[table] = reached;
    }
  });
  return masks;
}

/** Gives a later column whose name is taken another, so that each name means one column. */
function withOwnNames(tables: FieldTable[]): FieldTable[] {
  const taken = new Set<string>();
  function rename(field: Field, noun: string): Field {
    let { name } = field;
    for (let count = 1; taken.has(fold(name)); count++)
      name = `${field.name} (${field.isResult ? 'computed' : noun}${count > 1 ? ` ${count}` : ''})`;
    taken.add(fold(name));
    return { ...field, name };
  }
  const inFiles = tables.map(({ fields, noun }) =>
    fields.map((field) => (field.isResult ? field : rename(field, noun))),
  );
  return tables.map((table, at) => ({
    ...table,
    fields: inFiles[at]!.map((field) => (field.isResult ? rename(field, table.noun) : field)),
  }));
}

/** Answers filters over some joined tables. It remembers its last masks, so that a change to one condition costs one pass. */
export class Crossfilter {
  readonly tables: FieldTable[];
  readonly columns: Located[];
  private readonly masks = new Recent<Uint8Array>(MASKS);
  private readonly selections = new Recent<Selected>(SELECTIONS);
  private readonly binnings = memoized((_: Field) => new Recent<Bins>(2));

  constructor(tables: FieldTable[]) {
    this.tables = withOwnNames(tables);
    this.columns = this.tables.flatMap(({ fields }, table) => fields.map((field) => ({ field, table })));
  }

  /** By its name, or else by its role. */
  lookUp(name: string): Located | undefined {
    const plain = fold(name.trim());
    return (
      this.columns.find(({ field }) => fold(field.name.trim()) === plain) ??
      this.columns.find(({ field }) => field.role === plain)
    );
  }

  find(name: string): Located {
    const found = this.lookUp(name);
    if (found) return found;
    const names = this.columns.map(({ field }) => quote(field.name)).join(', ');
    throw new InputError(`There is no column ${quote(name)}. The columns are ${names}.`);
  }

  columnOf(condition: string): Located {
    return this.find(parseCondition(condition).column);
  }

  /** The rows that pass. A chart that sets a column's conditions leaves them out, to show what else could be chosen. */
  select({ conditions = [], timeZone }: RowFilter = {}, except?: string): Selected {
    const skipped = except === undefined ? undefined : this.lookUp(except);
    const applied = conditions.filter((text) => this.columnOf(text) !== skipped);
    return this.selections.get(JSON.stringify([applied, timeZone]), () => {
      const calendar = new Calendar(timeZone);
      const masks: Selected['masks'] = this.tables.map(() => undefined);
      for (const text of applied) {
        const condition = parseCondition(text);
        const { field, table } = this.find(condition.column);
        const mask = this.masks.get(`${timeZone} ${text}`, () => matchField(field, condition, calendar));
        masks[table] = intersect(masks[table], mask);
      }
      return new Selected(this.tables, relate(this.tables, masks));
    });
  }

  /** As `select`, for work that needs at least one row. */
  selectSome(filter: RowFilter): Selected {
    const selected = this.select(filter);
    const { noun, count, total } = selected.counts[0]!;
    if (count === 0) throw new InputError(`None of the ${plural(total, noun)} passes the filter.`);
    return selected;
  }

  /** Numbers in about `count` bins, or times in the selection's periods. */
  bins(field: NumericField, { timeZone, unit }: RowSelection, count: number): Bins {
    const binnings = this.binnings(field);
    return field.type === 'time'
      ? binnings.get(`${timeZone} ${unit}`, () => binTimes(field, new Calendar(timeZone), unit))
      : binnings.get(String(count), () => binNumbers(field, count));
  }
}
