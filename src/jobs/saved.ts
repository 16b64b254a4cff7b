import type { Job } from '../core/job.ts';
import { pack, unpack } from '../projects/packing.ts';
import type { Packed } from '../projects/project.ts';
import type { JobContext } from './context.ts';
import { loadJob } from './index.ts';
import type { Project } from './results.ts';
import { asRead } from './rows.ts';

const schemasOf = async (workspace: string) => (await loadJob(workspace)).stored;

export async function packResults({ recipe, rows, work }: Omit<Project, 'choices'>, job: Job = {}) {
  return pack(recipe, { rows, work, schemas: await schemasOf(recipe.workspace!) }, job);
}

/** A saved project's recipe and choices. If it got as far as results, `finished` has their rows and takes them up. */
export async function readSaved(packed: Packed) {
  const { recipe: stored, finished, ...rest } = await unpack(packed, schemasOf);
  if (!finished) return { recipe: stored, ...rest, finished: undefined };
  const { rows, work } = finished;
  const recipe = asRead(stored, rows);
  const descriptor = await loadJob(recipe.workspace!);
  const open = async (context: JobContext) => descriptor.open(recipe, rows, work, context);
  return { recipe, ...rest, finished: { recipe, rows, open } };
}
