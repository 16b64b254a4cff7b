import { InputError, loaded, naming } from '../core/errors.ts';
import type { Job } from '../core/job.ts';
import { parseOptions } from '../core/options.ts';
import { quote } from '../core/text.ts';
import type { FileData, ItemsData, NetworkData, NodesData } from './content/file-data.ts';
import { withMembers } from './members/account.ts';
import { chooseMembers } from './members/choose.ts';
import type { Member } from './members/list.ts';
import { openSeries } from './members/series.ts';
import { type ReadOptions, readOptions } from './options.ts';
import type { Opened, Preview, TablePreview } from './preview.ts';
import { reviseGuess } from './roles/guess.ts';
import { missingRoles, type Plan, rolesOf } from './roles/plan.ts';
import { encodingDoubts } from './streams/encoding.ts';
import { LARGE_BYTES } from './streams/text.ts';
import { keepPart, type Part } from './table/part.ts';
import type { BlockParser } from './table/table.ts';

export type * from './content/file-data.ts';
export { kindOf, type Preview, type TablePreview } from './preview.ts';

const loadReaders = () => loaded(import('./readers.ts'));

/** A complaint names the member that it is about. */
function withOpened<T>(members: Member[], options: ReadOptions, use: (opened: Opened) => Promise<T>): Promise<T> {
  return naming(members.length === 1 ? members[0]!.name : '', async () => {
    const opened = await openSeries(members, options);
    return use(opened).finally(opened.text.close);
  });
}

function refuseMissingRoles({ plan, rows }: TablePreview): void {
  const [missing] = missingRoles(plan);
  if (!missing) return;
  const found =
    plan.width === 1
      ? 'only one column'
      : `columns such as ${(plan.header ?? rows[0]!).slice(0, 6).map(quote).join(', ')}`;
  throw new InputError(`No ${missing} column was found. The file has ${found}.`);
}

const previewMembers = (members: Member[], options: ReadOptions) =>
  withOpened(members, options, async ({ preview }) => preview);

/** Options under which a file is read with a plan's roles. */
function pinning(options: ReadOptions, { kind, roles }: Plan): ReadOptions {
  const columns = Object.fromEntries(rolesOf(kind).map((role) => [role, (roles[role] ?? NaN) + 1 || 'none']));
  return { ...options, as: kind, layout: 'rows', columns };
}

/** Reads by what the start of the file suggests. If all its rows suggest otherwise, it is read again as they have `settled`. */
function readMembers(
  members: Member[],
  options: ReadOptions,
  job: Job,
  hireParsers = (): BlockParser[] => [],
  part?: Part,
  settled?: TablePreview,
): Promise<FileData> {
  return withOpened(
    members,
    settled ? pinning(options, settled.plan) : options,
    async ({ text, preview: start }): Promise<FileData> => {
      const readers = await loadReaders();
      if (start.format !== 'table') {
        const links = await readers.readGraphFile(text, start.format, options, job);
        return {
          kind: 'network',
          ...(await readers.toNetwork(links, options, job)),
          preview: { ...start, notes: links.notes },
          ledger: links.ledger,
        };
      }
      const { timeUnit, wording, vectorWidth } = (settled ?? start).plan;
      let preview = {
        ...start,
        plan: { ...start.plan, timeUnit, wording, vectorWidth },
        notes: (settled ?? start).notes,
      } as TablePreview;
      const { plan } = preview;
      refuseMissingRoles(preview);
      if (plan.kind === 'nodes')
        return { kind: plan.kind, ...readers.toNodeTable(await readers.readDescriptions(text, plan, job)), preview };
      if (plan.kind === 'items')
        return { kind: plan.kind, ...(await readers.readDescriptions(text, plan, job)), preview };
      const table = await readers.readTable(text, plan, options, text.large ? hireParsers() : [], job);
      if (table.drawn && !settled) {
        const { revised, isSame } = reviseGuess(preview, table.drawn, options);
        if (isSame) preview = { ...preview, notes: revised.notes };
        else if (missingRoles(revised.plan).length === 0)
          return readMembers(members, options, job, hireParsers, part, revised);
      }
      readers.refuseMostlyRejected(table);
      if (part) keepPart(table, part, plan);
      const account = () => ({
        preview: { ...preview, notes: [...preview.notes, ...table.notes] },
        ledger: table.ledger,
      });
      if (plan.kind === 'ratings')
        return { kind: plan.kind, ...(await readers.toRatings(table, plan, options, job)), ...account() };
      if (plan.kind === 'posts') return { kind: plan.kind, ...readers.toPosts(table), ...account() };
      // A row is an event, such as a call. A graph format lists edges, and a repeat there is a slip.
      const { repeats = plan.layout === 'rows' ? 'add' : 'once' } = options;
      return {
        kind: plan.kind,
        ...(await readers.toNetwork(readers.linksOfTable(table, plan), { ...options, repeats }, job)),
        ...account(),
      };
    },
  );
}

async function withNodeTable(data: NetworkData, members: Member[], options: ReadOptions, { signal }: Job) {
  const { fitToNodes, joinNodes } = await loadReaders();
  const guess = (await previewMembers(members, { ...options, as: 'nodes' })) as TablePreview;
  const fitted = fitToNodes(guess, data, { ...options, encoding: guess.encoding, as: 'nodes' });
  const table = (await readMembers(members, fitted, { signal })) as NodesData;
  const { network, note, matched } = joinNodes(data, table);
  const preview = {
    ...data.preview,
    notes: [...data.preview.notes, note, ...encodingDoubts('Node table', guess.notes)],
  };
  return {
    data: { ...data, ...network, preview } satisfies NetworkData,
    preview: table.preview,
    matched,
    listed: table.nodes.size,
  };
}

/** Guesses how to read a file from its start. The guess may lack a column, which the user can then choose. */
export async function previewFile(file: Blob, input: ReadOptions = {}): Promise<Preview> {
  const options = parseOptions(readOptions, input);
  const choice = await chooseMembers(file, options);
  return withMembers(await previewMembers(choice.main, options), choice, options);
}

/**
 * Reads a whole file, with whatever else in its archive or workbook describes it.
 * `hireParsers` is called only for a file large enough to repay starting workers.
 */
export async function readFile(
  file: Blob,
  input: ReadOptions = {},
  job: Job = {},
  hireParsers?: () => BlockParser[],
  part?: Part,
): Promise<FileData> {
  const options = parseOptions(readOptions, input);
  // The workers start up while the plan is made.
  if (file.size > LARGE_BYTES) hireParsers?.();
  const choice = await chooseMembers(file, options);
  const own = await readMembers(choice.main, options, job, hireParsers, part);
  const { encoding } = options;
  const { signal } = job;
  const { joinMembers } = await loadReaders();
  // A member's name is put before a complaint by the join.
  const { data, joined, notes } =
    own.kind === 'ratings' || own.kind === 'network'
      ? await joinMembers(own, choice, options, {
          items: (member) =>
            readMembers([{ ...member, name: '' }], { as: 'items', encoding }, { signal }) as Promise<ItemsData>,
          nodes: (network, member) => withNodeTable(network, [{ ...member, name: '' }], { encoding }, job),
        })
      : { data: own, joined: undefined, notes: [] };
  const preview = withMembers({ ...data.preview, notes: [...data.preview.notes, ...notes] }, choice, options, joined);
  return { ...data, preview } as FileData;
}

/** The network with a node table joined to it, and how the table was read. */
export async function readNodeTable(network: NetworkData, file: Blob, input: ReadOptions, job: Job) {
  const options = parseOptions(readOptions, { ...input, as: 'nodes' });
  const choice = await chooseMembers(file, options);
  const { data, preview } = await withNodeTable(network, choice.main, options, job);
  return { data, preview: withMembers(preview, choice, options) };
}
