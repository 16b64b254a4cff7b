import { z } from 'zod';
import { betweenness as sumBetweenness } from '../../algorithms/graph/betweenness.ts';
import { gather, sequence, where } from '../../core/columns.ts';
import { degreeOf } from '../../core/graph.ts';
import { Random } from '../../core/random.ts';
import { formatCount } from '../../core/text.ts';
import { defineMeasure } from './measure.ts';

/** The links that all searches together may pass, and the fewest searches however large the graph. */
const LINK_BUDGET = 4e7;
const FEWEST_SAMPLES = 16;

/**
 * The mean over all pairs of other nodes of the share of their shortest paths that pass through a node. Paths follow
 * direction and count links: a weight is a strength, not a length. Searching from a sample estimates it without bias
 * (Brandes and Pich 2007).
 */
export const betweenness = defineMeasure({
  id: 'betweenness',
  schema: z.object({
    samples: z.int().min(1).optional().meta({
      title: 'Samples',
      description: 'The starting nodes from which betweenness is estimated. Small networks use all.',
    }),
  }),
  async compute({ graph: { nodes, outgoing }, seed, job }, { samples }) {
    const starts = sequence(nodes).filter((node) => degreeOf(outgoing, node) > 0);
    const affordable = Math.max(FEWEST_SAMPLES, Math.floor(LINK_BUDGET / (outgoing.columns.length + 4 * nodes)));
    const count = Math.min(starts.length, samples ?? affordable);
    const sources = gather(starts, where(new Random(seed, 'betweenness').choose(count, starts.length), 1));
    const scale = nodes > 2 && count > 0 ? starts.length / count / ((nodes - 1) * (nodes - 2)) : 0;
    const values = new Float32Array((await sumBetweenness(outgoing, sources, job)).map((total) => total * scale));
    const sampled = `An estimate from ${formatCount(count)} of ${formatCount(starts.length)} starting nodes. More samples make it steadier.`;
    const notes = [
      count < starts.length && sampled,
      outgoing.weights && 'Weights play no part: a path is as long as its number of links.',
    ];
    const about = 'Lies on many of the shortest paths between others: a bridge.';
    return [
      { id: 'betweenness', label: 'Betweenness', about, values, note: notes.filter(Boolean).join(' ') || undefined },
    ];
  },
});
