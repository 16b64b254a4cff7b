import { z } from 'zod';
import { type Adjacency, strengths } from '../../core/graph.ts';
import { defineMeasure, type Score } from './measure.ts';

const count = ({ start }: Adjacency) => start.subarray(1).map((end, node) => end - start[node]!);

/** In a directed graph, the degree is the links in plus the links out. */
export const degree = defineMeasure({
  id: 'degree',
  schema: z.object({}),
  compute({ graph: { directed, incoming, outgoing, either }, unit }) {
    const ins = count(incoming);
    const outs = count(outgoing);
    const all = directed ? ins.map((own, node) => own + outs[node]!) : ins;
    const scores: Score<'degree' | 'indegree' | 'outdegree' | 'strength'>[] = [
      { id: 'degree', label: 'Degree', about: 'Has many links.', values: all },
    ];
    if (directed) {
      scores.push({ id: 'indegree', label: 'In-degree', about: 'Is linked to by many.', values: ins });
      scores.push({ id: 'outdegree', label: 'Out-degree', about: 'Links to many.', values: outs });
    }
    if (either.weights) {
      const values = Float32Array.from(strengths(either), (strength) => strength * unit);
      scores.push({ id: 'strength', label: 'Strength', about: 'Has links of a large total weight.', values });
    }
    return scores;
  },
});
