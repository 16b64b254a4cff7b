import { z } from 'zod';
import type { Job } from '../core/job.ts';
import type { FileData } from '../io/read.ts';
import { damaged } from '../io/streams/bytes.ts';
import { refuseNewer } from './format.ts';
import type { Choices, Packed, Recipe, Rows } from './project.ts';
import { storedChoices } from './schemas/choices.ts';
import type { Stored } from './schemas/fields.ts';
import { fromFormat1 } from './schemas/format-1.ts';
import { storedRecipe, storedRows } from './schemas/recipe.ts';
import { readStructure, writeStructure } from './structure.ts';

/** The one at n − 1 turns format n into the next. */
const MIGRATIONS = [fromFormat1];

/** How a workspace's rows and work are stored. */
export interface Schemas<Data = FileData, Work = unknown> {
  data: Stored<Data>;
  work: Stored<Work>;
}

export interface Finished {
  rows: Rows<FileData>;
  work: unknown;
}

const finishedOf = ({ data, work }: Schemas) => z.object({ rows: storedRows(data), work });

/** Without `finished`, the project holds its files and settings alone. */
export function pack(
  recipe: Recipe,
  finished?: Finished & { schemas: Schemas },
  job: Job = {},
): Promise<Packed['members']> {
  const results = finished && z.encode(finishedOf(finished.schemas), finished);
  return writeStructure({ recipe: z.encode(storedRecipe, recipe), ...results }, job);
}

export async function unpack(
  { format, members, notes }: Omit<Packed, 'name'>,
  schemasOf: (workspace: string) => Promise<Schemas>,
): Promise<{ recipe: Recipe; choices: Choices; finished?: Finished }> {
  refuseNewer(format);
  try {
    const stored = MIGRATIONS.slice(format - 1).reduce(
      (older, migrate) => migrate(older),
      await readStructure(members),
    );
    const { recipe, rows } = z.object({ recipe: storedRecipe, rows: z.unknown().optional() }).parse(stored);
    return {
      recipe,
      choices: storedChoices.parse(notes),
      finished: rows ? finishedOf(await schemasOf(recipe.workspace!)).parse(stored) : undefined,
    };
  } catch (cause) {
    throw damaged('project', cause);
  }
}
