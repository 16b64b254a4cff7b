import type { DeviceInfo } from '../compute/compute.ts';
import type { Epoch, Progress } from '../core/job.ts';
import type { Count } from '../filter/crossfilter.ts';
import type { Inspection } from '../io/inspection.ts';
import type { Preview } from '../io/read.ts';
import type { Joined, Recipe } from '../projects/project.ts';

/** What any job has found so far. Each workspace's results add their own part. */
export interface JobFindings {
  progress?: Progress;
  /** Those since the last report. */
  newEpochs?: Epoch[];
  device?: DeviceInfo;
  preview?: Preview;
  inspection?: Inspection;
  /** One for each side file. */
  joined?: Joined[];
  /** How many rows the recipe's filter kept. */
  narrowed?: Count[];
  /** The recipe as it applies to the rows, and the key of its files and readings. */
  recipe?: Recipe;
  inputs?: string;
}

const REPORT_INTERVAL_MS = 80;

/** Epochs can take under a millisecond. Reported one by one, they would keep the page's thread drawing. */
export function progressReporter(report: (findings: JobFindings) => void): (progress: Progress) => void {
  const newEpochs: Epoch[] = [];
  let last = { step: '', time: 0 };
  return (progress) => {
    if (progress.epoch) newEpochs.push(progress.epoch);
    const step = `${progress.stage} ${progress.detail}`;
    if (step === last.step && performance.now() - last.time < REPORT_INTERVAL_MS) return;
    last = { step, time: performance.now() };
    report({ progress, newEpochs: newEpochs.splice(0) });
  };
}
