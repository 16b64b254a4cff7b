import type { Statistics, Structure } from './statistics.ts';

type Key = keyof Structure | 'nodes' | 'edges' | 'density' | 'meanDegree';

const ABOUT: Record<Key, [label: string, meaning: string]> = {
  nodes: ['Nodes', 'With or without links'],
  edges: ['Links', 'Distinct pairs'],
  density: ['Density', 'The share of possible links that exist'],
  meanDegree: ['Mean degree', 'Links at a node'],
  components: ['Components', 'Separate parts, without direction'],
  largestComponent: ['Largest component', 'Its nodes'],
  strongComponents: ['Strong components', 'Parts in which each node can reach every other'],
  diameter: ['Diameter', 'The longest shortest path in the largest component'],
  meanPathLength: ['Mean path length', 'Between two nodes of the largest component'],
  triangles: ['Triangles', 'Three nodes that are all linked'],
  transitivity: ['Transitivity', 'The share of pairs with a common neighbour that are linked'],
  meanClustering: ['Mean clustering', 'The same share, averaged over the nodes'],
  reciprocity: ['Reciprocity', 'The share of links that are returned'],
  degreeAssortativity: ['Degree assortativity', 'From −1 to 1: whether hubs link to hubs'],
};

/** The statistics that have a value, as rows for people. */
export function listStatistics(statistics: Statistics) {
  return (Object.keys(ABOUT) as Key[]).flatMap((key) => {
    const [label, meaning] = ABOUT[key];
    const value = statistics[key];
    const mean: number | undefined = statistics.random?.[key as keyof Structure];
    const random = mean !== undefined && mean >= 100 ? Math.round(mean) : mean;
    const isEstimate = statistics.estimated.includes(key as keyof Structure);
    return value === undefined ? [] : [{ key, label, meaning, value, random, isEstimate }];
  });
}

/** An estimate of the diameter can only fall short. */
export const estimateMark = (key: Key) => (key === 'diameter' ? 'at least' : 'about');
