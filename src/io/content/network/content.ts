import { concatenate, gather, where } from '../../../core/columns.ts';
import { InputError } from '../../../core/errors.ts';
import {
  type Adjacency,
  degreeOf,
  edgesOf,
  type Graph,
  groupLinks,
  mergeRepeats,
  nodesOf,
  transpose,
  undirectedGraph,
  unite,
} from '../../../core/graph.ts';
import { checkpoint, type Job } from '../../../core/job.ts';
import { plural } from '../../../core/text.ts';
import type { Note, ReadOptions } from '../../options.ts';
import { noteLookalikes } from '../lookalikes.ts';
import { project, UNDIRECTED } from './derived.ts';
import { decideDirection } from './direction.ts';
import type { Links, NetworkContent } from './model.ts';
import { gatherLinks } from './subnetwork.ts';

const LOOP = 'a node links to itself';
const ZERO_WEIGHT = 'the weight is zero';

/** Leaves out loops and links of no weight. Their nodes stay. */
function usableLinks(links: Links): Links {
  const { lines, source, target, weight, nodes, ledger } = links;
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
  return gatherLinks(links, kept);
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

/** Whether every node is only a source or only a target, and each side has several. */
function hasTwoSides(outgoing: Adjacency, incoming: Adjacency): boolean {
  let sources = 0;
  let targets = 0;
  for (let node = 0; node < nodesOf(outgoing); node++) {
    if (degreeOf(outgoing, node) > 0 && degreeOf(incoming, node) > 0) return false;
    sources += +(degreeOf(outgoing, node) > 0);
    targets += +(degreeOf(incoming, node) > 0);
  }
  return sources > 1 && targets > 1 && outgoing.columns.length > Math.min(sources, targets);
}

/** Builds the graph from a file's links: decides the direction, merges repeats, and accounts for every link. */
export async function toNetwork(listed: Links, options: ReadOptions, job: Job): Promise<NetworkContent> {
  const links = usableLinks(listed);
  if (options.project) return project(links, options.project, job);
  const { nodes, labels, attributes, positions, period, ledger, notes, source, listCount } = links;
  const adds = options.repeats ? options.repeats === 'add' : !!links.time;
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
  const { directed, note } = listCount
    ? UNDIRECTED
    : decideDirection(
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
  notes.push(note, ...noteRepeats(listCount ? 0 : repeats, links, adds), ...noteLookalikes(nodes, 'node'));
  const { target, weight, mutual, lines, traits, time, fields } = links;
  const rows = { source, target, weight, mutual, lines, traits, time, fields, isMirrored: !directed && symmetric };
  return {
    nodes,
    labels,
    attributes,
    positions,
    graph,
    listed: links.hasFields || (weight && repeats > 0) ? rows : undefined,
    isDerived: !!listCount,
    isTwoMode: !listCount && hasTwoSides(outgoing, incoming),
    period,
    rows: listCount ? ledger.count(listCount, 0) : ledger.count(kept, source.length - kept),
  };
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
