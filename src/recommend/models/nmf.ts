import { z } from 'zod';
import { zeroDense } from '../../compute/dense.ts';
import { readFactors, uploadFactors, zeroFactors } from '../../compute/factors.ts';
import type { DeviceMatrix, Factors, Kernels } from '../../compute/kernels.ts';
import { multiplicativeUpdate } from '../../compute/kernels/nmf.ts';
import { sampledDots } from '../../compute/kernels/sampled-dots.ts';
import { spmm, SPMM_CUTTING, uploadForSpmm } from '../../compute/kernels/spmm.ts';
import { segmentRows } from '../../compute/segments.ts';
import { sequence } from '../../core/columns.ts';
import { type Csr, rowOfEntries } from '../../core/csr.ts';
import { degreeOf } from '../../core/graph.ts';
import { Random } from '../../core/random.ts';
import { defineModel, type FitContext } from '../model.ts';
import { FactorScorer } from '../scorers/factor-scorer.ts';
import { startFromSvd, SVD_WAITS } from '../training/nndsvd.ts';
import { type Phase, rowEnds, type Training } from '../training/training.ts';
import { factorsSetting, type Learner, type Schedule, tune, tunedSettings, tuningWaits } from '../training/tuning.ts';

/** Each row is drawn towards the mean row as if by this many ratings. */
const PRIOR = 5;
const SCHEDULE: Schedule = {
  first: 0.12,
  light: 0.02,
  loosening: 0.96,
  mostEpochs: 120,
  patience: 5,
  settlingEpochs: 10,
  lag: 1.5,
};

const schema = z.object({ factors: factorsSetting(16, 128), ...tunedSettings });

/** Gives the multiplicative update of one side: w ← w · (R · H + prior · w̄) / (R̂ · H + (penalty · n + prior) · w), over observed ratings. */
function updater(k: Kernels, csr: Csr, floor: number, table: Factors) {
  const { start, columns, values } = csr;
  const { rows, width } = table;
  const own = uploadFactors(k, table);
  const pairs = { left: k.upload(rowOfEntries(csr)), right: k.constant(columns) };
  const entries = { columns: pairs.right, values: k.upload(values.map((value) => value - floor)) };
  const estimates = k.zeros(values.length);
  const cut = (phase: Phase) => ({
    matrix: segmentRows(k, entries, start, rowEnds(csr, phase), width, SPMM_CUTTING),
    counts: k.upload(Float32Array.from(rowEnds(csr, phase), (end, row) => end - start[row]!)),
  });
  const phases = { fit: cut('fit'), all: cut('all') };
  const weights = Float32Array.from({ length: rows }, (_, row) => degreeOf(csr, row) / values.length);
  const shares = uploadForSpmm(k, { start: Uint32Array.of(0, rows), columns: sequence(rows), weights }, width);
  const observed = zeroDense(k, rows, width);
  const estimated = zeroDense(k, rows, width);
  const usual = zeroDense(k, 1, width);

  async function update(other: DeviceMatrix, phase: Phase, penalty: number): Promise<void> {
    const { matrix, counts } = phases[phase];
    await spmm(k, matrix, other, observed);
    await sampledDots(k, pairs, { ...own, biases: undefined }, other, estimates);
    await spmm(k, { ...matrix, values: estimates }, other, estimated);
    await spmm(k, shares, own, usual);
    const sums = { observed: observed.vectors, estimated: estimated.vectors, usual: usual.vectors, counts };
    await multiplicativeUpdate(k, own, sums, penalty, PRIOR);
  }
  return { own, update };
}

type Start = (training: Training, factors: number, floor: number, context: FitContext) => Promise<Factors[]>;

/** R − floor ≈ W · Hᵀ with no negative number in W or H. The floor lies a little below the lowest rating. */
function nonNegative(id: string, label: string, about: string, startFrom: Start, startWaits = 0) {
  return defineModel({
    id,
    label,
    about,
    learns: 'ratings',
    schema,
    demand: ({ ratings }, { factors, epochs }) => ({
      seconds: 5e-10 * (epochs ?? 90) * ratings * (factors + 4),
      waits: tuningWaits(SCHEDULE, epochs) + startWaits,
    }),

    async fit(training, { factors, ...fixed }, context) {
      const { k } = context;
      const { scale, byUser, byItem, probe } = training;
      const floor = (scale.min - scale.mean) / scale.deviation - 0.01;
      const [firstUsers, firstItems] = await startFrom(training, factors, floor, context);
      const users = updater(k, byUser, floor, firstUsers!);
      const items = updater(k, byItem, floor, firstItems!);
      const probed = { left: k.constant(probe.user), right: k.constant(probe.item) };
      const learner: Learner = {
        async epoch(phase, penalty) {
          await items.update(users.own, phase, penalty);
          await users.update(items.own, phase, penalty);
        },
        score: (out) => sampledDots(k, probed, users.own, items.own, out),
        offset: floor,
        state: [users.own.vectors, items.own.vectors],
      };
      const { epochs, chosen } = await tune(learner, training, SCHEDULE, fixed, context);
      const [userFactors, itemFactors] = await Promise.all([readFactors(k, users.own), readFactors(k, items.own)]);
      itemFactors.biases.fill(floor);
      return {
        scorer: new FactorScorer({ users: userFactors, items: itemFactors, scale }),
        settings: { factors, ...chosen },
        epochs,
      };
    },
  });
}

export const nmf = nonNegative(
  'nmf',
  'Non-negative factorization',
  'Tastes as parts that only add up',
  async ({ ratings }, factors, floor, { seed }) => {
    const random = new Random(seed, 'factors');
    return [ratings.users, ratings.items].map((rows) => {
      const table = zeroFactors(rows, factors);
      const draw = (at: number) =>
        at % table.width < factors ? Math.sqrt(-floor / factors) * (0.5 + random.uniform()) : 0;
      return { ...table, vectors: table.vectors.map((_, at) => draw(at)) };
    });
  },
);

export const fanmf = nonNegative(
  'fanmf',
  'Non-negative factorization from an SVD (FANMF)',
  'The same parts, from a computed start',
  startFromSvd,
  SVD_WAITS,
);
