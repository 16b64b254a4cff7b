import { InputError } from '../core/errors.ts';
import { formatOfText } from './formats/detect.ts';
import type { FormatName } from './formats/index.ts';
import { guessTable } from './formats/survey.ts';
import type { Member } from './members/list.ts';
import type { Note, ReadOptions } from './options.ts';
import type { Guess } from './roles/guess.ts';
import { KIND_LABELS } from './roles/plan.ts';
import type { TextFile } from './streams/text.ts';

/** The files of a zip archive or the sheets of a workbook, by name. */
export interface Members {
  noun: 'file' | 'sheet';
  all: string[];
  /** Read as one table. */
  read: string[];
  /** Those that have the same columns, the ones read included. */
  alike: string[];
  /** Those that describe its items, users or nodes. They are known once the table has been read. */
  joined: string[];
}

interface Found {
  /** The format that a table came in, unless it is delimited text. */
  origin?: FormatName;
  encoding: string;
  notes: Note[];
  members?: Members;
}

export interface TablePreview extends Guess, Found {
  format: 'table';
}

/** How a file will be read. A graph format says that itself, and needs no plan. */
export type Preview = TablePreview | (Found & { format: FormatName; plan?: undefined });

export interface Opened {
  text: TextFile;
  preview: Preview;
}

export const kindOf = ({ plan }: Preview) => plan?.kind ?? 'network';

/** Whether one plan can read both tables. */
export function isAlike(first?: Preview, second?: Preview): boolean {
  const shape = (preview?: Preview) => {
    const { header, delimiter, width, json, layout, roles } = preview?.plan ?? {};
    return JSON.stringify([header ?? [layout, roles], delimiter, width, !json]);
  };
  return !!first?.plan && shape(first) === shape(second);
}

/** Opens a member as lines of text, and guesses from their start how to read them. The caller closes the text. */
export async function openMember(member: Member, options: ReadOptions, isGlance = false): Promise<Opened> {
  const file = await member.open({ encoding: options.encoding, isGlance });
  const { encoding } = file;
  try {
    const format = file.lines ? undefined : formatOfText(file.sample, options.as);
    if (format && 'parser' in format) {
      if (options.as && options.as !== 'network')
        throw new InputError(
          `This is a network in ${format.name} format. Expected a table of ${KIND_LABELS[options.as]}.`,
        );
      return { text: file, preview: { format: format.name, encoding, notes: file.notes ?? [] } };
    }
    const { text, guess } = guessTable(format ? await format.toTable(file) : file, options);
    const origin = format?.name ?? member.origin;
    const notes = [...(text.notes ?? []), ...guess.notes];
    return { text, preview: { format: 'table', ...guess, notes, origin, encoding } };
  } catch (error) {
    file.close();
    throw error;
  }
}
