// The one place where names are taken out. All that is derived from its result is clean, and needs no mask of its own.
import { NONE } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { inTurns, type Job } from '../../core/job.ts';
import type { PostsData, TablePreview } from '../../io/read.ts';
import { Ledger } from '../../io/table/ledger.ts';
import type { TextColumn } from '../../io/table/table.ts';
import { readLabels } from '../sentiment/labels.ts';
import type { Pseudonyms } from './pseudonyms.ts';

/** What the user chose about names. */
export interface Hiding {
  pseudonymise?: boolean;
  /** Names that are also words, to be left where they have no @. */
  release?: string[];
}

const LANGUAGE_CODE = /^[a-z]{2,3}([-_][a-z]{2,4})?$/i;

async function rewrite(column: TextColumn | undefined, change: (cell: string) => string, job: Job) {
  if (!column) return undefined;
  const { ids } = column.dictionary;
  const dictionary = new Dictionary();
  const renamed = new Uint32Array(ids.length);
  await inTurns(ids.length, job, (at) => (renamed[at] = dictionary.add(change(ids[at]!))));
  return { dictionary, indices: column.indices.map((index) => renamed[index] ?? NONE) };
}

/** A rejected row may be all that the file has of its author, so no part of it is known to be safe. */
function withoutValues(ledger: Ledger): Ledger {
  const { lines, reasons } = ledger.stored();
  return Ledger.restore({ lines, reasons, values: lines.map(() => '') });
}

function cleanPreview({ plan, notes, members, ...rest }: TablePreview, mask: Pseudonyms): TablePreview {
  const each = (names: string[]) => names.map((name) => mask.fileName(name));
  const { format, origin, encoding, needed, keyed } = rest;
  return {
    format,
    origin,
    encoding,
    needed,
    keyed,
    rows: [],
    plan: { ...plan, json: undefined, header: plan.header?.map((name) => mask.remark(name)) },
    // The word that shows the encoding may be part of a name, or a garbled one.
    notes: notes
      .filter(({ option }) => option !== 'encoding')
      .map((note) => ({ ...note, text: mask.remark(note.text) })),
    members: members && {
      noun: members.noun,
      all: each(members.all),
      read: each(members.read),
      alike: each(members.alike),
      joined: each(members.joined),
    },
  };
}

/** The pseudonyms of some files' accounts, if any are wanted. An account has the same one in all of them. */
export async function findPseudonyms(
  files: PostsData[],
  { pseudonymise: isWanted, release }: Hiding,
  seed: number,
  job: Job,
) {
  // It brings a dictionary with it.
  return isWanted ? (await import('./pseudonyms.ts')).Pseudonyms.of(files, { seed, release }, job) : undefined;
}

/**
 * The same posts in the same places, with no account's name. Their ids go, since those find them on their platform.
 * Each part is named here, so that one which the reader gains later is left out until it is.
 */
export async function pseudonymise(data: PostsData, mask: Pseudonyms | undefined, job: Job): Promise<PostsData> {
  if (!mask) return data;
  const { classes, note } = await readLabels(data);
  const areFeelings = !note && classes[0]!.grade !== undefined;
  const name = (cell: string) => mask.name(cell);
  return {
    kind: data.kind,
    count: data.count,
    rows: data.rows,
    time: data.time,
    text: (await rewrite(data.text, (text) => mask.post(text), job))!,
    author: await rewrite(data.author, name, job),
    reply: await rewrite(data.reply, name, job),
    label: areFeelings ? data.label : await rewrite(data.label, (label) => mask.label(label), job),
    language: await rewrite(data.language, (code) => (LANGUAGE_CODE.test(code) ? code : mask.text(code)), job),
    ledger: withoutValues(data.ledger),
    preview: cleanPreview(data.preview, mask),
  };
}
