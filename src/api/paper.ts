import type { z } from 'zod';
import { choosePaper } from '../classroom/papers/index.ts';
import { type Outcome, runPaper } from '../classroom/papers/paper.ts';
import { toExport } from '../classroom/papers/table.ts';
import type { DeviceInfo } from '../compute/compute.ts';
import { InputError } from '../core/errors.ts';
import { parseOptions } from '../core/options.ts';
import { DEFAULT_SEED } from '../core/random.ts';
import { rejectedRows } from '../jobs/results.ts';
import { Call } from './call.ts';
import { type Account, withEngine } from './engine.ts';
import { tableName } from './files.ts';
import { openMain } from './main-file.ts';
import type { Source } from './options/common.ts';
import { trainOptions } from './options/ratings.ts';
import { openRatings } from './ratings-input.ts';

const paperOptions = trainOptions.omit({ model: true, settings: true });
const RATINGS_ONLY = ['items', 'users', 'layout', 'decimal', 'missing', 'implicit'] as const;

export type PaperOptions = z.output<typeof paperOptions>;

export interface PaperResult extends Outcome {
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
  /** How the file was read. Other results have these fields at the top, where `rows` is here the table's. */
  input: Account;
}

async function openPosts(file: Source, options: PaperOptions) {
  const stray = RATINGS_ONLY.find((option) => options[option] !== undefined);
  if (stray) throw new InputError(`The option "${stray}" is for ratings, and this paper's experiment reads posts.`);
  return { main: await openMain(file, options, 'posts'), changes: {} };
}

/** Runs a paper's experiment, and gives its claims beside what is measured. */
export async function paper(id: string, file: Source, input: PaperOptions = {}): Promise<PaperResult> {
  const chosen = choosePaper(id);
  const options = parseOptions(paperOptions, input);
  const { seed = DEFAULT_SEED } = options;
  const { main, changes } = await (chosen.reads === 'posts' ? openPosts : openRatings)(file, options);
  const { found, ...account } = await withEngine(options, { file, names: [tableName(id, options)] }, async (engine) => {
    const call = await Call.open<'ratings' | 'posts'>(engine, main, changes, options);
    const {
      compute,
      rows: { data },
    } = call;
    const outcome = await runPaper(chosen, data, { compute, map: engine.map, seed, job: options });
    const written = await call.write({
      [id]: () => toExport(outcome),
      'rejected-rows': rejectedRows(data, call.recipe.pseudonymise ? undefined : call.recipe, options),
    });
    const { device } = compute;
    return { ...call.account(), written, found: { backend: device.backend, device, ...outcome } };
  });
  return { ...found, input: account };
}
