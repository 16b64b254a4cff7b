import { host } from '#host';
import { Compute } from '../compute/compute.ts';
import { InputError } from '../core/errors.ts';
import type { Job } from '../core/job.ts';
import { Crossfilter, Selected } from '../filter/crossfilter.ts';
import { describeFilter } from '../filter/describe.ts';
import type { FileData } from '../io/content/file-data.ts';
import type { ExportTable } from '../io/export/csv.ts';
import { describeReading } from '../io/inspection.ts';
import type { Note } from '../io/options.ts';
import { collectSkips } from '../jobs/applicable.ts';
import type { JobContext } from '../jobs/context.ts';
import { loadJob, type ResultsOf, type WorkspaceId } from '../jobs/index.ts';
import { recipeKey } from '../jobs/inputs.ts';
import { buildTable, type Files, type Results, type Tables } from '../jobs/results.ts';
import { type JobInput, readInput } from '../jobs/rows.ts';
import { runJob } from '../jobs/run.ts';
import { FORMAT } from '../projects/format.ts';
import type { Choices, Input, Recipe, Rows } from '../projects/project.ts';
import { Engine } from '../runtime/engine.ts';
import { asTableFiles, projectPlace, writeFiles } from './files.ts';
import { filterOf, withSelection } from './filtering.ts';
import { definedOf, type Main } from './main-file.ts';
import type { FilterOptions } from './options/common.ts';
import type { NetworkOptions } from './options/network.ts';
import type { PostsOptions } from './options/posts.ts';

type CallOptions = Job & FilterOptions & Pick<NetworkOptions, 'backend' | 'out' | 'format' | 'save'>;
type DataOf<Id extends WorkspaceId> = ResultsOf<Id>['rows']['data'];

/** What a call's options add to the recipe of its main file. Those that are left out stay as they are. */
export type Changes = Omit<Recipe, keyof Input>;

/** Refuses, before the work, what could not be done or saved after it. */
export async function checkCall(main: Main, changes: Changes, { save, only, test }: PostsOptions): Promise<void> {
  (await loadJob(main.recipe.workspace!)).check({ ...main.recipe, ...definedOf(changes) }, only);
  if (save === undefined) return;
  if (only || test)
    throw new InputError(
      `A project holds every step of one file, so "${only ? 'only' : 'test'}" does not go with "save".`,
    );
  if (main.recipe.file.size >= 2 ** 32) throw new InputError('A file past 4 GB cannot be saved in a project.');
}

/** One call of a workspace's job from the library: its rows, and then its results and the files that it writes. */
export class Call<Id extends WorkspaceId> {
  private selected?: Selected;
  private readonly skips = collectSkips();

  private constructor(
    readonly engine: Engine,
    readonly compute: Compute,
    private readonly main: Main,
    private readonly reading: JobInput,
    private readonly options: CallOptions,
    readonly readMs: number,
    public choices: Choices,
  ) {}

  /** Opens the device while the files are read. */
  static async open<Id extends WorkspaceId>(engine: Engine, main: Main, changes: Changes, options: CallOptions) {
    const started = performance.now();
    const filter = filterOf(main, options);
    const opening = engine.compute(options.backend);
    opening.catch(() => {}); // Awaited below.
    const sides = [...(main.recipe.sides ?? []), ...(changes.sides ?? [])];
    const reading = await readInput(
      { ...main.recipe, ...definedOf(changes), sides, filter },
      { engine, job: options },
      main.saved,
    );
    const readMs = performance.now() - started;
    const choices = withSelection(main.choices, options, reading.deferred);
    return new Call<Id>(engine, await opening, main, reading, options, readMs, choices);
  }

  get recipe(): Recipe {
    return this.reading.recipe;
  }

  get rows(): Rows<DataOf<Id>> {
    return this.reading.rows as Rows<DataOf<Id>>;
  }

  /** A project's own results are taken as they are, unless its recipe has changed or the call asks for `more`. */
  async results(how: Pick<JobContext, 'only' | 'test' | 'other'> = {}, more = false): Promise<ResultsOf<Id>> {
    const { engine, compute, main, reading, options } = this;
    const context = { engine, compute, job: options, skip: this.skips.skip, ...how };
    const earlier = await main.saved?.open(context);
    const isKept = !!earlier && !more && recipeKey(earlier.recipe) === recipeKey(reading.recipe);
    const results = isKept ? earlier : await runJob(reading, context, earlier);
    // What a project chose is dropped where it no longer applies. What the call asks for must hold.
    const kept = await results.keptChoices(main.choices, context.skip, !isKept);
    this.choices = withSelection(kept, options, reading.deferred);
    const { selection } = this.choices;
    if (selection?.conditions?.length) this.selected = (await results.columns()).selectSome(selection);
    return results as ResultsOf<Id>;
  }

  /** For a call that needs no results: the columns of the files, which must then answer the whole selection. */
  async columns(): Promise<Crossfilter> {
    const { descriptor, recipe, rows } = this.reading;
    const { selection } = this.choices;
    const columns = new Crossfilter(
      await descriptor.columns!(recipe, rows, { engine: this.engine, job: this.options }),
    );
    if (selection?.conditions?.length) this.selected = columns.selectSome(selection);
    return columns;
  }

  /** How the file was read, and which of a project's choices no longer applied. */
  account(data: FileData = this.rows.data, notes: Note[] = []) {
    const reading = describeReading(data);
    const dropped = this.skips.dropped.map((text) => ({ text, unsure: true }));
    const description = describeFilter(this.recipe, this.selected ? this.choices : {});
    const filter = description && { description, computed: this.rows.narrowed, selected: this.selected?.counts };
    return { ...reading, notes: [...reading.notes, ...notes, ...dropped], ...(filter && { filter }) };
  }

  /** Writes tables and files to `out`, if it is given, and returns their paths. */
  async write(tables: Tables, files: Files = {}): Promise<string[]> {
    const { options } = this;
    if (!options.out) return [];
    const built: Record<string, ExportTable | undefined> = {};
    for (const [name, build] of Object.entries(tables))
      built[name] = build && (await buildTable(build, this.recipe, this.choices));
    return writeFiles(options.out, { ...asTableFiles(built, options), ...files });
  }

  /** Writes the project to `save`, if it is given, and returns its path. */
  async save(results: Results): Promise<string[]> {
    const { save } = this.options;
    if (save === undefined) return [];
    const { archiveParts } = await import('../projects/archive.ts');
    const { packResults } = await import('../jobs/saved.ts');
    const { choices, ...project } = await results.toHandOn(this.choices);
    const packed = {
      format: FORMAT,
      name: projectPlace(save).title,
      notes: choices,
      members: await packResults(project),
    };
    return host.disk().writeProject(archiveParts(packed));
  }
}
