import { concatenate } from '../../core/columns.ts';
import { edgeEnds, type Graph, groupLinks, transpose, undirectedGraph, unite } from '../../core/graph.ts';
import { inTurns, type Job } from '../../core/job.ts';
import type { Random } from '../../core/random.ts';

/** Each link is offered this many swaps of its own, and as many by others. */
const PASSES = 5;

/** A set of whole numbers above 0, by linear probing. A `Set` would box each of them. */
class KeySet {
  private readonly keys: Float64Array;
  private readonly shift: number;

  constructor(size: number) {
    this.shift = Math.clz32(3 * size + 1);
    this.keys = new Float64Array(2 ** (32 - this.shift));
  }

  has(key: number): boolean {
    return this.keys[this.placeOf(key)] === key;
  }

  add(key: number): void {
    this.keys[this.placeOf(key)] = key;
  }

  /** The keys after it move back where they can, so that no search stops short (Knuth's algorithm R). */
  delete(key: number): void {
    const { keys } = this;
    const last = keys.length - 1;
    let gap = this.placeOf(key);
    for (let at = (gap + 1) & last; keys[at] !== 0; at = (at + 1) & last) {
      if (((at - this.homeOf(keys[at]!)) & last) < ((at - gap) & last)) continue;
      keys[gap] = keys[at]!;
      gap = at;
    }
    keys[gap] = 0;
  }

  private homeOf(key: number): number {
    return Math.imul(key ^ Math.imul(key / 2 ** 32, 0x85ebca6b), 0x9e3779b1) >>> this.shift;
  }

  private placeOf(key: number): number {
    const { keys } = this;
    let at = this.homeOf(key);
    while (keys[at] !== 0 && keys[at] !== key) at = (at + 1) & (keys.length - 1);
    return at;
  }
}

/**
 * A random graph in which every node has the same degrees, without weights. Links a → b and c → d become a → d and
 * c → b, unless that makes a loop or a repeat (Maslov and Sneppen 2002).
 */
export async function rewire(graph: Graph, random: Random, job: Job): Promise<Graph> {
  const { nodes, directed } = graph;
  const { source, target } = edgeEnds(graph);
  const edges = source.length;
  const keyOf = (from: number, to: number) => (directed || from < to ? from * nodes + to : to * nodes + from);
  const present = new KeySet(edges);
  source.forEach((from, edge) => present.add(keyOf(from, target[edge]!)));
  await inTurns(PASSES * edges, job, (step) => {
    const own = step % edges;
    const drawn = random.below(2 * edges);
    const other = drawn >>> 1;
    const isTurned = !directed && (drawn & 1) === 1;
    const a = source[own]!;
    const b = target[own]!;
    const c = isTurned ? target[other]! : source[other]!;
    const d = isTurned ? source[other]! : target[other]!;
    if (a === d || c === b || present.has(keyOf(a, d)) || present.has(keyOf(c, b))) return;
    present.delete(keyOf(a, b));
    present.delete(keyOf(c, d));
    present.add(keyOf(a, d));
    present.add(keyOf(c, b));
    target[own] = d;
    source[other] = c;
    target[other] = b;
  });
  if (!directed)
    return undirectedGraph(transpose(groupLinks(nodes, concatenate(source, target), concatenate(target, source))));
  const incoming = transpose(groupLinks(nodes, source, target));
  const outgoing = transpose(incoming);
  return { nodes, directed, outgoing, incoming, either: unite(outgoing, incoming) };
}
