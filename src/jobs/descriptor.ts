import type { FieldTable } from '../core/fields.ts';
import type { Job } from '../core/job.ts';
import { Selected } from '../filter/crossfilter.ts';
import type { FileData } from '../io/read.ts';
import type { Schemas } from '../projects/packing.ts';
import type { Input, Joined, Recipe, Rows } from '../projects/project.ts';
import type { Engine } from '../runtime/engine.ts';
import type { ColumnContext, JobContext } from './context.ts';
import type { Results } from './results.ts';

/** A workspace's job, which the page, the command line and the library all call. */
export interface JobDescriptor<
  Data extends FileData = FileData,
  Work = unknown,
  Own extends Results<Data, Work> = Results<Data, Work>,
> {
  id: string;
  reads: Data['kind'];
  /** What a project keeps of the rows, and of the work on them. */
  stored: Schemas<Data, Work>;
  /** Refuses bad settings, so that a front can do so before a file is read. */
  check(recipe: Omit<Recipe, keyof Input>, only?: string[]): void;
  /** The rows with one more side file. A job without it takes none. */
  join?(data: Data, side: Input, engine: Engine, job: Job): Promise<{ data: Data } & Partial<Joined>>;
  /** The columns of the files, over these rows. The first table has the rows that a filter is said to count. */
  columns?(recipe: Recipe, rows: Rows<Data>, context: ColumnContext): Promise<FieldTable[]>;
  /** The rows as if the files had only those that are selected in the tables of `columns`. */
  narrow?(recipe: Recipe, rows: Rows<Data>, selected: Selected, context: ColumnContext): Promise<Rows<Data>>;
  /** `earlier` are the last results for the same file. A step whose inputs have not changed is taken from them. */
  run(recipe: Recipe, rows: Rows<Data>, context: JobContext<Data>, earlier?: Own): Promise<Own>;
  /** Takes up saved work, and computes nothing again. */
  open(recipe: Recipe, rows: Rows<Data>, work: Work, context: JobContext): Own | Promise<Own>;
}

/** `extras` are what the page asks of a workspace before it has results, such as its sample. */
export function defineJob<Data extends FileData, Work, Own extends Results<Data, Work>, Extras = object>(
  descriptor: JobDescriptor<Data, Work, Own>,
  extras?: Extras,
) {
  return { ...descriptor, ...(extras as Extras) };
}
