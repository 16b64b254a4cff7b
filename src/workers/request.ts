import type { BackendChoice, DeviceInfo } from '../compute/compute.ts';
import type { Epoch, Progress } from '../data/job.ts';
import type { Inspection } from '../io/inspection.ts';
import type { Preview } from '../io/read.ts';
import type { Joined, Recipe } from '../projects/project.ts';
import type { Evaluation } from '../recommend/evaluation/evaluate.ts';
import type { filterChoices } from '../recommend/filter.ts';
import type { Overview } from '../recommend/overview.ts';
import type { NetworkOverview } from './network-session.ts';
import type { PostsOverview } from './posts-session.ts';
import type { TableName } from './ratings-session.ts';

/** What the page asks for. The file decides which workspace does it. */
export interface Request extends Recipe {
  backend: BackendChoice;
  /** Go on from the first model of `auto`, which the last finished run made. */
  improve?: boolean;
  /** The file and `read` are those of the last finished run, so its rows can be used again. */
  sameRows?: boolean;
  /** The file is that of the last finished run, however it is now read, so what the user made of it stays. */
  sameFile?: boolean;
  /** Only the posts' labels have changed since that run. */
  labelsOnly?: boolean;
  /** The file was made from the open posts, which stay for the user to go back to. */
  fromPosts?: boolean;
}

/** What a trained model can be asked for. */
export interface Offers {
  tables: TableName[];
  hasContent: boolean;
  /** Lists can be by likely picks or by predicted rating. */
  hasTwoOrders: boolean;
  filters: ReturnType<typeof filterChoices>;
  /** It is the first model of `auto`. */
  canImprove: boolean;
}

/** What a run has found so far. */
export interface Findings {
  preview?: Preview;
  inspection?: Inspection;
  progress?: Progress;
  device?: DeviceInfo;
  overview?: Overview;
  evaluation?: Evaluation;
  /** Those since the last report. */
  newEpochs?: Epoch[];
  network?: NetworkOverview;
  posts?: PostsOverview;
  /** One for each side file. If one is refused and the rows are the same, nothing else is found. */
  joined?: Joined[];
  offers?: Offers;
  /** Of a finished run. */
  number?: number;
}

export type Report = (findings: Findings) => void;

const REPORT_INTERVAL_MS = 80;

/** Epochs can take under a millisecond. Reported one by one, they would keep the page's thread drawing. */
export function progressReporter(report: Report): (progress: Progress) => void {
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
