import type { WeightedRows } from '../../algorithms/text/vectors.ts';
import type { Factors, Matrix } from '../../compute/kernels.ts';
import type { Pattern } from '../../core/csr.ts';
import type { Adjacency } from '../../core/graph.ts';
import { fields, float32s, number, uint32s } from './fields.ts';

export const matrix = fields<Matrix>({ rows: number, width: number, vectors: float32s });
export const factors = fields<Factors>({ ...matrix.shape, biases: float32s });
export const pattern = fields<Pattern>({ start: uint32s, columns: uint32s });
export const adjacency = fields<Adjacency>({ ...pattern.shape, weights: float32s.optional() });
export const weightedRows = fields<WeightedRows>({ ...pattern.shape, weights: float32s });
