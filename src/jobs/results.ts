import type { Compute } from '../compute/compute.ts';
import { InputError } from '../core/errors.ts';
import type { FieldTable } from '../core/fields.ts';
import type { Job } from '../core/job.ts';
import type { PngPainter } from '../draw/scene.ts';
import { Crossfilter, Selected } from '../filter/crossfilter.ts';
import { describeFilter } from '../filter/describe.ts';
import type { RowSelection } from '../filter/selection.ts';
import type { ExportTable } from '../io/export/csv.ts';
import { wholeRejected, withColumns } from '../io/export/own-columns.ts';
import type { Parts } from '../io/export/parts.ts';
import { tableFile, type TableFormat } from '../io/export/tables.ts';
import type { FileData } from '../io/read.ts';
import type { Source } from '../io/table/rows.ts';
import type { Look } from '../network/picture/picture.ts';
import type { Finished } from '../projects/packing.ts';
import type { Choices, Recipe, Rows } from '../projects/project.ts';
import type { Engine } from '../runtime/engine.ts';
import { applicableSelection } from './applicable.ts';
import type { JobContext, Skip } from './context.ts';

/** By the name of its file. */
export type Tables = Record<string, TableBuilder | undefined>;

type TableBuilder = (() => ExportTable | Promise<ExportTable>) & { ignoresSelection?: boolean };

/** Marks a table about all the rows that were computed on, as a model's test is. */
export const ignoringSelection = (build: TableBuilder) => Object.assign(build, { ignoresSelection: true });

/** A filtered table says so in a last column, which keeps it a plain table for programs. */
export async function buildTable(build: TableBuilder, recipe: Recipe, choices: Choices): Promise<ExportTable> {
  const table = await build();
  const filter = describeFilter(recipe, build.ignoresSelection ? {} : choices);
  return filter ? withColumns(table, ['filter'], () => [filter]) : table;
}

/** Exports other than tables, by their whole names. */
export type Files = Record<string, () => Parts>;

/** With the file that they were read from, the rows come whole. */
export function rejectedRows(data: FileData, source?: Source, job: Job = {}): Tables[string] {
  if (data.ledger.size === 0) return undefined;
  return ignoringSelection(() => (source ? wholeRejected(data, source, job) : data.ledger.table()));
}

export interface Project extends Finished {
  recipe: Recipe;
  choices: Choices;
}

/** A finished job: the recipe that it followed, its rows and its work. Each workspace adds its own queries. */
export abstract class Results<Data extends FileData = FileData, Work = unknown> {
  readonly compute: Compute;
  protected readonly engine: Engine;
  private crossfilter?: Promise<Crossfilter>;

  constructor(
    public recipe: Recipe,
    readonly rows: Rows<Data>,
    public work: Work,
    protected readonly context: JobContext,
  ) {
    this.compute = context.compute;
    this.engine = context.engine;
  }

  /** What the page shows first. */
  abstract findings(): object | Promise<object>;

  /** The columns of the files, as the job's `columns` gives them, with those of the results after them. */
  protected async fieldTables(): Promise<FieldTable[]> {
    return [];
  }

  /** They are loaded when first wanted. */
  columns(): Promise<Crossfilter> {
    return (this.crossfilter ??= this.fieldTables().then((tables) => new Crossfilter(tables)));
  }

  /** Is told of each change of choices before any query, in case a column of the results depends on them. */
  follow(_choices: Choices): void {}

  /** To be called when a column of the results has changed. */
  protected forgetColumns(): void {
    this.crossfilter = undefined;
  }

  /** The rows that pass, or nothing if there is no condition. */
  async select(selection?: RowSelection, except?: string): Promise<Selected | undefined> {
    return selection?.conditions?.length ? (await this.columns()).select(selection, except) : undefined;
  }

  /** Every table that can be exported, as the user's choices have it. */
  abstract tables(choices: Choices, job: Job): Tables;

  /** A PNG is left out where there is nothing to paint it with. */
  files(_choices: Choices, _toPng: PngPainter | undefined, _job: Job, _look?: Look): Files {
    return {};
  }

  /** The choices without those that do not apply to these results. `skip` is told of each. */
  applicable(choices: Choices, _skip: Skip, _isNewRun: boolean): Choices | Promise<Choices> {
    return choices;
  }

  /** The same, with the selection checked too. */
  async keptChoices(given: Choices, skip: Skip, isNewRun: boolean): Promise<Choices> {
    const choices = await this.applicable(given, skip, isNewRun);
    const { selection } = choices;
    if (!selection?.conditions?.length && selection?.by === undefined) return choices;
    // What has been computed for is no longer a selection.
    const conditions = selection.conditions?.filter((text) => !this.recipe.filter?.conditions?.includes(text));
    return { ...choices, selection: applicableSelection(await this.columns(), { ...selection, conditions }, skip) };
  }

  /** The project as others may have it. */
  async toHandOn(choices: Choices): Promise<Project> {
    const { recipe, rows, work } = this;
    return { recipe, rows, work, choices };
  }

  /** Stops any query that is still at work. */
  close(): void {}

  async table(name: string, format: TableFormat, choices: Choices = {}): Promise<Blob> {
    const tables = this.tables(choices, {});
    const names = Object.keys(tables).filter((known) => tables[known]);
    if (!names.includes(name)) throw new InputError(`This model has no table "${name}". It has: ${names.join(', ')}.`);
    return tableFile(await buildTable(tables[name]!, this.recipe, choices), format);
  }
}
