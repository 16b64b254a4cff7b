import type { Dialect } from '../../roles/plan.ts';
import { SAMPLE_BYTES, type TextFile } from '../../streams/text.ts';
import { cutBlocks } from '../delimited/blocks.ts';

/** Cuts text into blocks at any line end, whatever quotes it holds. */
const JSON_LINES: Dialect = { delimiter: ',', width: 0, json: [] };

/** Text on its way to being one record a line. */
export type Lines = Pick<TextFile, 'sample' | 'pieces' | 'again'>;
export type Stage = (pieces: AsyncIterable<string>) => AsyncIterable<string>;

/** The text that a stage makes of another. `sample` is its start. */
export function pipe({ pieces, again }: Lines, stage: Stage, sample: string): Lines {
  return { sample, pieces: stage(pieces), again: again && (() => stage(again())) };
}

/** The same, for a stage whose first lines may come from far beyond the sample. */
export async function pipeAhead(lines: Lines, stage: Stage): Promise<Lines> {
  let start = '';
  try {
    for await (const piece of stage(lines.again?.() ?? onePiece(lines.sample)))
      if ((start += piece).length > SAMPLE_BYTES) break;
  } catch (error) {
    // A sample is cut off by its nature.
    if (lines.again) throw error;
  }
  const end = start.indexOf('\n', SAMPLE_BYTES);
  return pipe(lines, stage, end < 0 ? start : start.slice(0, end + 1));
}

/** The text in runs of whole lines, each less its last line end. */
export async function* wholeLines(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const { text } of cutBlocks(pieces, JSON_LINES)) yield text.slice(0, -1);
}

export async function* onePiece(text: string): AsyncGenerator<string> {
  yield text;
}
