import { append } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { InputError } from '../../core/errors.ts';
import { checkpoint, inOrder, type Job } from '../../core/job.ts';
import { plural, quote } from '../../core/text.ts';
import { cutBlocks, occurrences } from '../formats/delimited/blocks.ts';
import { MOST_NODES, MOST_POSTS, MOST_ROWS, tooManyRows } from '../limits.ts';
import type { ReadOptions } from '../options.ts';
import { decimalOf, OWNERS, type Plan, PROFILED_ROWS, type Role } from '../roles/plan.ts';
import type { TextFile } from '../streams/text.ts';
import { type CodedTexts, indexer, type ReadColumn } from './collectors.ts';
import type { Table } from './columns.ts';
import { addClock } from './dates.ts';
import { Drawing } from './draw.ts';
import { Ledger } from './ledger.ts';
import { type BlockTask, parseBlock, type ParsedBlock } from './parse-block.ts';
import { appendReadings, chooseReading } from './readings.ts';
import { rowGauge } from './row-gauge.ts';
import { dropTotals } from './totals.ts';
import { TraitFinder } from './traits.ts';

export type { Table, TextColumn } from './columns.ts';

export type BlockParser = (task: BlockTask) => Promise<ParsedBlock>;

/** Turns a block's codes into the file's indices, in place. It goes row by row, so where blocks end has no effect. */
function toIndices(columns: { part: CodedTexts; dictionary: Dictionary }[], rows: number): Uint32Array[] {
  const indexers = columns.map(({ part, dictionary }) => indexer(part, dictionary));
  const indices = columns.map(({ part: { codes } }) => new Uint32Array(codes.buffer, codes.byteOffset, rows));
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns.length; column++) indices[column]![row] = indexers[column]!(row);
  }
  return indices;
}

/** The parsing of each block, on the workers in turn or else on this thread. */
async function* parsings(
  file: TextFile,
  plan: Plan,
  workers: BlockParser[],
  drawing: Drawing,
): AsyncGenerator<() => Promise<ParsedBlock & { lastLine: number; fraction: number }>> {
  let heading = '';
  let sent = 0;
  for await (const block of cutBlocks(file.pieces, plan)) {
    const place = { lastLine: block.firstLine + block.lines - 1, fraction: file.fractionRead() };
    const draw =
      plan.layout === 'rows' && !plan.isGrouped ? drawing.next(block.lines, place.fraction) : { rows: 0, filling: [] };
    const task = { block, plan, heading, draw };
    yield async () => ({ ...(await (workers[sent++ % workers.length] ?? parseBlock)(task)), ...place });
    if (plan.layout === 'blocks') heading = block.text.match(/^\d+(?=:\s*$)/gm)?.at(-1) ?? heading;
  }
}

export function refuseMostlyRejected({ lines: { length: kept }, owners, ledger }: Table): void {
  // A matrix of zeros is a network too.
  if (owners.length > 0 && ledger.size === 0) return;
  if (kept + ledger.size === 0) throw new InputError('The file has a header but no rows under it.');
  // Blank and "n/a" values are common in a good file. Any other fault in most rows means that it was misread.
  const faults = ledger
    .summarize()
    .filter(({ reason }) => kept === 0 || !/^no (rating|weight|text)|not a number/.test(reason));
  const worst = faults[0];
  if (worst && worst.count > kept) {
    const example = `line ${worst.line}${worst.value && `, ${quote(worst.value)}`}`;
    throw new InputError(
      `Most rows cannot be read: ${worst.reason} (${example}). Check the columns and the separator.`,
    );
  }
}

/** Reads a whole file by its plan. With no workers, blocks are parsed on this thread. */
export async function readTable(file: TextFile, plan: Plan, options: ReadOptions, workers: BlockParser[], job: Job) {
  const ledger = new Ledger();
  const table: Table = { lines: new Uint32Array(), texts: {}, values: {}, owners: [], traits: [], ledger, notes: [] };
  const readings = new Map<Role, ReadColumn>();
  const nodes = new Dictionary(); // Both ends of a link are the same kind of thing; users and items are not.
  const newDictionary = (role: Role) =>
    (role === 'source' || role === 'target') && !plan.sides ? nodes : new Dictionary();
  const limit = plan.kind === 'posts' ? MOST_POSTS : MOST_ROWS;
  const checkRows = rowGauge(file, plan, limit, job);

  const drawing = new Drawing(plan);
  const owners = (OWNERS[plan.kind] ?? []).filter((role) => plan.roles[role] !== undefined);
  const finders = new Map(
    plan.watched?.map((column) => [column, new TraitFinder(plan.header?.[column] || `column ${column + 1}`, owners)]),
  );
  // A column that has shown itself to describe nothing is left out of the blocks to come.
  const narrowing = { ...plan };
  let lastLine = 0;

  for await (const parsed of inOrder(parsings(file, narrowing, workers, drawing), 8 * workers.length, job)) {
    for (const { line, reason, value } of parsed.rejected) ledger.add(line, reason, value);
    const rows = table.lines.length + parsed.lines.length + ledger.size;
    const fraction = parsed.fraction;
    await checkRows(rows, parsed.lastLine, fraction);
    if (nodes.size > MOST_NODES) throw tooManyRows(MOST_NODES, 'nodes');
    const expectedRows = Math.min(limit, Math.max(2 * rows, (1.1 * rows) / Math.max(fraction, 0.001)));
    for (const id of parsed.owners) if (id) table.owners.push(id);
    table.lines = append(table.lines, parsed.lines, expectedRows);
    const coded: { role: Role; part: CodedTexts; dictionary: Dictionary }[] = [];
    for (const [role, part] of Object.entries(parsed.columns) as [Role, CodedTexts | ReadColumn][]) {
      if ('codes' in part) coded.push({ role, part, dictionary: table.texts[role]?.dictionary ?? newDictionary(role) });
      else readings.set(role, appendReadings(readings.get(role), part, expectedRows));
    }
    const indices = toIndices(coded, parsed.lines.length);
    coded.forEach(({ role, dictionary }, at) => {
      table.texts[role] = { indices: append(table.texts[role]?.indices, indices[at]!, expectedRows), dictionary };
    });
    for (const [column, finder] of finders) {
      const [cells] = toIndices(
        [{ part: parsed.watched.get(column)!, dictionary: finder.dictionary }],
        parsed.lines.length,
      );
      if (finder.add(cells!, (owner) => indices[coded.findIndex(({ role }) => role === owner)]!)) continue;
      finders.delete(column);
      narrowing.watched = [...finders.keys()];
    }
    drawing.add(parsed.drawn);
    lastLine = parsed.lastLine;
    job.onProgress?.({ stage: 'read', fraction });
    await checkpoint(job);
  }
  const isLonger = lastLine > 2 + Math.min(plan.firstLine + PROFILED_ROWS, occurrences(file.sample, '\n'));
  if (isLonger && drawing.rows.length > 0) table.drawn = drawing.rows;
  table.traits = [...finders.values()].flatMap((finder) => finder.finish() ?? []);

  const said = { ...options, decimal: decimalOf(plan, options) };
  for (const [role, column] of readings) table.values[role] = chooseReading(role, column, plan, said, table.notes);
  if (table.values.time && table.values.clock) addClock(table.values.time, table.values.clock);
  delete table.values.clock;
  const first = plan.kind === 'ratings' ? 'user' : 'source';
  if (table.texts[first]) dropTotals(table, first);
  const garbled = ledger.summarize().find(({ reason }) => reason.endsWith('encoding'));
  if (garbled) {
    const text = `Ids in ${plural(garbled.count, 'row')} are not valid ${file.encoding}, first on line ${garbled.line}. Name the file's encoding to keep them.`;
    table.notes.push({ text, option: 'encoding', unsure: true });
  }
  return table;
}
