import { host } from '#host';
import { InputError, naming } from '../data/errors.ts';
import { type ReadOptions, readOptions } from '../io/options.ts';
import { KIND_LABELS } from '../io/plan.ts';
import { FORMAT, isProject } from '../projects/format.ts';
import type { Input, Joined, Recipe, Work } from '../projects/project.ts';
import type { ListOptions } from '../recommend/recommender.ts';
import { nameOf, pathsOf, projectPlace, withSource } from './files.ts';
import type { PostsOptions, Source } from './options.ts';

type Kind = Work['kind'];
type WorkOf<Of extends Kind> = Extract<Work, { kind: Of }>;

/** A job's main file, which holds either rows to be read or a saved project. */
export interface Main<Saved extends Work = Work> {
  source: Source;
  blob: Blob;
  saved?: { recipe: Recipe; work: Saved; notes: { lists?: ListOptions } };
}

/** A source as a project keeps it: under its own name, without its folder. */
export function toInput(source: Source, blob: Blob, read: ReadOptions): Input {
  const name = nameOf(source).split(/[\\/]/).at(-1) || 'data';
  return { file: blob instanceof File ? blob : new File([blob], name, { lastModified: 0 }), read };
}

export function openMain<Of extends Kind>(source: Source, options: ReadOptions, kind?: Of) {
  return withSource(source, async (blob): Promise<Main<WorkOf<Of>>> => {
    if (!(await isProject(blob, nameOf(source)))) return { source, blob };
    const [stray] = Object.keys(definedOf(readOptions.parse(options)));
    if (stray) throw new InputError(`A project's rows are already read, so the option "${stray}" does not apply.`);
    const packed = await (await import('../projects/archive.ts')).readArchive(blob);
    const { recipe, work } = await (await import('../projects/packing.ts')).unpack(packed);
    if (!work) throw new InputError('The project has no results yet. Open it in the page to finish it.');
    if (kind && work.kind !== kind)
      throw new InputError(`It is a project of ${KIND_LABELS[work.kind]}. Expected ${KIND_LABELS[kind]}.`);
    return { source, blob, saved: { recipe, work: work as WorkOf<Of>, notes: packed.notes } };
  });
}

/** The rows of a project, or else those that `read` finds in the file. */
export async function rowsOf<Data extends Work['data']>(
  { source, blob, saved }: Main<Work & { own: Data; data: Data }>,
  options: ReadOptions,
  read: (blob: Blob, options: ReadOptions) => Promise<Data>,
): Promise<{ own: Data; data: Data; joined: Joined[]; input: Input }> {
  if (saved) {
    const { own, data, joined } = saved.work;
    return { own, data, joined, input: { file: saved.recipe.file, read: saved.recipe.read } };
  }
  const own = await naming(nameOf(source), () => read(blob, options));
  return { own, data: own, joined: [], input: toInput(source, blob, options) };
}

/** A project's results, unless one of the options that they depend on is given. */
export function savedWork<Saved extends Work>({ saved }: Main<Saved>, changes: object) {
  return Object.keys(definedOf(changes)).length === 0 ? saved?.work : undefined;
}

export const definedOf = (options: object) =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));

/** The given options over the saved ones. Another model starts from its own default settings. */
export function overSaved<Options extends { model?: string; settings?: object }>(
  saved: Options | undefined,
  given: Options,
): Options {
  const isOther = given.model !== undefined && given.model !== saved?.model;
  return {
    ...saved,
    ...definedOf(given),
    settings: { ...(isOther ? {} : saved?.settings), ...given.settings },
  } as Options;
}

/** Refuses, before the work, what could not be saved after it. */
export function checkSave(main: Main, { save, only, test }: PostsOptions): void {
  if (save === undefined) return;
  if (only || test)
    throw new InputError(
      `A project holds every step of one file, so "${only ? 'only' : 'test'}" does not go with "save".`,
    );
  if (main.blob.size >= 2 ** 32) throw new InputError('A file past 4 GB cannot be saved in a project.');
}

/** Writes a project's file, and returns its path. */
export async function saveProject(path: string, main: Main, settings: Recipe, work: Work, lists?: ListOptions) {
  const [{ archiveParts }, { pack }] = [await import('../projects/archive.ts'), await import('../projects/packing.ts')];
  const recipe = { ...settings, sides: work.joined.map(({ file, read }) => ({ file, read })) };
  const packed = {
    format: FORMAT,
    name: projectPlace(path).title,
    notes: { ...main.saved?.notes, lists },
    members: await pack({ recipe, work }),
  };
  return host.disk().writeProject(archiveParts(packed), pathsOf([main.source]));
}
