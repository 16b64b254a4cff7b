// These kernels have no WGSL form, since they count paths in 64 bits. They run through `Compute.runOnCpu`.
import type { Pattern } from '../../core/csr.ts';
import { nodesOf } from '../../core/graph.ts';
import type { KernelName } from '../cpu/program.ts';
import type { DeviceArray, Kernels } from '../kernels.ts';
import { evenWork } from '../slices.ts';

/** For each node, over the other sources that reach it: their number, Σ distance, Σ 1 / distance and the largest. */
export interface Distances {
  reached: Float64Array;
  total: Float64Array;
  inverse: Float64Array;
  farthest: Float64Array;
}

/** The slots follow the graph's size and never the threads, so that sums are always taken in the same order. */
const MOST_SLOTS = 16;
const NODES_IN_ALL_SLOTS = 2 ** 20;
const MOST_NODES_FOR_TWO = 2 ** 21;
/** A dearer batch would be launched on its own, and leave the other threads idle. */
const MOST_BATCH_COST = 2 ** 25;

/** Searches in batches of `lanes` sources. Each slot has its own room and totals, so threads need no locks. */
class Batches {
  private readonly nodes: number;
  private readonly slots: number;

  constructor(
    private readonly k: Kernels,
    private readonly links: Pattern,
    private readonly sources: Uint32Array,
    private readonly lanes: number,
  ) {
    this.nodes = nodesOf(links);
    const fitting = Math.max(this.nodes > MOST_NODES_FOR_TWO ? 1 : 2, Math.floor(NODES_IN_ALL_SLOTS / this.nodes));
    this.slots = Math.min(MOST_SLOTS, fitting, Math.ceil(sources.length / lanes) || 1);
  }

  /** So many bytes for each node of each slot. */
  room(bytes: number): DeviceArray {
    return this.k.zeros((this.slots * this.nodes * bytes) / 4);
  }

  /** The kernel takes the links, `inputs`, the sources and `rooms`. */
  async search(name: KernelName, inputs: DeviceArray[], rooms: DeviceArray[]): Promise<void> {
    const { k, links, sources, lanes, nodes, slots } = this;
    const arrays = [k.constant(links.start), k.constant(links.columns), ...inputs, k.constant(sources), ...rooms];
    const cost = Math.min(MOST_BATCH_COST, 32 * (links.columns.length + 4 * nodes));
    for (let first = 0; first < sources.length; first += slots * lanes) {
      const work = evenWork(Math.min(slots, Math.ceil((sources.length - first) / lanes)), cost);
      await k.launch({ name, shaders: [] }, { work, arrays, integers: [nodes, first, sources.length] });
    }
  }

  async dependencies(totals: DeviceArray): Promise<Float64Array> {
    return this.merge(new Float64Array(await this.k.read(totals)), 1, 0);
  }

  async distances(totals: DeviceArray): Promise<Distances> {
    const all = new Float64Array(await this.k.read(totals));
    return {
      reached: this.merge(all, 4, 0),
      total: this.merge(all, 4, 1),
      inverse: this.merge(all, 4, 2),
      farthest: this.merge(all, 4, 3, Math.max),
    };
  }

  private merge(all: Float64Array, width: number, column: number, join = (a: number, b: number) => a + b) {
    const merged = new Float64Array(this.nodes);
    for (let at = column; at < all.length;)
      for (let node = 0; node < merged.length; node++, at += width) merged[node] = join(merged[node]!, all[at]!);
    return merged;
  }
}

/** Distances from the sources, counted in links. */
export async function sumDistances(k: Kernels, outgoing: Pattern, sources: Uint32Array): Promise<Distances> {
  const batches = new Batches(k, outgoing, sources, 64);
  const totals = batches.room(32);
  await batches.search('sumDistances', [], [totals, batches.room(36)]);
  return batches.distances(totals);
}

/**
 * For each node, Σ over sources s and all targets t of the share of the shortest paths from s to t that pass through
 * it (Brandes 2001). Paths are counted in links. Sources that lie close together share most of their work.
 */
export async function sumDependencies(k: Kernels, outgoing: Pattern, incoming: Pattern, sources: Uint32Array) {
  const batches = new Batches(k, outgoing, sources, 8);
  const totals = batches.room(8);
  await batches.search(
    'sumDependencies',
    [k.constant(incoming.start), k.constant(incoming.columns)],
    [totals, batches.room(64), batches.room(64), batches.room(40)],
  );
  return batches.dependencies(totals);
}

/** Both of the above, where each link has a length above zero. */
export async function sumWeightedPaths(k: Kernels, outgoing: Pattern, lengths: Float64Array, sources: Uint32Array) {
  const batches = new Batches(k, outgoing, sources, 8);
  const distances = batches.room(32);
  const totals = batches.room(8);
  const words = new Uint32Array(lengths.buffer, lengths.byteOffset, 2 * lengths.length);
  await batches.search('sumWeightedPaths', [k.constant(words)], [distances, totals, batches.room(36)]);
  return { distances: await batches.distances(distances), dependencies: await batches.dependencies(totals) };
}
