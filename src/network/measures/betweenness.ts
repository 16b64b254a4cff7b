import { defineMeasure } from './measure.ts';
import { cautionsOf, pathSettings } from './searches.ts';

/** The mean over all pairs of other nodes of the share of their shortest paths that pass through a node. */
export const betweenness = defineMeasure({
  id: 'betweenness',
  schema: pathSettings,
  async compute({ graph: { nodes }, searches }) {
    const searched = await searches.dependencies();
    const scale = nodes > 2 ? searched.scale / ((nodes - 1) * (nodes - 2)) : 0;
    const values = new Float32Array(searched.found.map((total) => total * scale));
    const about = 'Lies on many of the shortest paths between others: a bridge.';
    return [{ id: 'betweenness', label: 'Betweenness', about, values, ...cautionsOf(searched, searches) }];
  },
});
