import type { z } from 'zod';
import type { DeviceInfo } from '../compute/compute.ts';
import { InputError } from '../data/errors.ts';
import { parseOptions } from '../data/options.ts';
import { DEFAULT_SEED } from '../data/random.ts';
import { describeReading } from '../io/inspection.ts';
import { choosePaper } from '../papers/index.ts';
import { type Outcome, runPaper } from '../papers/paper.ts';
import { toExport } from '../papers/table.ts';
import type { PostsWork } from '../projects/project.ts';
import type { Engine } from '../workers/engine.ts';
import { asTableFiles, tableName, writeFiles } from './files.ts';
import { type Account, readPart, rejectedTable, withEngine } from './job.ts';
import { type Main, openMain, rowsOf } from './main-file.ts';
import { type Source, trainOptions } from './options.ts';
import { load } from './ratings-input.ts';

const paperOptions = trainOptions.omit({ model: true, settings: true });
const RATINGS_ONLY = ['items', 'users', 'layout', 'decimal', 'missing', 'implicit'] as const;

export type PaperOptions = z.output<typeof paperOptions>;

export interface PaperResult extends Outcome {
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
  /** How the file was read. Other results have these fields at the top, where `rows` is here the table's. */
  input: Account;
}

async function loadPosts(engine: Engine, main: Main<PostsWork>, options: PaperOptions) {
  const stray = RATINGS_ONLY.find((option) => options[option] !== undefined);
  if (stray) throw new InputError(`The option "${stray}" is for ratings, and this paper's experiment reads posts.`);
  const { data } = await rowsOf(main, readPart(options), (blob, read) => engine.readAs('posts', blob, read, options));
  return { data, compute: await engine.compute(options.backend) };
}

/** Runs a paper's experiment, and gives its claims beside what is measured. */
export async function paper(id: string, file: Source, input: PaperOptions = {}): Promise<PaperResult> {
  const [chosen, options] = [choosePaper(id), parseOptions(paperOptions, input)];
  const { out, seed = DEFAULT_SEED } = options;
  const { found, ...account } = await withEngine(
    options,
    async (engine) => {
      const { data, compute } =
        chosen.reads === 'posts'
          ? await loadPosts(engine, await openMain(file, options, 'posts'), options)
          : await load(engine, await openMain(file, options, 'ratings'), options);
      const outcome = await runPaper(chosen, data, { compute, map: engine.map, seed, job: options });
      const tables = { [id]: toExport(outcome), 'rejected-rows': rejectedTable(data) };
      const written = out ? await writeFiles(out, asTableFiles(tables, options)) : [];
      const { device } = compute;
      return { ...describeReading(data), written, found: { backend: device.backend, device, ...outcome } };
    },
    { file, names: [tableName(id, options)] },
  );
  return { ...found, input: account };
}
