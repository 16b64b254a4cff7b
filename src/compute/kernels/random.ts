import type { Random } from '../../core/random.ts';

export { default as randomShader } from '../../../shaders/random.wgsl?raw';

/**
 * The key of one launch's draws. A kernel's n-th number is a hash of the key and n, so that any task can draw it and
 * both back ends draw alike (Salmon et al. 2011, "Parallel random numbers: as easy as 1, 2, 3").
 */
export const nextKey = (random?: Random) => (random ? [random.below(2 ** 32), random.below(2 ** 32)] : [0, 0]);
