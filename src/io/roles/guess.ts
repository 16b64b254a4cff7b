import { InputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import { isComment } from '../formats/delimited/records.ts';
import type { Note, ReadOptions } from '../options.ts';
import type { TextFile } from '../streams/text.ts';
import { cleanText } from '../table/cells.ts';
import { guessTimeUnit } from '../table/dates.ts';
import { findTop } from './header.ts';
import { guessKind, type KindGuess } from './kind.ts';
import { evidentEnds } from './link-ends.ts';
import { planLinkTable } from './link-tables.ts';
import { normalize } from './names.ts';
import { describeLinks, startsWithNames } from './network.ts';
import { CELLS, DELIMITERS, type Kind, KIND_LABELS, type Plan, type Role, type Roles, rolesOf } from './plan.ts';
import { isText, isUnique, type Profile, profileColumns, quantile } from './profile.ts';
import { assignRoles } from './roles.ts';
import { splitCells, splitJson, splitSample } from './sample.ts';
import { looksWide, planWide } from './wide.ts';

/** Rows that guesses rest on, and rows shown to the user. */
const PROFILED_ROWS = 2000;
const PREVIEW_ROWS = 6;

export interface Guess {
  plan: Plan;
  /** The first rows under the header. */
  rows: string[][];
  notes: Note[];
  /** The columns that are read. A format that can skip the others does. */
  needed: number[];
  /** No id comes twice in the first column, as in a table that describes things. */
  keyed: boolean;
}

function findColumn(wanted: string | number, width: number, header?: string[]): number | undefined {
  if (wanted === 'none') return undefined;
  const named = header?.findIndex((name) => normalize(name) === normalize(String(wanted))) ?? -1;
  const column = /^\d+$/.test(String(wanted)) ? Number(wanted) - 1 : named;
  if (column >= 0 && column < width) return column;
  const known = header
    ? `Its columns are ${header.slice(0, 20).map(quote).join(', ')}`
    : `Its columns are numbered 1 to ${width}`;
  throw new InputError(`The file has no column ${quote(String(wanted))}. ${known}.`);
}

function chosenRoles(kind: Kind, { columns = {} }: ReadOptions, width: number, header?: string[]): Roles {
  const roles: Roles = {};
  for (const [role, wanted] of Object.entries(columns) as [Role, string | number][]) {
    if (!rolesOf(kind).includes(role)) {
      throw new InputError(
        `A file of ${KIND_LABELS[kind]} has no ${role} column. Its roles are: ${rolesOf(kind).join(', ')}.`,
      );
    }
    const column = findColumn(wanted, width, header);
    const taken = rolesOf(kind).find((other) => column !== undefined && roles[other] === column);
    if (taken) throw new InputError(`One column cannot be both the ${taken} and the ${role}.`);
    roles[role] = column;
  }
  return roles;
}

function noteKind(kind: Kind, guessed: KindGuess, options: ReadOptions): Note[] {
  const label = KIND_LABELS[kind];
  if (!options.as && !guessed.sure) {
    return [{ text: `The file does not say what it holds. It is read as ${label}.`, option: 'as', unsure: true }];
  }
  const text = `The file looks like ${KIND_LABELS[guessed.kind]}, but is read as ${label}.`;
  const isDoubtful =
    kind === 'ratings' ||
    (guessed.sure && kind !== 'items' && kind !== 'nodes' && kind !== 'posts' && guessed.kind !== 'items');
  return kind === guessed.kind || !isDoubtful ? [] : [{ text, unsure: true }];
}

/** What the file holds, how it is laid out, and which column is what. */
function planColumns(
  profiles: Profile[],
  {
    rows,
    remarks,
    hasHeadings,
    header,
  }: { rows: string[][]; remarks: string; hasHeadings: boolean; header?: string[] },
  options: ReadOptions,
): Pick<Plan, 'kind' | 'layout' | 'roles' | 'wideItems' | 'stated' | 'sides' | 'separator'> & { notes: Note[] } {
  const linkTable = planLinkTable(profiles, rows, options);
  if (linkTable) return { kind: 'network', ...linkTable };
  const mayBeWide =
    (options.as ?? 'ratings') === 'ratings' &&
    !options.columns?.item &&
    !options.columns?.rating &&
    !(!options.as && profiles.length < 5 && evidentEnds(profiles));
  const layout = options.layout ?? (hasHeadings ? 'blocks' : mayBeWide && looksWide(profiles) ? 'wide' : 'rows');
  const guessed: KindGuess = layout === 'rows' ? guessKind(profiles, remarks) : { kind: 'ratings', sure: true };
  const kind = options.as ?? guessed.kind;
  if (layout !== 'rows' && (kind !== 'ratings' || layout === 'lists'))
    throw new InputError(`A file of ${KIND_LABELS[kind]} cannot have the ${layout} layout.`);
  const chosen = chosenRoles(kind, options, profiles.length, header);
  if (layout === 'blocks') chosen.item = undefined;
  const columns = layout === 'wide' ? planWide(profiles, chosen) : assignRoles(kind, profiles, chosen);
  const links = kind === 'network' ? describeLinks(profiles, remarks, columns.roles, options) : { notes: [] };
  const notes = [
    ...('sides' in links && links.sides ? [] : noteKind(kind, guessed, options)),
    ...columns.notes,
    ...links.notes,
  ];
  return { kind, layout, ...columns, ...links, notes };
}

/** Works out from the start of a file how to read all of it. */
export function guessPlan(file: Pick<TextFile, 'sample' | 'lines' | 'header'>, options: ReadOptions): Guess {
  const { sample: text, lines } = file;
  const isJson = lines === 'json';
  const fields = isJson ? splitJson(text) : undefined;
  const named = options.delimiter && DELIMITERS[options.delimiter];
  const sample =
    fields ?? (lines ? splitCells(text, file.header, named, options.as) : splitSample(text, named, options.as));
  const stated = fields?.header ?? file.header;
  if (isJson && (sample.records.length === 0 || sample.width === 0))
    throw new InputError('No record could be read. Expected JSON with an array of objects, or one object a line.');
  if (sample.records.length === 0) throw new InputError('The file has no rows, only comments or empty cells.');
  const { header, firstLine } = stated ? { header: stated, firstLine: 1 } : findTop(sample, options.header);
  // Empty cells at the end of a row are sometimes left out, so the header has the last word.
  const width = Math.max(sample.width, header?.length ?? 0);
  const body = sample.records.filter(
    ({ line, cells }) =>
      line >= firstLine &&
      (width === 1 || !isComment(cells, { width, delimiter: sample.delimiter, json: fields?.json })),
  );
  const rows = body.slice(0, PROFILED_ROWS).map(({ cells }) => cells);
  if (rows.length === 0) throw new InputError('The file has a header but no rows under it.');

  const profiles = profileColumns(rows, width, header);
  const remarks = sample.remarks.map(({ cells }) => cells.join(' ')).join('\n');
  const { notes, ...columns } = planColumns(
    profiles,
    { rows, remarks, hasHeadings: sample.hasHeadings, header },
    options,
  );

  const { roles, layout } = columns;
  if (columns.kind === 'network' && !header && options.header === undefined && startsWithNames(profiles, roles)) {
    const headed = guessPlan(file, { ...options, header: true });
    const said = `The first row (${rows[0]!.slice(0, 3).map(quote).join(', ')}) is read as column names, since neither end comes again.`;
    return { ...headed, notes: [{ text: said, option: 'header', unsure: true }, ...headed.notes] };
  }
  const last = profiles[width - 1]!;
  const isNeeded = (at: number) =>
    layout !== 'rows' || columns.kind === 'nodes' || columns.kind === 'items' || Object.values(roles).includes(at);
  const needed = Array.from({ length: width }, (_, at) => at).filter(isNeeded);
  const plan: Plan = {
    ...columns,
    delimiter: sample.delimiter,
    width,
    json: fields?.json.map((paths, at) => (isNeeded(at) ? paths : [])),
    tableWidth: sample.delimiter === CELLS && layout !== 'lists' && (header || layout === 'rows') ? width : undefined,
    header,
    firstLine: layout === 'blocks' ? 1 : firstLine,
    timeUnit: guessTimeUnit(roles.time === undefined ? NaN : quantile(profiles[roles.time]!, 0.5)),
    startsWithNumber:
      Object.values(roles).includes(0) &&
      profiles[0]!.cells.filter((cell) => /^\d+$/.test(cell)).length > 0.8 * rows.length,
    endsWithText: isText(last) && last.words > 1.5 && (last.column === roles.title || last.column === roles.text),
  };
  const shown = rows.slice(0, PREVIEW_ROWS).map((cells) => cells.map(cleanText));
  return { plan, rows: shown, notes, needed, keyed: isUnique(profiles[0]!) };
}
