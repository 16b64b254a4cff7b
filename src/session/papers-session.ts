import { choosePaper } from '../classroom/papers/index.ts';
import { type Outcome, type Paper, runPaper } from '../classroom/papers/paper.ts';
import { toExport } from '../classroom/papers/table.ts';
import type { BackendChoice, DeviceInfo } from '../compute/compute.ts';
import type { Job, Progress } from '../core/job.ts';
import { DEFAULT_SEED } from '../core/random.ts';
import { plural } from '../core/text.ts';
import type { PostsData, RatingsData } from '../io/content/file-data.ts';
import { tableFile, type TableFormat } from '../io/export/tables.ts';
import type { Note } from '../io/options.ts';
import { progressReporter } from '../jobs/findings.ts';
import { readInput } from '../jobs/rows.ts';
import type { Input } from '../projects/project.ts';
import type { Engine } from '../runtime/engine.ts';

export interface PaperRequest {
  id: string;
  backend: BackendChoice;
  /** The main file, and then any about its items or users. Without them, the paper's synthetic sample is used. */
  inputs?: Input[];
}

export interface PaperFindings {
  progress?: Progress;
  outcome?: Outcome;
  /** What the reader left out, or was unsure of. */
  doubts?: string[];
  device?: DeviceInfo;
  files?: Record<TableFormat, Blob>;
}

export type PaperReport = (findings: PaperFindings) => void;

let running = new AbortController();

export const cancelPaper = () => running.abort();

async function read(engine: Engine, { reads }: Paper, inputs: Input[], job: Job) {
  const [main, ...sides] = inputs.map((input) => ({ ...input, label: input.file.name }));
  const { rows } = await readInput({ ...main!, read: { ...main!.read, as: reads }, sides }, { engine, job });
  return rows.data as RatingsData | PostsData;
}

const doubtsOf = (notes: Note[], rejected: number) => [
  ...notes.filter(({ unsure }) => unsure).map(({ text }) => text),
  ...(rejected > 0 ? [`In all, the file has ${plural(rejected, 'unused row')}.`] : []),
];

/** Runs a paper's experiment, and stops the one before. It reads the files afresh, so the workspace's results stay. */
export async function testPaper(engine: Engine, { id, backend, inputs }: PaperRequest, report: PaperReport) {
  cancelPaper();
  const { signal } = (running = new AbortController());
  const paper = choosePaper(id);
  const given = inputs ?? paper.sample().map((file) => ({ file, read: { encoding: 'utf-8' } }));
  const data = await read(engine, paper, given, { signal, onProgress: progressReporter(report) });
  const compute = await engine.compute(backend);
  report({ doubts: doubtsOf(data.preview.notes, data.rows.rejected) });
  const job: Job = { signal, onProgress: (progress) => report({ progress }) };
  const tools = { compute, map: engine.map, seed: DEFAULT_SEED, job };
  const outcome = await runPaper(paper, data, tools, (sofar) => report({ outcome: sofar }));
  const files = { csv: await tableFile(toExport(outcome), 'csv'), xlsx: await tableFile(toExport(outcome), 'xlsx') };
  return { outcome, device: compute.device, files } satisfies PaperFindings;
}
