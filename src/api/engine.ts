import { host } from '#host';
import type { Reading } from '../io/inspection.ts';
import { Engine } from '../runtime/engine.ts';
import { pathsOf, projectPlace } from './files.ts';
import type { Filtered } from './filtering.ts';
import type { Destination } from './host.ts';
import type { InspectOptions, Source } from './options/common.ts';
import type { NetworkOptions } from './options/network.ts';
import type { PostsOptions } from './options/posts.ts';
import type { RecommendOptions } from './options/ratings.ts';

/** What every result says about its input and output. */
export interface Account extends Reading {
  filter?: Filtered;
  /** The files written to `out`. */
  written: string[];
  /** The results of an earlier run that were removed from there, if any. */
  removed?: string[];
}

export const DEFAULT_TOP = 10;

type JobOptions = InspectOptions &
  Pick<RecommendOptions, 'save' | 'items' | 'users' | 'exclude'> &
  Pick<PostsOptions, 'test' | 'apply'> &
  Pick<NetworkOptions, 'nodes'>;

/** What a job knows of its files before it starts. */
interface Expected {
  file: Source;
  /** The names of the results that it is sure to write. */
  names?: string[];
}

function destinationOf(options: JobOptions, { file, names = [] }: Expected): Destination {
  const { out, save, overwrite, signal, test, apply, items, users, nodes, exclude } = options;
  const inputs = pathsOf([file, test, apply, items, users, nodes, Array.isArray(exclude) ? [] : exclude].flat());
  return { out, names, project: save === undefined ? undefined : projectPlace(save), inputs, overwrite, signal };
}

/** Runs a job. The files that it writes appear together, when it has succeeded. */
export async function withEngine<T extends Account>(
  options: JobOptions,
  expected: Expected,
  work: (engine: Engine) => Promise<T>,
): Promise<T> {
  async function job(): Promise<T> {
    const engine = new Engine(host.platform(), options.threads);
    try {
      return await work(engine);
    } finally {
      await engine.close();
    }
  }
  if (!options.out && options.save === undefined) return job();
  const { result, removed } = await host.disk().transaction(destinationOf(options, expected), job);
  return removed.length > 0 ? { ...result, removed } : result;
}
