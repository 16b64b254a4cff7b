import { concatenate, gather, where } from '../../../core/columns.ts';
import type { Dictionary } from '../../../core/dictionary.ts';
import { InputError } from '../../../core/errors.ts';
import {
  type Adjacency,
  edgesOf,
  type Graph,
  groupLinks,
  mergeRepeats,
  transpose,
  undirectedGraph,
  unite,
} from '../../../core/graph.ts';
import { checkpoint, type Job } from '../../../core/job.ts';
import { plural } from '../../../core/text.ts';
import type { Note, ReadOptions } from '../../options.ts';
import type { Stated } from '../../roles/plan.ts';
import type { Ledger, RowCounts } from '../../table/ledger.ts';
import type { Period } from '../../table/period.ts';
import { noteLookalikes } from '../lookalikes.ts';
import { decideDirection } from './direction.ts';

export type AttributeType = 'text' | 'integer' | 'real' | 'boolean';

/** Something that a file says about its nodes. Values are kept as written, and are absent where a node has none. */
export interface Attribute {
  name: string;
  type: AttributeType;
  values: (string | undefined)[];
}

export interface Nodes {
  nodes: Dictionary;
  labels: (string | undefined)[];
  attributes: Attribute[];
}

/** A file's links as it lists them. */
export interface Links extends Nodes {
  lines: Uint32Array;
  source: Uint32Array;
  target: Uint32Array;
  weight?: Float32Array;
  /** 1 for each link that goes both ways, in a file that also has links that do not. */
  mutual?: Uint8Array;
  stated?: Stated;
  period?: Period;
  ledger: Ledger;
  notes: Note[];
}

export interface NetworkContent extends Nodes {
  /** With the file's own weights, negative ones too. */
  graph: Graph;
  /** When the links happened, if the file says. */
  period?: Period;
  rows: RowCounts;
}

const LOOP = 'a node links to itself';
const ZERO_WEIGHT = 'the weight is zero';

/** Leaves out loops and links of no weight. Their nodes stay. */
function usableLinks(links: Links): Links {
  const { lines, source, target, weight, mutual, nodes, ledger } = links;
  const keep = new Uint8Array(source.length).fill(1);
  const rejected = ledger.size;
  for (let link = 0; link < source.length; link++) {
    if (source[link] !== target[link] && weight?.[link] !== 0) continue;
    keep[link] = 0;
    ledger.add(lines[link]!, source[link] === target[link] ? LOOP : ZERO_WEIGHT, nodes.ids[source[link]!]!);
  }
  if (ledger.size === rejected) return links;
  const kept = where(keep, 1);
  if (nodes.size <= 3 && source.length >= 10 && kept.length < source.length / 2 && links.stated?.by !== 'format') {
    throw new InputError(
      `Most rows link a node to itself, and there are only ${plural(nodes.size, 'node')}. Check the columns and the layout.`,
    );
  }
  return {
    ...links,
    source: gather(source, kept),
    target: gather(target, kept),
    weight: weight && gather(weight, kept),
    mutual: mutual?.filter((_, link) => keep[link]),
  };
}

/** Links with no weight weigh 1 each, so that repeats can add up. */
const counted = (links: Adjacency): Adjacency => ({
  ...links,
  weights: links.weights ?? new Float32Array(links.columns.length).fill(1),
});

async function toIncoming({ nodes, source, target, weight }: Links, adds: boolean, job: Job): Promise<Adjacency> {
  await checkpoint(job);
  const grouped = groupLinks(nodes.size, source, target, weight);
  await checkpoint(job);
  const sorted = transpose(grouped);
  return mergeRepeats(adds ? counted(sorted) : sorted);
}

/** The links with the way back added to each mutual one. */
function withWaysBack(links: Links, mutual: Uint8Array): Links {
  const { source, target, weight } = links;
  const back = where(mutual, 1);
  return {
    ...links,
    source: concatenate(source, gather(target, back)),
    target: concatenate(target, gather(source, back)),
    weight: weight && concatenate(weight, gather(weight, back)),
  };
}

const weighAlike = (outgoing: Adjacency, incoming: Adjacency) =>
  outgoing.weights?.every((weight, at) => weight === incoming.weights![at]) ?? true;

function noteRepeats(repeats: number, { weight }: Links, adds: boolean): Note[] {
  if (repeats === 0) return [];
  const outcome = weight ? 'Their weights add up.' : adds ? 'Each adds 1 to its weight.' : 'Each link counts once.';
  return [{ text: `Found ${plural(repeats, 'repeat')} of a link. ${outcome}`, option: weight ? undefined : 'repeats' }];
}

/** Builds the graph from a file's links: decides the direction, merges repeats, and accounts for every link. */
export async function toNetwork(listed: Links, options: ReadOptions, job: Job): Promise<NetworkContent> {
  const links = usableLinks(listed);
  const { nodes, labels, attributes, period, ledger, notes, source } = links;
  const adds = options.repeats === 'add';
  let incoming = await toIncoming(links, adds, job);
  const distinct = incoming.columns.length;
  if (links.mutual && options.directed !== false)
    incoming = await toIncoming(withWaysBack(links, links.mutual), adds, job);
  if (distinct === source.length && (links.weight?.every((weight) => weight === 1) ?? true))
    incoming.weights = undefined;
  await checkpoint(job);
  const outgoing = transpose(incoming);
  await checkpoint(job);
  const either = unite(outgoing, incoming);
  if (either.weights?.some((weight) => !Number.isFinite(weight))) {
    throw new InputError(
      'The weights of a link add up to more than 3e38, which is the limit. Divide them all by one number.',
    );
  }

  const returned = 2 * outgoing.columns.length - either.columns.length;
  const symmetric = returned === outgoing.columns.length && weighAlike(outgoing, incoming);
  const { directed, note } = decideDirection(
    {
      links: outgoing.columns.length,
      returned,
      symmetric: symmetric || (returned === outgoing.columns.length && !links.weight),
    },
    links.stated,
    options,
  );
  // A file that lists every edge from both ends means each edge once, and not one of twice the weight.
  const graph = directed
    ? { nodes: nodes.size, directed, outgoing, incoming, either }
    : undirectedGraph(
        symmetric
          ? outgoing
          : adds && returned > 0 && !either.weights
            ? unite(counted(outgoing), counted(incoming))
            : either,
      );
  const kept = Math.min(distinct, edgesOf(graph));
  const repeats = source.length - (symmetric ? distinct : kept);
  notes.push(note, ...noteRepeats(repeats, links, adds), ...noteLookalikes(nodes, 'node'));
  return { nodes, labels, attributes, graph, period, rows: ledger.count(kept, source.length - kept) };
}

/** The graph with nodes that have no links added at its end. */
export function withNodes(graph: Graph, nodes: number): Graph {
  function grow(links: Adjacency): Adjacency {
    const start = new Uint32Array(nodes + 1).fill(links.columns.length);
    start.set(links.start);
    return { ...links, start };
  }
  const either = grow(graph.either);
  if (!graph.directed) return undirectedGraph(either);
  return { nodes, directed: true, outgoing: grow(graph.outgoing), incoming: grow(graph.incoming), either };
}
