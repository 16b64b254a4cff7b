import type { Compute } from '../compute/compute.ts';
import type { Job } from '../core/job.ts';
import type { FileData } from '../io/read.ts';
import type { Engine } from '../runtime/engine.ts';
import type { JobFindings } from './findings.ts';

/** Told why a choice no longer applies, and what is done without it. */
export type Skip = (reason: string, outcome: string) => void;

export type ColumnContext = Pick<JobContext, 'engine' | 'job'>;

/** What a front lends to a job, and how it wants it done. */
export interface JobContext<Data = FileData> {
  engine: Engine;
  compute: Compute;
  job: Job;
  skip: Skip;
  /** Told what has been found before the job ends. */
  report?<Own extends JobFindings | object>(findings: Own): void;
  /** The steps that are wanted, if not all. Such results cannot be saved. */
  only?: string[];
  /** Stop at a quick first result, if the job has one. A later run goes on from it. */
  preliminary?: boolean;
  /** The rows of further files: one to test on in place of a held-out part, and one that the results will be applied to. */
  test?: Data;
  other?: Data;
}
