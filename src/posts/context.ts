import type { Corpus } from '../algorithms/text/corpus.ts';
import type { Compute } from '../compute/compute.ts';
import type { Job, Progress } from '../core/job.ts';
import type { PostsContent } from '../io/content/posts.ts';
import type { Mapper } from './tasks.ts';

/** What the work is done with. */
export interface Tools {
  compute: Compute;
  map: Mapper;
  seed: number;
  job: Job;
}

/** Posts with their tokens. The corpus has a row for each distinct text, which `posts.text.indices` gives. */
export interface Collection {
  posts: PostsContent;
  corpus: Corpus;
}

/** Reports a stage's progress, as the part of its bar from `from` to `to`. */
export function reporter(job: Job, stage: Progress['stage'], from = 0, to = 1): (fraction: number) => void {
  return (fraction) => job.onProgress?.({ stage, fraction: from + fraction * (to - from) });
}

/** The job, with whatever progress a borrowed step reports shown as part of this stage's. */
export function within(job: Job, stage: Progress['stage'], from: number, to: number): Job {
  return { signal: job.signal, onProgress: ({ fraction }) => reporter(job, stage, from, to)(fraction) };
}
