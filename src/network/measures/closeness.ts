import { defineMeasure } from './measure.ts';
import { cautionsOf, pathSettings } from './searches.ts';

/**
 * Over the r other nodes that reach a node, closeness = (r / Σ distance) · r / (n − 1), so that a small part does not
 * lead (Wasserman and Faust 1994), and harmonic centrality = Σ 1 / distance.
 */
export const closeness = defineMeasure({
  id: 'closeness',
  schema: pathSettings,
  async compute({ graph: { nodes }, searches }) {
    const searched = await searches.distances();
    const { found, scale } = searched;
    const near = found.reached.map(
      (reached, node) => reached && (reached / found.total[node]!) * Math.min(1, (scale * reached) / (nodes - 1)),
    );
    return [
      {
        id: 'closeness',
        label: 'Closeness',
        about: 'Is a short way from the others, on average.',
        values: new Float32Array(near),
        ...cautionsOf(searched, searches),
      },
      {
        id: 'harmonic',
        label: 'Harmonic',
        about: 'Has many others near it: each counts 1 / its distance.',
        values: new Float32Array(found.inverse.map((total) => scale * total)),
        ...cautionsOf(searched, searches),
      },
    ];
  },
});
