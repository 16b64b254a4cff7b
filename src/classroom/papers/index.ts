import { InputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import { cbmf } from './cbmf.ts';
import { coldStart } from './cold-start.ts';
import { fFmcr } from './f-fmcr.ts';
import { hdaoPfec } from './hdao-pfec.ts';
import type { Paper } from './paper.ts';

export const PAPERS: Paper[] = [fFmcr, hdaoPfec, coldStart, cbmf];

export function choosePaper(id: string): Paper {
  const paper = PAPERS.find((other) => other.id === id);
  if (paper) return paper;
  throw new InputError(
    `There is no paper ${quote(String(id))}. The papers are: ${PAPERS.map((other) => other.id).join(', ')}.`,
  );
}
