import { InputError, loaded } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import type { JobDescriptor } from './descriptor.ts';

/** Each workspace's job, fetched when it is first needed. A file opens in the one that is named after its kind. */
export const JOBS = {
  ratings: async () => (await import('./ratings/job.ts')).ratingsJob,
  network: async () => (await import('./network/job.ts')).networkJob,
  posts: async () => (await import('./posts/job.ts')).postsJob,
};

export type WorkspaceId = keyof typeof JOBS;
export type JobOf<Id extends WorkspaceId> = Awaited<ReturnType<(typeof JOBS)[Id]>>;
export type ResultsOf<Id extends WorkspaceId> = Awaited<ReturnType<JobOf<Id>['run']>>;

export async function loadJob(id: string): Promise<JobDescriptor> {
  if (!Object.hasOwn(JOBS, id)) throw new InputError(`There is no workspace ${quote(id)}.`);
  return (await loaded<unknown>(JOBS[id as WorkspaceId]())) as JobDescriptor;
}
