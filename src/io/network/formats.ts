import { InputError } from '../../data/errors.ts';
import { checkpoint, type Job } from '../../data/job.ts';
import type { GraphFormat } from '../formats/format.ts';
import { type FormatName, FORMATS } from '../formats/index.ts';
import type { ReadOptions } from '../options.ts';
import type { TextFile } from '../text.ts';
import { GraphBuilder } from './builder.ts';
import type { Links } from './content.ts';

export async function readGraphFile(
  file: TextFile,
  format: FormatName,
  { columns = {} }: ReadOptions,
  job: Job,
): Promise<Links> {
  const { weight, ...others } = columns;
  const [role] = Object.keys(others);
  if (role)
    throw new InputError(`A file in ${format} format has no ${role} column to choose. Only its weight can be named.`);
  const graph = new GraphBuilder(weight?.toString());
  const parser = (FORMATS.find((known) => 'name' in known && known.name === format) as GraphFormat).parser(graph);
  for await (const piece of file.pieces) {
    parser.write(piece);
    job.onProgress?.({ stage: 'read', fraction: file.fractionRead() });
    await checkpoint(job);
  }
  parser.end();
  return graph.finish();
}
