import { pairScorer, readFactors, uploadFactors, vectorOf, zeroFactors } from '../../../compute/factors.ts';
import type { DeviceFactors, Factors, Kernels } from '../../../compute/kernels.ts';
import { sweep } from '../../../compute/kernels/sweep.ts';
import { segmentRows } from '../../../compute/segments.ts';
import { sequence, sum } from '../../../core/columns.ts';
import { Random } from '../../../core/random.ts';
import { plainSteps } from '../plain-steps.ts';
import type { LessonTools } from '../tracer.ts';
import { EPOCHS, SIDE, type State } from './state.ts';

interface Rating {
  viewer: number;
  film: number;
  stars: number;
}

export interface Frame {
  viewers: number[][];
  films: number[][];
  /** By viewer, then film. */
  predictions: number[];
  /** Root mean squared errors. NaN where there is no such rating. */
  training: number;
  heldOut: number;
  /** What this step learnt from, and its error before the viewer moved and before the film did. */
  learnt?: Rating & { errors: [number, number] };
}

/** Drawn factor by factor, so that a higher rank keeps the first factors' start. */
function startingFactors(rank: number, random: Random): Factors {
  const table = zeroFactors(SIDE, rank);
  for (let factor = 0; factor < rank; factor++) {
    for (let row = 0; row < SIDE; row++) vectorOf(table, row)[factor] = (random.below(15) - 7) / 10;
  }
  return table;
}

/** A matrix of one entry, on which a sweep is a single step of SGD. */
function singleEntry(k: Kernels, row: number, column: number, value: number, width: number) {
  const start = sequence(SIDE + 1).map((at) => +(at > row));
  const entries = { columns: k.upload(Uint32Array.of(column)), values: k.upload(Float32Array.of(value)) };
  return segmentRows(k, entries, start, start.subarray(1), width);
}

/** r ≈ mean + p · q, with no biases. A step takes one rating, and moves its viewer and then its film. */
export function trace({ ratings, heldOut, rank, rate, penalty, seed }: State, { compute, job }: LessonTools) {
  const given = ratings.flatMap((row, viewer) => row.flatMap((stars, film) => (stars ? { viewer, film, stars } : [])));
  const [training, tests] = [0, 1].map((held) =>
    given.filter(({ viewer, film }) => heldOut[viewer]![film] === held),
  ) as [Rating[], Rating[]];
  const mean = training.length > 0 ? sum(training.map(({ stars }) => stars)) / training.length : 3;
  const errorOf = ({ viewer, film, stars }: Rating, predictions: number[]) =>
    stars - predictions[viewer * SIDE + film]!;
  const rmse = (list: Rating[], predictions: number[]) =>
    Math.sqrt(sum(list.map((rating) => errorOf(rating, predictions) ** 2)) / list.length);

  return compute.run(job, async (k) => {
    const viewers = uploadFactors(k, startingFactors(rank, new Random(seed, 'viewers')));
    const films = uploadFactors(k, startingFactors(rank, new Random(seed, 'films')));
    const cells = sequence(SIDE * SIDE);
    const score = pairScorer(
      k,
      cells.map((cell) => cell / SIDE),
      cells.map((cell) => cell % SIDE),
    );
    const predict = async () => Array.from(await score(viewers, films), (product) => mean + product);
    async function rowsOf(side: DeviceFactors): Promise<number[][]> {
      const table = await readFactors(k, side);
      return Array.from({ length: SIDE }, (_, row) => [...vectorOf(table, row).subarray(0, rank)]);
    }
    async function look(learnt?: Frame['learnt']): Promise<Frame> {
      const predictions = await predict();
      const errors = { training: rmse(training, predictions), heldOut: rmse(tests, predictions) };
      return { viewers: await rowsOf(viewers), films: await rowsOf(films), predictions, ...errors, learnt };
    }

    const steps = training.map((rating) => ({
      rating,
      byViewer: singleEntry(k, rating.viewer, rating.film, rating.stars - mean, viewers.width),
      byFilm: singleEntry(k, rating.film, rating.viewer, rating.stars - mean, viewers.width),
    }));
    const settings = plainSteps(rate, penalty);
    const order = new Random(seed, 'order');
    const frames = [await look()];
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      for (const turn of order.permutation(steps.length)) {
        const { rating, byViewer, byFilm } = steps[turn]!;
        const first = errorOf(rating, frames.at(-1)!.predictions);
        await sweep(k, byViewer, viewers, films, settings);
        const second = errorOf(rating, await predict());
        await sweep(k, byFilm, films, viewers, settings);
        frames.push(await look({ ...rating, errors: [first, second] }));
      }
    }
    return { frames, mean, stepsPerEpoch: steps.length };
  });
}
