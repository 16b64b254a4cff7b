import { InputError } from '../../../core/errors.ts';
import { checkpoint, type Job } from '../../../core/job.ts';
import type { Links } from '../../content/network/model.ts';
import { checkLines } from '../../limits.ts';
import type { ReadOptions } from '../../options.ts';
import type { TextFile } from '../../streams/text.ts';
import { occurrences } from '../delimited/blocks.ts';
import type { GraphFormat } from '../format.ts';
import { type FormatName, FORMATS } from '../index.ts';
import { GraphBuilder } from './builder.ts';

export async function readGraphFile(
  file: TextFile,
  format: FormatName,
  { columns = {} }: ReadOptions,
  job: Job,
): Promise<Links> {
  const { weight, time, ...others } = columns;
  const [role] = Object.keys(others);
  if (role)
    throw new InputError(
      `A file in ${format} format has no ${role} column to choose. Only its weight can be named, or its time.`,
    );
  const graph = new GraphBuilder(weight?.toString(), time?.toString());
  const parser = (FORMATS.find((known) => 'name' in known && known.name === format) as GraphFormat).parser(graph);
  let lines = 0;
  for await (const piece of file.pieces) {
    checkLines((lines += occurrences(piece, '\n')), file.fractionRead());
    parser.write(piece);
    job.onProgress?.({ stage: 'read', fraction: file.fractionRead() });
    await checkpoint(job);
  }
  parser.end();
  graph.notes.unshift(...(file.notes ?? []));
  return graph.finish();
}
