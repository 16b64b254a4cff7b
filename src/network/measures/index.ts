import { betweenness } from './betweenness.ts';
import { closeness } from './closeness.ts';
import { clustering } from './clustering.ts';
import { core } from './core.ts';
import { degree } from './degree.ts';
import { eigenvector } from './eigenvector.ts';
import { hits } from './hits.ts';
import { katz } from './katz.ts';
import type { Measure } from './measure.ts';
import { pagerank, personalized } from './pagerank.ts';

const REGISTRY = [
  eigenvector,
  pagerank,
  personalized,
  katz,
  hits,
  betweenness,
  closeness,
  degree,
  core,
  clustering,
] as const;

export const MEASURES: readonly Measure[] = REGISTRY;

/** Each score that a measure gives. */
export type ScoreName = Awaited<ReturnType<(typeof REGISTRY)[number]['compute']>>[number]['id'];
