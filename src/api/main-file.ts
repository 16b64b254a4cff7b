import { InputError } from '../core/errors.ts';
import { type ReadOptions, readOptions } from '../io/options.ts';
import { KIND_LABELS } from '../io/roles/plan.ts';
import { loadJob } from '../jobs/index.ts';
import type { readSaved } from '../jobs/saved.ts';
import { isProject } from '../projects/format.ts';
import { showing } from '../projects/mentions.ts';
import type { Choices, Input, Recipe } from '../projects/project.ts';
import { nameOf, withSource } from './files.ts';
import type { Source } from './options/common.ts';

/** A job's main file, which holds either rows to be read or a saved project. */
export interface Main {
  recipe: Recipe;
  choices: Choices;
  /** Of a project. */
  saved?: Awaited<ReturnType<typeof readSaved>>['finished'];
}

/** A source as a project keeps it: under its own name, without its folder. */
function toInput(source: Source, blob: Blob, read: ReadOptions): Input {
  const label = nameOf(source);
  const name = label.split(/[\\/]/).at(-1) || 'data';
  return { file: blob instanceof File ? blob : new File([blob], name, { lastModified: 0 }), read, label };
}

export async function openSides(sources: Source | Source[] = [], read: ReadOptions, subject?: Input['subject']) {
  const inputs: Input[] = [];
  for (const source of [sources].flat())
    inputs.push({ ...(await withSource(source, async (blob) => toInput(source, blob, read))), subject });
  return inputs;
}

/** `options` holds the options of reading, among others. Without `workspace`, any project is accepted. */
export function openMain(source: Source, options: ReadOptions, workspace?: string): Promise<Main> {
  const read = readOptions.parse(options);
  return withSource(source, async (blob) => {
    const as = workspace === undefined ? read.as : (await loadJob(workspace)).reads;
    if (!(await isProject(blob, nameOf(source))))
      return { recipe: { ...toInput(source, blob, { ...read, as }), workspace }, choices: {} };
    const [stray] = Object.keys(definedOf(read));
    if (stray) throw new InputError(`A project's rows are already read, so the option "${stray}" does not apply.`);
    const packed = await (await import('../projects/archive.ts')).readArchive(blob);
    const { recipe, choices, finished } = await (await import('../jobs/saved.ts')).readSaved(packed);
    if (!finished) throw new InputError('The project has no results yet. Open it in the page to finish it.');
    if (workspace && recipe.workspace !== workspace)
      throw new InputError(`It is a project of ${KIND_LABELS[finished.rows.own.kind]}. Expected ${KIND_LABELS[as!]}.`);
    return { recipe, choices: choices.showsMentions ? showing(choices, false) : choices, saved: finished };
  });
}

export const definedOf = <Options extends object>(options: Options) =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Partial<Options>;

/** The given options over the saved ones. Another model starts from its own default settings. */
export function overSaved<Options extends { model?: string; settings?: object }>(
  saved: Options | undefined,
  given: Options,
): Options | undefined {
  if (Object.keys(definedOf(given)).length === 0) return saved;
  const isOther = given.model !== undefined && given.model !== saved?.model;
  return {
    ...saved,
    ...definedOf(given),
    settings: { ...(isOther ? {} : saved?.settings), ...given.settings },
  } as Options;
}
