import { isInputError } from '../data/errors.ts';
import type { Epoch } from '../data/job.ts';
import { plural } from '../data/text.ts';
import type { Input, Joined, Recipe } from '../projects/project.ts';
import type { Findings, Request } from '../workers/request.ts';
import type { KeptProject } from './projects/kept-project.ts';
import { session } from './session.ts';
import { sizesOf } from './sizes.ts';

/** What the page asked for, and what has been found so far. */
export interface Run extends Findings {
  request: Request;
  project: KeptProject;
  epochs: Epoch[];
  /** The side files in use. */
  sides: Joined[];
}

export interface Notice {
  text: string;
  isError?: boolean;
  /** What did not finish, so that it can be changed and tried again. */
  run?: Run;
  side?: Joined;
  /** Side files that were dropped before their main file. They wait for as long as the notice shows. */
  waiting?: Input[];
  /** A file that was taken for a side file, and may not be one. */
  doubtful?: File;
}

export function describeError(error: unknown): string {
  return isInputError(error) ? error.message : `Something went wrong: ${(error as Error).message}`;
}

/** A stock list ages as fast as the orders do, so what a repeat takes over from the earlier run is said. */
export function staleNotice(sides: Input[], excluded = 0): Notice | undefined {
  const names = sides.map(({ file }) => file.name).join(', ');
  const text = [
    names && `Kept from the earlier run: ${names}. If you have a newer one, drop it here.`,
    excluded > 0 && `The lists still leave out the ${plural(excluded, 'item')} that you left out then.`,
  ]
    .filter(Boolean)
    .join(' ');
  return text ? { text } : undefined;
}

export const recipeOf = ({ file, read, sides, model, split, analysis, pseudonymise, release }: Recipe): Recipe => ({
  file,
  read,
  sides,
  model,
  split,
  analysis,
  pseudonymise,
  release,
});

export const hidesAlike = (a: Recipe, b: Recipe) => a.pseudonymise === b.pseudonymise && a.release === b.release;

/** What a run's downloads are called. The name of a project or of its file may be that of an account. */
export const titleOf = ({ posts, project }: Run) => posts?.pseudonyms?.fileName ?? project.name;

/** Stores a finished run again, after something has changed it in the engine. */
export function save(run: Run): void {
  run.project.save(session.pack(recipeOf(run.request), run.number!), sizesOf(run).join(', '));
}

export function finished(run: Pick<Run, 'request' | 'project'>, findings: Findings): Run {
  const sides = findings.joined?.filter(({ problem }) => !problem) ?? [];
  const request = { ...run.request, sides: sides.map(({ file, read }) => ({ file, read })) };
  return { ...run, ...findings, request, sides, epochs: findings.evaluation?.epochs ?? [] };
}
