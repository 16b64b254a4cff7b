import { InputError, isInputError, loaded, naming } from '../core/errors.ts';
import type { Job } from '../core/job.ts';
import { openQuestion, QuestionError } from '../io/questions.ts';
import { type FileData, kindOf, previewFile } from '../io/read.ts';
import { KIND_LABELS } from '../io/roles/plan.ts';
import type { Input, Recipe, Rows } from '../projects/project.ts';
import type { JobContext, Skip } from './context.ts';
import type { JobDescriptor } from './descriptor.ts';
import { JOBS, loadJob } from './index.ts';
import { byName, inputsKey } from './inputs.ts';

type Context = Pick<JobContext, 'engine' | 'job' | 'report'> & {
  /** With it, a side file that cannot be joined is left out, as is a condition that fails. Otherwise they are errors. */
  skip?: Skip;
};

/** Rows, the job that takes them, and the recipe `asRead`. */
export interface JobInput<Data extends FileData = FileData> {
  descriptor: JobDescriptor<Data>;
  recipe: Recipe;
  rows: Rows<Data>;
  /** The filter's conditions on columns that the files lack. */
  deferred?: string[];
}

/** The rows go to the job that the recipe names if it reads their kind, and otherwise to the one named after that kind. */
async function jobFor({ workspace }: Recipe, { kind }: FileData): Promise<JobDescriptor> {
  const named = await loadJob(workspace ?? kind);
  return named.reads === kind ? named : loadJob(kind);
}

function readMain({ file, read, label = '' }: Recipe, { engine, job, report }: Context): Promise<FileData> {
  return naming(label, async () => {
    if (report || !read.as) {
      const preview = await previewFile(file, read);
      report?.({ preview });
      const kind = kindOf(preview);
      if (!(kind in JOBS)) throw new InputError(`It holds ${KIND_LABELS[kind]}. Expected ratings, posts or links.`);
    }
    const data = await engine.read(file, read, job);
    const question = openQuestion(data.preview.notes);
    if (!question) return data;
    // An error loses its fields on the way to the page, so the question must be there first.
    await Promise.resolve(report?.({ preview: data.preview }));
    throw new QuestionError(question);
  });
}

async function joinSides(descriptor: JobDescriptor, own: FileData, sides: Input[], { engine, job, skip }: Context) {
  const rows: Rows<FileData> = { own, data: own, joined: [] };
  const quiet: Job = { signal: job.signal };
  for (const side of descriptor.join ? sides : []) {
    try {
      const { data, ...outcome } = await naming(side.label ?? '', () =>
        descriptor.join!(rows.data, side, engine, quiet),
      );
      rows.data = data;
      rows.joined.push({ ...side, ...outcome });
    } catch (error) {
      if (!isInputError(error) || !skip) throw error;
      const as = own.kind === 'network' ? 'nodes' : 'items';
      const preview = await previewFile(side.file, { ...side.read, as }).catch(() => undefined);
      rows.joined.push({ ...side, preview, problem: error.message });
    }
  }
  return rows;
}

/** A recipe with its columns by name, and only the side files that were joined. */
export function asRead(recipe: Recipe, { own, joined }: Rows<FileData>): Recipe {
  const sides = joined
    .filter(({ problem }) => !problem)
    .map(({ file, read, preview, subject }) => ({ file, read: byName(read, preview), subject }));
  return { ...recipe, read: byName(recipe.read, own.preview), sides };
}

/** Reads a recipe's files. What `earlier` read in the same way is not read again. */
export async function readInput(
  recipe: Recipe,
  context: Context,
  earlier?: Pick<JobInput, 'recipe' | 'rows'>,
): Promise<JobInput> {
  const named = (rows: Rows<FileData>) => ({ ...recipe, read: byName(recipe.read, rows.own.preview) });
  const hasSame = (parts: Partial<Recipe>) =>
    !!earlier && inputsKey({ ...named(earlier.rows), ...parts }) === inputsKey({ ...earlier.recipe, ...parts });
  // Rows that a filter has narrowed serve only that filter.
  const isWhole = !earlier?.rows.narrowed;
  const isSameReading = hasSame({}) || (isWhole && hasSame({ sides: [], filter: undefined }));
  const own = isSameReading ? earlier!.rows.own : await readMain(recipe, context);
  const descriptor = await jobFor(recipe, own);
  const isSameJoin = isSameReading && descriptor.id === earlier!.recipe.workspace && hasSame({ filter: undefined });
  const joined = isSameJoin
    ? { ...earlier!.rows, joined: earlier!.rows.joined.filter(({ problem }) => !problem) }
    : await joinSides(descriptor, own, recipe.sides ?? [], context);
  const read = asRead({ ...recipe, workspace: descriptor.id }, joined);
  if (joined.narrowed || !recipe.filter) return { descriptor, rows: joined, recipe: read };
  const { narrowRows } = await loaded(import('./narrowing.ts'));
  const { filter, ...narrowed } = await narrowRows(descriptor, read, joined, context);
  return { descriptor, ...narrowed, recipe: { ...read, filter } };
}
