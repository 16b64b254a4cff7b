import source from '../../../shaders/move_nodes.wgsl?raw';
import type { DeviceArray, Kernel, Kernels } from '../kernels.ts';
import { evenWork } from '../slices.ts';
import type { DevicePattern } from './top-k.ts';

/** Each node's springs: its neighbours, and pulls that add up to at most 1. */
export interface Springs extends DevicePattern {
  pulls: DeviceArray;
}

/**
 * One step of a force layout. Bodies are stored four at a time: 4 x, 4 y, 4 masses and 4 of padding.
 * Masses add up to 1. `round` picks which springs and bodies are sampled.
 */
export interface ForceSettings {
  round: number;
  /** The most springs that a node feels in one step, and the blocks of four bodies that repel it. */
  springs: number;
  blocks: number;
  gravity: number;
  softening: number;
  rate: number;
  momentum: number;
  longestMove: number;
}

const kernel: Kernel = { name: 'moveNodes', shaders: [source] };

/**
 * Moves each node from its place p in `bodies` to a new one in `next`, which holds the step before on entry:
 *   force = Σ_springs pull · (q − p) + Σ_bodies mass · (p − q) / (|p − q|² + softening) − gravity · p
 *   move = rate · force + momentum · (p − next), cut to `longestMove`
 * A sampled sum is scaled up to the whole. Each sample is a run that wraps round, starting at hash(node, round).
 */
export function moveNodes(
  k: Kernels,
  { start, columns, pulls }: Springs,
  bodies: DeviceArray,
  next: DeviceArray,
  { round, springs, blocks, gravity, softening, rate, momentum, longestMove }: ForceSettings,
): Promise<void> {
  const nodes = start.length - 1;
  return k.launch(kernel, {
    work: evenWork(nodes, 8 * (blocks + Math.min(springs, columns.length / nodes))),
    arrays: [start, columns, pulls, bodies, next],
    integers: [bodies.length / 16, round, springs, blocks],
    reals: [gravity, softening, rate, momentum, longestMove],
  });
}
