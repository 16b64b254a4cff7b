import { z } from 'zod';
import { type Communities, communitySettings, findCommunities } from '../algorithms/graph/communities.ts';
import type { Positions } from '../algorithms/graph/forces.ts';
import { layOut, layoutDemand } from '../algorithms/graph/layout.ts';
import type { Compute } from '../compute/compute.ts';
import { InputError } from '../core/errors.ts';
import type { NumericField } from '../core/fields.ts';
import { strengths } from '../core/graph.ts';
import { checkpoint, type Job, timed } from '../core/job.ts';
import { memoized } from '../core/memoized.ts';
import { parseOptions } from '../core/options.ts';
import { DEFAULT_SEED } from '../core/random.ts';
import { findId } from '../core/search.ts';
import type { NetworkContent, Nodes } from '../io/content/network/model.ts';
import { chooseLead, type Lead } from './diagnosis.ts';
import { ownAttributes, savedPositions } from './earlier-results.ts';
import { prepareWithLengths } from './lengths.ts';
import { MEASURES } from './measures/index.ts';
import { type Measure, measuresDemand, type Score } from './measures/measure.ts';
import { pagerank, personalized } from './measures/pagerank.ts';
import { pathSettings, Searches } from './measures/searches.ts';
import { Spectrum } from './measures/spectrum.ts';
import type { Prepared } from './shape.ts';
import { statisticsSettings } from './statistics.ts';

export const STEPS = [...MEASURES.map(({ id }) => id), 'statistics', 'communities', 'layout'];
export const USUAL_STEPS = STEPS.filter((step) => step !== personalized.id);

export const networkSettings = z.object({
  ...communitySettings.shape,
  ...(Object.assign({}, ...MEASURES.map(({ schema }) => schema.shape)) as object),
  ...pathSettings.shape,
  ...statisticsSettings.shape,
  positions: z.enum(['saved', 'new']).default('saved').meta({
    title: 'Positions',
    description: 'Whether nodes stay where a file from Gephi or an earlier export has them, or are laid out anew.',
  }),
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
  /** Some are estimates only for the sake of a quick first result. */
  canRefine?: boolean;
  lead?: Lead;
  communities?: Communities;
  positions?: Positions;
  /** They are the file's own. */
  keepsPositions?: boolean;
  /** The time of each step. */
  ms: Record<string, number>;
}

/** The node with an id, or else the first with that label, or −1. */
export const lookUpNode = ({ nodes, labels }: Nodes, name: string) =>
  nodes.indexOf(name) < 0 ? labels.indexOf(name) : nodes.indexOf(name);

export function findNode(content: Nodes, name: string): number {
  const node = lookUpNode(content, name);
  if (node < 0 || content.nodes.ids[node] === name) return findId(content.nodes, name, 'node');
  if (content.labels.lastIndexOf(name) !== node)
    throw new InputError(`Several nodes have the label "${name}". Give an id.`);
  return node;
}

/** The nodes that personalized PageRank starts from. A part of a network may lack some. */
export const startsOf = ({ content, plan }: Pick<Analysis, 'content' | 'plan'>) =>
  plan.from.map((name) => lookUpNode(content, name)).filter((node) => node >= 0);

/** What the file says of the nodes, less any earlier results that these replace. */
export const attributesOf = memoized(({ content, scores, positions }: Analysis) =>
  ownAttributes(content, [...scores.map(({ id }) => id), ...(positions ? ['x', 'y'] : [])]),
);

/** Computes measures, and adds the time of each to `ms`. */
function score(
  compute: Compute,
  analysis: Pick<Analysis, keyof Prepared | 'content' | 'plan' | 'ms'>,
  measures: Measure[],
  job: Job,
  searches = new Searches(compute, analysis, analysis.plan, job),
) {
  const { plan, ms } = analysis;
  const from = startsOf(analysis);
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
        const context = { ...analysis, spectrum, searches, from, job };
        scores.push(...(await timed(ms, measure.id, () => measure.compute(context, plan.settings))));
      }
      return scores;
    },
    measuresDemand(analysis.graph, measures),
  );
}

/** `distance` is a column of the link rows that is named as one. `hurries` leaves slow searches to `refine`. */
export async function analyze(
  compute: Compute,
  content: NetworkContent,
  plan: AnalysisPlan,
  job: Job,
  { distance, hurries }: { distance?: NumericField; hurries?: boolean } = {},
): Promise<Analysis> {
  const { steps, settings, seed } = plan;
  for (const name of plan.from) findNode(content, name);
  const ms: Analysis['ms'] = {};
  job.onProgress?.({ stage: 'prepare', fraction: 0 });
  await checkpoint(job);
  const prepared = await timed(ms, 'prepare', () => prepareWithLengths(content, settings.paths, distance));
  await checkpoint(job);
  const analysis: Analysis = { ...prepared, content, plan, scores: [], ms };
  const measures = MEASURES.filter(({ id }) => steps.includes(id));
  const searches = new Searches(compute, prepared, plan, job, hurries);
  if (measures.length > 0) analysis.scores = await score(compute, analysis, measures, job, searches);
  analysis.canRefine = searches.wasHasty;
  analysis.lead = chooseLead(prepared, analysis.scores);
  if (!steps.includes('communities') && !steps.includes('layout')) return analysis;

  await checkpoint(job);
  const { either } = prepared.graph;
  const communities = await timed(ms, 'communities', () => findCommunities(either, settings, seed, job));
  const saved = settings.positions === 'saved' ? savedPositions(content) : undefined;
  const draw = () =>
    saved ??
    compute.run(job, (k) => layOut(k, either, { communities, parts: prepared.parts }, seed, job), layoutDemand(either));
  return {
    ...analysis,
    communities,
    positions: steps.includes('layout') ? await timed(ms, 'layout', draw) : undefined,
    keepsPositions: !!saved,
  };
}

/** The analysis with personalized PageRank from other nodes. */
export async function personalize(compute: Compute, earlier: Analysis, from: string[]): Promise<Analysis> {
  const analysis = { ...earlier, plan: { ...earlier.plan, from } };
  const others = earlier.scores.filter(({ id }) => id !== personalized.id);
  return { ...analysis, scores: [...(await score(compute, analysis, [personalized], {})), ...others] };
}

/** The scores that were estimates, computed without haste. */
export function refine(compute: Compute, analysis: Analysis, job: Job): Promise<Score[]> {
  const ids = analysis.scores.flatMap(({ id, isEstimate }) => (isEstimate ? id : []));
  return score(
    compute,
    analysis,
    MEASURES.filter(({ id }) => ids.includes(id)),
    job,
  );
}

/** The measure that gives each score whose id is not its own. */
const MEASURE_OF: Record<string, string> = {
  authority: 'hits',
  hub: 'hits',
  harmonic: 'closeness',
  indegree: 'degree',
  outdegree: 'degree',
  strength: 'degree',
};

/** A part of an analysis, with one score computed on that part alone. PageRank leads, since any part has it. */
export async function rescore(compute: Compute, part: Analysis, id = pagerank.id): Promise<Analysis> {
  const measures = MEASURES.filter((measure) => [MEASURE_OF[id] ?? id, pagerank.id, 'degree'].includes(measure.id));
  const scores = part.graph.nodes > 0 ? await score(compute, { ...part, ms: {} }, measures, {}) : [];
  return { ...part, scores, lead: { measure: pagerank.id, why: '' } };
}

/** The scores by which nodes are ranked when no measure is named. */
export function leadingValues({ scores, lead, graph }: Analysis): ArrayLike<number> {
  return scores.find(({ id }) => id === lead?.measure)?.values ?? strengths(graph.either);
}
