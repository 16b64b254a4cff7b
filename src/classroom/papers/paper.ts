import { checkpoint } from '../../core/job.ts';
import type { PostsContent } from '../../io/content/posts.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import type { Tools } from '../../posts/context.ts';
import type { PaperRow, PaperTable, TableLayout } from './table.ts';

export interface PaperContents {
  posts: PostsContent;
  ratings: RatingsContent;
}

type Figures = Record<string, number | undefined>;

/** One row of the table. */
export interface PaperTrial {
  label: string;
  /** What is known beforehand: the row's name, and the paper's figures. */
  given: PaperRow;
  /** Its part of the progress bar, against 1 for a usual row. */
  effort?: number;
  /** Absent if the file does not allow it. */
  measure?(): Promise<Figures>;
}

export interface PaperPlan {
  trials: PaperTrial[];
  /** What was tested on, and what the file ruled out. */
  notes: string[];
}

export interface Paper<Kind extends keyof PaperContents = keyof PaperContents> extends TableLayout {
  id: string;
  title: string;
  reads: Kind;
  /** Synthetic data: the main file, and then any about its items. */
  sample(): File[];
  plan(data: PaperContents[Kind], tools: Tools): Promise<PaperPlan>;
  /** What the measured rows show, in sentences. */
  conclude(rows: PaperRow[]): string[];
}

export const definePaper = <Kind extends keyof PaperContents>(paper: Paper<Kind>): Paper => paper;

export interface Outcome extends PaperTable {
  paper: string;
  title: string;
  /** Empty until the last row is measured. */
  findings: string[];
  notes: string[];
}

const DIGITS = 5;

/** Takes a paper's trials in turn. `onRow` sees the table before the first, and after each. */
export async function runPaper(
  paper: Paper,
  data: PaperContents[keyof PaperContents],
  { job, ...tools }: Tools,
  onRow?: (sofar: Outcome) => void,
): Promise<Outcome> {
  const { id, title, columns, axis, series } = paper;
  job.onProgress?.({ stage: 'prepare', fraction: 0 });
  const { trials, notes } = await paper.plan(data, { ...tools, job: { signal: job.signal } });
  const rows = trials.map(({ given }) => Object.fromEntries(columns.map(({ key }) => [key, given[key] ?? null])));
  const outcome: Outcome = { paper: id, title, columns, axis, series, rows, findings: [], notes };
  const total = trials.reduce((all, { measure, effort = 1 }) => all + (measure ? effort : 0), 0);
  let done = 0;
  for (const [at, { label, effort = 1, measure }] of trials.entries()) {
    if (!measure) continue;
    onRow?.(outcome);
    job.onProgress?.({ stage: 'fit', fraction: done / total, detail: label });
    await checkpoint(job);
    for (const [key, figure] of Object.entries(await measure()))
      if (Number.isFinite(figure)) rows[at]![key] = Number(figure!.toPrecision(DIGITS));
    done += effort;
  }
  return { ...outcome, findings: paper.conclude(rows.filter((_, at) => trials[at]!.measure)) };
}
