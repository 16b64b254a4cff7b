import { z } from 'zod';
import type { Communities } from '../../algorithms/graph/communities.ts';
import type { Positions } from '../../algorithms/graph/forces.ts';
import type { Residual } from '../../algorithms/graph/krylov.ts';
import type { Level } from '../../algorithms/graph/level.ts';
import type { Partition } from '../../algorithms/graph/parts.ts';
import { type Graph, undirectedGraph } from '../../core/graph.ts';
import type { NetworkData } from '../../io/content/file-data.ts';
import type { Attribute } from '../../io/content/network/model.ts';
import type { LinkRows } from '../../io/content/network/model.ts';
import type { AnalysisPlan } from '../../network/analysis.ts';
import type { Lead } from '../../network/diagnosis.ts';
import type { Score } from '../../network/measures/measure.ts';
import type { Shape } from '../../network/shape.ts';
import type { NetworkWork } from '../workspaces/network.ts';
import {
  cells,
  dictionary,
  fields,
  flag,
  float32s,
  float64s,
  number,
  range,
  type Stored,
  text,
  uint32s,
  uint8s,
  word,
} from './fields.ts';
import { adjacency } from './matrices.ts';
import { ledger, preview, rowCounts } from './reading.ts';

/** Without direction, the three ways of the links are one. */
const graph = z.codec(
  fields<Graph>({ nodes: number, directed: flag, outgoing: adjacency, incoming: adjacency, either: adjacency }),
  z.custom<Graph>(),
  { decode: (own) => (own.directed ? own : undirectedGraph(own.either)), encode: (own) => own },
);

const attributes = fields<Attribute>({ name: text, type: word(), values: cells }).array();
const positions = fields<Positions>({ x: float32s, y: float32s }).optional();

const listed = fields<LinkRows>({
  source: uint32s,
  target: uint32s,
  weight: float32s.optional(),
  mutual: uint8s.optional(),
  isMirrored: flag.optional(),
  lines: uint32s.optional(),
  traits: text.array().optional(),
  time: float64s.optional(),
  fields: attributes.optional(),
});

export const storedNetwork = fields<NetworkData>({
  kind: z.literal('network'),
  nodes: dictionary,
  labels: cells,
  attributes,
  positions,
  graph,
  listed: listed.optional(),
  isDerived: flag.optional(),
  isTwoMode: flag.optional(),
  period: range.optional(),
  rows: rowCounts,
  preview,
  ledger,
});

const partition = fields<Partition>({ partOf: uint32s, count: number });

const score = fields<Score>({
  id: text,
  label: text,
  about: text,
  values: z.union([float32s, uint32s]).optional(),
  note: text.optional(),
  isEstimate: flag.optional(),
  residuals: fields<Residual>({ step: number, residual: number }).array().optional(),
});

export const storedNetworkWork = fields<NetworkWork>({
  graph,
  unit: number,
  parts: partition,
  loops: partition,
  shape: fields<Shape>({
    negative: number,
    edges: number,
    isolated: number,
    parts: number,
    largestPart: number,
    bipartite: flag,
    largestLoop: number,
    form: word<NonNullable<Shape['form']>>().optional(),
  }),
  lengths: z.object({ name: text, values: float64s }).optional(),
  plan: fields<AnalysisPlan>({
    steps: text.array(),
    from: text.array(),
    settings: z.record(text, z.unknown()) as unknown as Stored<AnalysisPlan['settings']>,
    seed: number,
  }),
  scores: score.array(),
  canRefine: flag.optional(),
  lead: fields<Lead>({ measure: text, why: text }).optional(),
  communities: fields<Communities>({
    ...partition.shape,
    modularity: number,
    between: fields<Level>({ ...adjacency.shape, strength: float64s }),
  }).optional(),
  positions,
  keepsPositions: flag.optional(),
  ms: z.record(text, number),
});
