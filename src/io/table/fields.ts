import { sequence } from '../../core/columns.ts';
import type { Field } from '../../core/fields.ts';
import { checkpoint, type Job } from '../../core/job.ts';
import { freeName } from '../content/network/attributes.ts';
import type { Preview, TablePreview } from '../preview.ts';
import { decimalOf, type Role, ROLE_TYPES, type Roles, rolesOf } from '../roles/plan.ts';
import { readRole, typeRaw } from './column-type.ts';
import { addClock } from './dates.ts';
import { readCells, reopen, type Source } from './rows.ts';
import type { BlockSplitter } from './split-block.ts';
import { readTable } from './table.ts';

/** A file as one typed table. Rows that were merged or rejected are in it too. */
export interface FileFields {
  /** The line on which each row starts, in ascending order. The ratings in one line of a wide sheet share it. */
  lines: Uint32Array;
  /** In the file's order, less embeddings. No two have the same name. */
  fields: Field[];
  /** The place in `fields` of each role. */
  roles: Roles;
}

const NO_FIELDS: FileFields = { lines: new Uint32Array(), fields: [], roles: {} };

/** Where a line is not one record, as in a wide sheet, the rows are the ratings or links that it holds. */
async function readSpread(source: Source, preview: TablePreview, job: Job): Promise<FileFields> {
  const opened = await reopen(source, preview);
  if (!opened) return NO_FIELDS;
  const { text, plan } = opened;
  const { lines, texts, values } = await readTable(text, plan, source.read, [], { signal: job.signal }).finally(
    text.close,
  );
  const used = rolesOf(plan.kind).filter((role) => texts[role] ?? values[role]);
  const fields = used.map((name): Field => {
    const coded = texts[name];
    if (coded) return { type: 'category', name, role: name, codes: coded.indices, values: coded.dictionary.ids };
    return { type: ROLE_TYPES[name] === 'time' ? 'time' : 'number', name, role: name, values: values[name]! };
  });
  return { lines, fields, roles: Object.fromEntries(used.map((role, at) => [role, at])) };
}

/** Every column of a file that has been read. A graph format has none. */
export async function readFields(
  source: Source,
  preview: Preview,
  job: Job,
  hire?: () => BlockSplitter[],
): Promise<FileFields> {
  if (preview.format !== 'table') return NO_FIELDS;
  if (preview.plan!.layout !== 'rows') return readSpread(source, preview as TablePreview, job);
  const { plan } = preview as TablePreview;
  const { roles, vectors = [], delimiter, timeUnit, wording } = plan;
  const wanted = [...sequence(plan.width)].filter((column) => column !== roles.vector && !vectors.includes(column));
  const { names, lines, columns } = await readCells(source, preview, { columns: wanted }, job, hire);
  if (columns.length === 0) return NO_FIELDS;
  const hints = { delimiter, timeUnit, wording, dates: source.read.dates, decimal: decimalOf(plan, source.read) };
  const roleOf = new Map(Object.entries(roles).map(([role, column]) => [column, role as Role]));
  const table: FileFields = { lines, fields: [], roles: {} };
  const taken = new Set<string>();
  for (const [at, column] of columns.entries()) {
    const role = roleOf.get(wanted[at]!);
    if (role) table.roles[role] = at;
    table.fields.push({ ...typeRaw(freeName(names[at]!, taken), column, { ...hints, role }), role });
    await checkpoint(job);
  }
  const time = table.fields[table.roles.time ?? -1];
  const clock = columns[table.roles.clock ?? -1];
  if (time?.type === 'time' && clock) addClock(time.values, readRole(clock, 'clock', hints));
  return table;
}
