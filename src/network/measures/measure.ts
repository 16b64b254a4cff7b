import type { z } from 'zod';
import type { Residual, Solution } from '../../algorithms/graph/krylov.ts';
import type { Demand } from '../../compute/compute.ts';
import type { Graph } from '../../core/graph.ts';
import type { Job } from '../../core/job.ts';
import { percent } from '../../core/text.ts';
import type { Prepared } from '../shape.ts';
import { Searches } from './searches.ts';
import type { Spectrum } from './spectrum.ts';

/** One number for each node. */
export interface Score<Name extends string = string> {
  id: Name;
  label: string;
  /** What a high score means. */
  about: string;
  /** Absent if the graph has no answer. `note` then says why. */
  values?: Float32Array | Uint32Array;
  note?: string;
  /** It comes from a sample, and is marked so wherever it is shown. */
  isEstimate?: boolean;
  residuals?: Residual[];
}

export interface MeasureContext extends Prepared {
  spectrum: Spectrum;
  searches: Searches;
  /** The nodes that personalized scores start from. */
  from: number[];
  job: Job;
}

export interface Measure<Schema extends z.ZodObject = z.ZodObject, Name extends string = string> {
  id: string;
  /** The form, the flags and the checks of the settings come from this. */
  schema: Schema;
  /** It solves for a vector by Krylov steps in the kernels. */
  iterates?: boolean;
  compute(context: MeasureContext, settings: z.output<Schema>): Promise<Score<Name>[]> | Score<Name>[];
}

export function defineMeasure<Schema extends z.ZodObject, const Name extends string>(
  measure: Measure<Schema, Name>,
): Measure<Schema, Name> {
  return measure;
}

/** A solve usually takes about 40 steps, each of which passes over the links once and over the nodes many times. */
export function measuresDemand({ nodes, incoming }: Graph, measures: Measure[]): Demand {
  const solves = measures.filter(({ iterates }) => iterates).length;
  return { seconds: solves * 40 * (4e-10 * incoming.columns.length + 4e-9 * nodes), waits: 10 * solves };
}

const NOTICEABLE_ERROR = 1e-3;
const USELESS_ERROR = 0.2;

/** The result of an iteration, with a caution if it is rough, or withheld if it is of no use. */
export function fromSolution(
  { vector, residuals, error }: Solution,
  cause: string,
): Pick<Score, 'values' | 'note' | 'residuals'> {
  if (error < NOTICEABLE_ERROR) return { values: vector, residuals };
  if (!(error < USELESS_ERROR)) return { residuals, note: `The iteration does not settle on one answer. ${cause}` };
  return { values: vector, residuals, note: `These scores may be off by ${percent(error)}. ${cause}` };
}

/** A score's name, wherever it is shown. */
export const scoreTitle = ({ label, isEstimate }: Pick<Score, 'label' | 'isEstimate'>) =>
  isEstimate ? `${label} (estimate)` : label;
