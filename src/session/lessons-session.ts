import type { Tracer } from '../classroom/lessons/tracer.ts';
import type { Engine } from '../runtime/engine.ts';

/** A lesson's id is the name of its folder. */
const TRACERS = import.meta.glob<Tracer>('../classroom/lessons/*/trace.ts', { import: 'trace' });

let tracing = new AbortController();

/** Computes a lesson's frames, and stops the one before. Small sums stay on the CPU, so a link gives everyone the same. */
export async function traceLesson(engine: Engine, id: string, state: unknown) {
  tracing.abort();
  const { signal } = (tracing = new AbortController());
  const [trace, compute] = await Promise.all([
    TRACERS[`../classroom/lessons/${id}/trace.ts`]!(),
    engine.compute('cpu'),
  ]);
  return trace(state as never, { compute, openGpu: () => engine.compute('gpu'), map: engine.map, job: { signal } });
}
