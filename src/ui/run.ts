import { isInputError } from '../core/errors.ts';
import type { Epoch } from '../core/job.ts';
import { plural } from '../core/text.ts';
import type { Input, Joined, Recipe } from '../projects/project.ts';
import type { Findings, Request } from '../session/request.ts';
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
  /** It starts from the rows of the results in view. */
  sameRows?: boolean;
  /** The posts whose mention network it is. It is a part of their project. */
  parent?: Run;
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
export function describeKept(sides: Input[], excluded = 0): string[] {
  const names = sides.map(({ file }) => file.name).join(', ');
  return [
    names && `Kept from the earlier run: ${names}. If you have a newer one, drop it here.`,
    excluded > 0 && `The lists still leave out the ${plural(excluded, 'item')} that you left out then.`,
  ].filter((sentence): sentence is string => !!sentence);
}

export const noticeOf = (sentences: string[]): Notice | undefined =>
  sentences.length > 0 ? { text: sentences.join(' ') } : undefined;

export const hidesAlike = (a: Recipe, b: Recipe) => a.pseudonymise === b.pseudonymise && a.release === b.release;

/** What a run's downloads are called. The name of a project or of its file may be that of an account. */
export const titleOf = ({ posts, project, parent, request }: Run) =>
  parent ? request.file.name : (posts?.pseudonyms?.fileName ?? project.name);

/** Stores a finished run again, after something has changed it in the engine. A mention network is stored as its recipe. */
export function save(run: Run): void {
  const { request, number, project } = run.parent ?? run;
  const { read, sides, filter, analysis } = run.request;
  if (run.parent) request.mentions = { read, sides, filter, analysis };
  project.save(session.pack(number!, request.mentions), sizesOf(run.parent ?? run).join(', '));
}

export function finished(run: Pick<Run, 'request' | 'project' | 'parent'>, findings: Findings): Run {
  const { workspace, sides, filter, analysis } = findings.recipe!;
  return {
    ...run,
    ...findings,
    request: { ...run.request, workspace, sides, filter, analysis },
    sides: findings.joined!.filter(({ problem }) => !problem),
    epochs: findings.evaluation?.epochs ?? [],
  };
}
