import { InputError } from '../data/errors.ts';
import type { Job } from '../data/job.ts';
import { parseOptions } from '../data/options.ts';
import { quote } from '../data/text.ts';
import { type BlockParser, readTable } from './delimited/table.ts';
import { type Guess, guessPlan } from './guess/index.ts';
import type { Ledger } from './ledger.ts';
import { type ReadOptions, readOptions } from './options.ts';
import { countNetwork, countPosts, toTitles } from './other-kinds.ts';
import { missingRoles } from './plan.ts';
import { type RatingsContent, toRatings } from './ratings.ts';
import { openText, type TextFile } from './text.ts';

/** How a file will be read. */
export interface Preview extends Guess {
  encoding: string;
}

/** `preview.notes` holds every decision of the reader, and `ledger` every rejected row. */
interface Read<Kind> {
  kind: Kind;
  preview: Preview;
  ledger: Ledger;
}

export type RatingsData = Read<'ratings'> & RatingsContent;
export type TitlesData = Read<'items'> & ReturnType<typeof toTitles>;
export type FileData =
  | RatingsData
  | TitlesData
  | (Read<'posts'> & ReturnType<typeof countPosts>)
  | (Read<'network'> & ReturnType<typeof countNetwork>);

async function withFile<T>(
  file: Blob,
  input: ReadOptions,
  use: (text: TextFile, preview: Preview, options: ReadOptions) => Promise<T>,
) {
  const options = parseOptions(readOptions, input);
  const text = await openText(file, options.encoding);
  try {
    return await use(text, { ...guessPlan(text.sample, options), encoding: text.encoding }, options);
  } finally {
    text.close();
  }
}

/** Guesses how to read a file from its start. The guess may lack a column, which the user can then choose. */
export function previewFile(file: Blob, options: ReadOptions = {}): Promise<Preview> {
  return withFile(file, options, async (_, preview) => preview);
}

/** Reads a whole file. `hireParsers` is called only for a file large enough to repay starting workers. */
export function readFile(file: Blob, input: ReadOptions = {}, job: Job = {}, hireParsers = (): BlockParser[] => []) {
  return withFile(file, input, async (text, preview, options): Promise<FileData> => {
    const { plan } = preview;
    const [missing] = missingRoles(plan);
    if (missing) {
      const found =
        plan.width === 1
          ? 'only one column'
          : `columns such as ${(plan.header ?? preview.rows[0]!).slice(0, 6).map(quote).join(', ')}`;
      throw new InputError(`No ${missing} column was found. The file has ${found}.`);
    }
    const table = await readTable(text, plan, options, text.large ? hireParsers() : [], job);
    const account = () => ({
      preview: { ...preview, notes: [...preview.notes, ...table.notes] },
      ledger: table.ledger,
    });
    if (plan.kind === 'ratings') return { kind: plan.kind, ...toRatings(table, plan, options), ...account() };
    if (plan.kind === 'items') return { kind: plan.kind, ...toTitles(table), ...account() };
    if (plan.kind === 'posts') return { kind: plan.kind, ...countPosts(table), ...account() };
    return { kind: plan.kind, ...countNetwork(table), ...account() };
  });
}
