import { z } from 'zod';
import { breadthFirstOrder } from '../../algorithms/graph/parts.ts';
import type { Compute } from '../../compute/compute.ts';
import type { Kernels } from '../../compute/kernels.ts';
import { type Distances, sumDependencies, sumDistances, sumWeightedPaths } from '../../compute/kernels/searches.ts';
import { gather, passing, where } from '../../core/columns.ts';
import { degreeOf } from '../../core/graph.ts';
import type { Job } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import { formatCount } from '../../core/text.ts';
import type { Prepared } from '../shape.ts';

export const pathSettings = z.object({
  paths: z.enum(['links', 'strengths', 'lengths']).default('links').meta({
    title: 'Length of a path',
    description:
      'A path counts its links, adds up 1 / weight for strengths, or adds up lengths: a column named as a distance, or else the weights.',
  }),
  samples: z.int().min(1).optional().meta({
    title: 'Samples',
    description: 'The starting nodes from which paths are searched. Everyday networks use all, and are exact.',
  }),
});

/** For each kind of search: the links that an exact answer may pass, those that an estimate passes, and two batches. */
const BUDGETS = {
  distances: { exact: 2e10, estimate: 3e8, fewest: 128 },
  dependencies: { exact: 8e9, estimate: 4e7, fewest: 16 },
  weighted: { exact: 1.5e9, estimate: 4e7, fewest: 16 },
};

/** For a quick first result, an exact answer may take this share of its budget. */
const HASTE = 0.2;

/** What a search found. Sums over its sources, times `scale`, stand for those over all nodes. */
export interface Searched<Found> {
  found: Found;
  scale: number;
  /** Says that only some nodes were searched from. */
  estimate?: string;
}

/** The statistics, which come later, use the distances that closeness found. Each analysis has `parts` of its own. */
const knownDistances = new WeakMap<Prepared['parts'], Searched<Distances>>();

/** The searches for shortest paths that several measures need. Each is made once. */
export class Searches {
  /** It has made an estimate that would have been exact without haste. */
  wasHasty = false;
  private weighted?: Promise<Searched<{ distances: Distances; dependencies: Float64Array }>>;

  constructor(
    private readonly compute: Compute,
    private readonly prepared: Prepared,
    private readonly plan: { settings: Partial<z.output<typeof pathSettings>>; seed: number },
    private readonly job: Job,
    private readonly hurries = false,
  ) {}

  /** How a path's length is taken, if a reader could doubt it. */
  get rule(): string | undefined {
    const { graph, lengths } = this.prepared;
    if (lengths) return `A path's length is the sum of ${lengths.name}.`;
    return graph.outgoing.weights && 'Weights play no part: a path is as long as its number of links.';
  }

  async distances(): Promise<Searched<Distances>> {
    const { parts } = this.prepared;
    const searched = knownDistances.get(parts) ?? (await this.findDistances());
    if (!this.wasHasty) knownDistances.set(parts, searched);
    return searched;
  }

  async dependencies(): Promise<Searched<Float64Array>> {
    const { graph, lengths } = this.prepared;
    if (!lengths)
      return this.search('dependencies', (k, from) => sumDependencies(k, graph.outgoing, graph.incoming, from));
    const both = await this.byLength();
    return { ...both, found: both.found.dependencies };
  }

  private async findDistances(): Promise<Searched<Distances>> {
    const { graph, lengths } = this.prepared;
    if (!lengths) return this.search('distances', (k, from) => sumDistances(k, graph.outgoing, from));
    const both = await this.byLength();
    return { ...both, found: both.found.distances };
  }

  private byLength() {
    const { graph, lengths } = this.prepared;
    return (this.weighted ??= this.search('weighted', (k, from) =>
      sumWeightedPaths(k, graph.outgoing, lengths!.values, from),
    ));
  }

  /** A sample of the sources gives an estimate without bias (Brandes and Pich 2007; Eppstein and Wang 2004). */
  private async search<Found>(
    kind: keyof typeof BUDGETS,
    run: (k: Kernels, sources: Uint32Array) => Promise<Found>,
  ): Promise<Searched<Found>> {
    const { graph, parts } = this.prepared;
    const { exact, estimate, fewest } = BUDGETS[kind];
    const costOfPart = new Float64Array(parts.count);
    parts.partOf.forEach((part, node) => (costOfPart[part]! += 4 + degreeOf(graph.outgoing, node)));
    const starts = passing(graph.nodes, (node) => degreeOf(graph.outgoing, node) > 0);
    const cost = starts.reduce((total, node) => total + costOfPart[parts.partOf[node]!]!, 0);
    const affordable =
      cost <= exact * (this.hurries ? HASTE : 1)
        ? Infinity
        : fewest * Math.max(1, Math.floor((estimate * starts.length) / cost / fewest));
    const count = Math.min(starts.length, this.plan.settings.samples ?? affordable);
    const isExact = count === starts.length;
    this.wasHasty ||= !isExact && cost <= exact && this.plan.settings.samples === undefined;
    const sources = isExact
      ? breadthFirstOrder(graph.either).filter((node) => degreeOf(graph.outgoing, node) > 0)
      : gather(starts, where(new Random(this.plan.seed, 'betweenness').choose(count, starts.length), 1));
    return {
      found: await this.compute.runOnCpu(this.job, (k) => run(k, sources)),
      scale: isExact ? 1 : starts.length / count,
      estimate: isExact
        ? undefined
        : `An estimate from ${formatCount(count)} of ${formatCount(starts.length)} starting nodes. More samples make it steadier.`,
    };
  }
}

/** The note and the mark of a score that rests on a search. */
export function cautionsOf({ estimate }: Searched<unknown>, { rule }: Searches) {
  return { note: [estimate, rule].filter(Boolean).join(' ') || undefined, isEstimate: estimate ? true : undefined };
}
