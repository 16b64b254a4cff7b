import { InputError } from '../../core/errors.ts';
import { keyOf } from '../../core/key.ts';
import { quote } from '../../core/text.ts';
import { isComment } from '../formats/delimited/records.ts';
import type { Note, ReadOptions } from '../options.ts';
import type { TextFile } from '../streams/text.ts';
import { cleanText } from '../table/cells.ts';
import { chosenRoles } from './chosen.ts';
import { type ColumnPlan, planCells, planColumns } from './columns.ts';
import type { Evidence } from './fits/fit.ts';
import { findTop, type Top } from './header.ts';
import { listColumns } from './layouts/lists.ts';
import type { Offer } from './layouts/offer.ts';
import { describeLinks, startsWithNames } from './network.ts';
import { CELLS, DELIMITERS, KIND_LABELS, type Plan, PROFILED_ROWS } from './plan.ts';
import { profileColumns } from './profile.ts';
import { splitCells, splitJson, splitSample } from './sample.ts';
import { bestOffer } from './score.ts';

/** Rows shown to the user. */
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

interface Shape {
  plan: ColumnPlan & Offer['plan'] & Pick<Plan, 'separator'>;
  notes: Note[];
  /** A column that may take a role from another. */
  rival?: number;
}

/** Says that the kind is a guess, or that the user's choice goes against the file. */
function noteKind(taken: Offer & { sure: boolean }, table: Evidence, options: ReadOptions): Note[] {
  const { kind } = taken.plan;
  const label = KIND_LABELS[kind];
  if (!options.as) {
    const text = `The file does not say what it holds. It is read as ${label}.`;
    return taken.sure ? [] : [{ text, option: 'as', unsure: true }];
  }
  if (kind !== 'ratings' && kind !== 'network') return [];
  const { plan, sure } = bestOffer(table, { layout: 'rows' })!;
  const isDoubtful = kind === 'ratings' || (sure && plan.kind !== 'items');
  const text = `The file looks like ${KIND_LABELS[plan.kind]}, but is read as ${label}.`;
  return kind !== plan.kind && isDoubtful ? [{ text, unsure: true }] : [];
}

/** What the file holds, how it is laid out, and which column is what. */
function findShape(table: Evidence, hasHeadings: boolean, options: ReadOptions): Shape {
  const { columns, remarks } = table;
  const { as, layout = hasHeadings ? 'blocks' : undefined } = options;
  if (layout === 'blocks' && (as ?? 'ratings') === 'ratings') {
    // Under an item's heading each row starts with its user.
    const first = !columns[0]!.name && !options.columns && { user: 0 };
    const found = planColumns('ratings', table, {
      ...chosenRoles('ratings', options, columns),
      item: undefined,
      ...first,
    });
    return { ...found, plan: { kind: 'ratings', layout, ...found.plan } as const };
  }
  const offer = bestOffer(table, { ...options, layout });
  if (!offer) throw new InputError(`A file of ${KIND_LABELS[as!]} cannot have the ${layout} layout.`);
  const { kind, roles, wideItems, isGrouped } = offer.plan;
  const chosen = chosenRoles(kind, options, columns);
  if (offer.plan.layout !== 'rows')
    return { plan: { ...offer.plan, ...planCells(columns, roles, wideItems) }, notes: offer.notes };
  if (isGrouped) {
    const { plan } = planColumns(kind, table, { ...chosen, ...roles, target: undefined, weight: undefined });
    return { plan: { ...offer.plan, ...plan, watched: [], unseen: [] }, notes: offer.notes };
  }
  const { plan, notes, rival } = planColumns(kind, table, chosen);
  const { notes: said, ...links } = describeLinks(columns, remarks, plan.roles, options);
  return {
    plan: { ...offer.plan, ...plan, ...links },
    notes: [...(links.sides ? [] : noteKind(offer, table, options)), ...notes, ...said],
    rival,
  };
}

/** Works out from the start of a file how to read all of it. */
export function guessPlan(file: Pick<TextFile, 'sample' | 'lines' | 'header'>, options: ReadOptions): Guess {
  const { sample: text, lines } = file;
  const isJson = lines === 'json';
  const fields = isJson ? splitJson(text) : undefined;
  const named = options.delimiter && DELIMITERS[options.delimiter];
  const as = options.as ?? (options.layout === 'lists' ? 'ratings' : undefined);
  const sample = fields ?? (lines ? splitCells(text, file.header, named, as) : splitSample(text, named, as));
  const stated = fields?.header ?? file.header;
  if (isJson && (sample.records.length === 0 || sample.width === 0))
    throw new InputError('No record could be read. Expected JSON with an array of objects, or one object a line.');
  if (sample.records.length === 0) throw new InputError('The file has no rows, only comments or empty cells.');
  const {
    header,
    firstLine,
    annotations = [],
  }: Top = stated ? { header: stated, firstLine: 1 } : findTop(sample, options.header);
  // Empty cells at the end of a row are sometimes left out, so the header has the last word.
  const width = Math.max(sample.width, header?.length ?? 0);
  const body = sample.records.filter(
    ({ line, cells }) =>
      line >= firstLine &&
      (width === 1 || !isComment(cells, { width, delimiter: sample.delimiter, json: fields?.json })),
  );
  const rows = body.slice(0, PROFILED_ROWS).map(({ cells }) => cells);
  if (rows.length === 0) throw new InputError('The file has a header but no rows under it.');

  const columns = profileColumns(rows, width, header);
  const remarks = sample.remarks.map(({ cells }) => cells.join(' ')).join('\n');
  const table = { columns, rows, remarks };
  const {
    plan: shape,
    notes,
    rival,
  } = findShape(table, sample.hasHeadings, {
    ...options,
    as: options.as ?? (options.linksFrom === undefined ? undefined : 'network'),
  });

  const { kind, roles, layout, watched = [], unseen = [] } = shape;
  if (kind === 'network' && !header && options.header === undefined && startsWithNames(columns, roles)) {
    const headed = guessPlan(file, { ...options, header: true });
    const said = `The first row (${rows[0]!.slice(0, 3).map(quote).join(', ')}) is read as column names, since neither end comes again.`;
    return { ...headed, notes: [{ text: said, option: 'header', unsure: true }, ...headed.notes] };
  }
  for (const { line, cells } of annotations) {
    const some = cells.filter(Boolean).slice(0, 3).map(quote).join(', ');
    notes.push({ text: `Line ${line} (${some}) is read as part of the header.`, option: 'header' });
  }
  const used = new Set([...Object.values(roles), ...watched, ...unseen, rival]);
  const isNeeded = (at: number) =>
    used.has(at) || ((layout !== 'rows' || kind === 'nodes' || kind === 'items') && columns[at]!.type !== 'vector');
  const plan: Plan = {
    ...shape,
    delimiter: sample.delimiter,
    width,
    json: fields?.json.map((paths, at) => (isNeeded(at) ? paths : [])),
    tableWidth: sample.delimiter === CELLS && layout !== 'lists' && (header || layout === 'rows') ? width : undefined,
    header,
    // A basket of one product is no title.
    firstLine:
      layout === 'blocks'
        ? 1
        : layout === 'lists' && kind === 'ratings' && !header
          ? sample.records[0]!.line
          : firstLine,
    listColumns: listColumns(table).map(({ name }) => name),
  };
  const shown = rows.slice(0, PREVIEW_ROWS).map((cells) => cells.map(cleanText));
  return { plan, rows: shown, notes, needed: [...columns.keys()].filter(isNeeded), keyed: columns[0]!.isUnique };
}

/**
 * A guess judged again on rows from all of the file. `isSame` says that the rows were read as it would read them, and
 * need not be read again.
 */
export function reviseGuess<Shown extends Guess>(guess: Shown, rows: string[][], options: ReadOptions) {
  const { kind, width, header } = guess.plan;
  // A format that skips the columns which are not needed leaves them blank here, which says nothing about them.
  const columns = profileColumns(rows, width, header);
  const candidates = columns.filter(({ column, fill }) => fill > 0 || guess.needed.includes(column));
  for (const own of columns) if (!candidates.includes(own)) Object.assign(own, { type: 'text', fill: 1 });
  const table = { columns, rows, candidates, remarks: '' };
  const { plan, notes } = planColumns(kind, table, chosenRoles(kind, options, columns));
  const readingOf = ({ roles, timeUnit, wording }: ColumnPlan) =>
    keyOf([Object.entries(roles).sort(), timeUnit, wording]);
  const revised: Shown = {
    ...guess,
    plan: { ...guess.plan, ...plan },
    notes: [...guess.notes.filter(({ option }) => option !== 'columns'), ...notes],
  };
  return { revised, isSame: readingOf(plan) === readingOf(guess.plan) };
}
