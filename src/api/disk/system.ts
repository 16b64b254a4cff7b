import { getSystemErrorMap } from 'node:util';
import { InputError, naming } from '../../core/errors.ts';
import { capitalize } from '../../core/text.ts';

/** The system's own words for a failure, without its code and call. Any other error stays as it is. */
export function explained(error: NodeJS.ErrnoException): Error {
  const description = getSystemErrorMap().get(error.errno ?? 0)?.[1];
  return description ? new InputError(`${capitalize(description)}.`, { cause: error }) : error;
}

/** Tells a failure of the system in its own words, after the path. */
export function atPath<T>(path: string, work: () => Promise<T>): Promise<T> {
  return work().catch((error) =>
    error?.errno ? naming(path, () => Promise.reject(explained(error))) : Promise.reject(error),
  );
}

export function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}
