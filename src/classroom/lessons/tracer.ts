import type { Compute } from '../../compute/compute.ts';
import type { Tools } from '../../posts/context.ts';

export interface LessonTools extends Omit<Tools, 'seed'> {
  /** Takes a software adapter too. It rejects with the reason when there is none. */
  openGpu(): Promise<Compute>;
}

/** A whole run of an algorithm. Frame 0 is the start, and each later one follows a step. */
export interface Trace {
  frames: unknown[];
}

/** What each lesson's `trace.ts` exports as `trace`. The page only plays the result. */
export type Tracer = (state: never, tools: LessonTools) => Promise<Trace>;
