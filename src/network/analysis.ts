import { z } from 'zod';
import { type Communities, communitySettings, findCommunities } from '../algorithms/graph/communities.ts';
import type { Positions } from '../algorithms/graph/forces.ts';
import { layOut, layoutDemand } from '../algorithms/graph/layout.ts';
import type { Compute } from '../compute/compute.ts';
import { InputError } from '../core/errors.ts';
import { strengths } from '../core/graph.ts';
import { checkpoint, type Job, timed } from '../core/job.ts';
import { parseOptions } from '../core/options.ts';
import { DEFAULT_SEED } from '../core/random.ts';
import { findId } from '../core/search.ts';
import type { NetworkContent, Nodes } from '../io/content/network/content.ts';
import { chooseLead, type Lead } from './diagnosis.ts';
import { MEASURES } from './measures/index.ts';
import { type Measure, measuresDemand, type Score } from './measures/measure.ts';
import { personalized } from './measures/pagerank.ts';
import { Spectrum } from './measures/spectrum.ts';
import { prepare, type Prepared } from './shape.ts';

export const STEPS = [...MEASURES.map(({ id }) => id), 'communities', 'layout'];
export const USUAL_STEPS = STEPS.filter((step) => step !== personalized.id);

export const networkSettings = z.object({
  ...communitySettings.shape,
  ...(Object.assign({}, ...MEASURES.map(({ schema }) => schema.shape)) as object),
  tolerance: z.number().min(1e-7).max(0.01).default(1e-6).meta({
    title: 'Tolerance',
    description: 'Iterations stop once the relative residual is below this.',
  }),
});

export const analysisOptions = z.object({
  /** The steps to take. The default is all of them. */
  only: z.array(z.string()).optional(),
  /** The ids or labels of the nodes that personalized PageRank starts from. */
  from: z.array(z.string()).optional(),
  settings: z.record(z.string(), z.unknown()).optional(),
  seed: z.int32().optional(),
});

export type AnalysisOptions = z.output<typeof analysisOptions>;

/** Options that have been checked, with their defaults. */
export function checkAnalysis({ only = USUAL_STEPS, from = [], settings, seed = DEFAULT_SEED }: AnalysisOptions) {
  const unknown = only.find((step) => !STEPS.includes(step));
  if (unknown !== undefined) throw new InputError(`There is no step "${unknown}". The steps are: ${STEPS.join(', ')}.`);
  if (only.includes(personalized.id) && from.length === 0) {
    throw new InputError('Personalized PageRank needs a node to start from.');
  }
  const steps = from.length > 0 ? [...only, personalized.id] : only;
  return { steps, from, settings: parseOptions(networkSettings, settings, 'setting'), seed };
}

export type AnalysisPlan = ReturnType<typeof checkAnalysis>;

export interface Analysis extends Prepared {
  content: NetworkContent;
  plan: AnalysisPlan;
  scores: Score[];
  lead?: Lead;
  communities?: Communities;
  positions?: Positions;
  /** The time of each step. */
  ms: Record<string, number>;
}

export function findNode({ nodes, labels }: Nodes, name: string): number {
  const labelled = nodes.indexOf(name) < 0 ? labels.indexOf(name) : -1;
  if (labelled < 0) return findId(nodes, name, 'node');
  if (labels.lastIndexOf(name) !== labelled)
    throw new InputError(`Several nodes have the label "${name}". Give an id.`);
  return labelled;
}

/** Computes measures, and adds the time of each to `ms`. */
function score(
  compute: Compute,
  analysis: Pick<Analysis, keyof Prepared | 'content' | 'plan' | 'ms'>,
  measures: Measure[],
  job: Job,
) {
  const { content, plan, ms } = analysis;
  const from = plan.from.map((name) => findNode(content, name));
  return compute.run(
    job,
    async (k) => {
      const spectrum = new Spectrum(k, analysis, plan.settings.tolerance);
      // Several measures share this matrix, so it is none of theirs.
      await timed(ms, 'prepare', () => spectrum.sumOver(analysis.graph.incoming));
      const scores: Score[] = [];
      for (const [done, measure] of measures.entries()) {
        job.onProgress?.({ stage: 'centrality', fraction: done / measures.length });
        await checkpoint(job);
        const context = { ...analysis, spectrum, from, seed: plan.seed, job };
        scores.push(...(await timed(ms, measure.id, () => measure.compute(context, plan.settings))));
      }
      return scores;
    },
    measuresDemand(analysis.graph, measures),
  );
}

export async function analyze(
  compute: Compute,
  content: NetworkContent,
  plan: AnalysisPlan,
  job: Job,
): Promise<Analysis> {
  const { steps, settings, seed } = plan;
  const ms: Analysis['ms'] = {};
  job.onProgress?.({ stage: 'prepare', fraction: 0 });
  await checkpoint(job);
  const prepared = await timed(ms, 'prepare', () => prepare(content.graph));
  await checkpoint(job);
  const analysis: Analysis = { ...prepared, content, plan, scores: [], ms };
  const measures = MEASURES.filter(({ id }) => steps.includes(id));
  if (measures.length > 0) analysis.scores = await score(compute, analysis, measures, job);
  analysis.lead = chooseLead(prepared, analysis.scores);
  if (!steps.includes('communities') && !steps.includes('layout')) return analysis;

  await checkpoint(job);
  const { either } = prepared.graph;
  const communities = await timed(ms, 'communities', () => findCommunities(either, settings, seed, job));
  const draw = () =>
    compute.run(job, (k) => layOut(k, either, { communities, parts: prepared.parts }, seed, job), layoutDemand(either));
  return {
    ...analysis,
    communities,
    positions: steps.includes('layout') ? await timed(ms, 'layout', draw) : undefined,
  };
}

/** The analysis with personalized PageRank from other nodes. */
export async function personalize(compute: Compute, earlier: Analysis, from: string[]): Promise<Analysis> {
  const analysis = { ...earlier, plan: { ...earlier.plan, from } };
  const others = earlier.scores.filter(({ id }) => id !== personalized.id);
  return { ...analysis, scores: [...(await score(compute, analysis, [personalized], {})), ...others] };
}

/** The scores by which nodes are ranked when no measure is named. */
export function leadingValues({ scores, lead, graph }: Analysis): ArrayLike<number> {
  return scores.find(({ id }) => id === lead?.measure)?.values ?? strengths(graph.either);
}
