import { zeroMatrix } from '../../../compute/dense.ts';
import { vectorOf, zeroFactors } from '../../../compute/factors.ts';
import type { Factors, Kernels, Matrix } from '../../../compute/kernels.ts';
import { sequence } from '../../../core/columns.ts';
import { Random } from '../../../core/random.ts';
import type { Ratings } from '../../../core/ratings.ts';
import { centreItems, itemTable } from '../../../recommend/content/cold.ts';
import { ContentEncoder } from '../../../recommend/content/features.ts';
import { ContentRegression } from '../../../recommend/content/regression.ts';
import { FactorScorer } from '../../../recommend/scorers/factor-scorer.ts';
import { rootMeanSquare } from '../../../recommend/training/tuning.ts';
import type { LessonTools } from '../tracer.ts';
import { ARRIVING_ROWS, MEAN, type State, TASTES } from './state.ts';

/** Synthetic films, as a model has already learnt them from many ratings. */
const OLD_FILMS = [
  { genre: 'Space', reviews: 'Praised', factor: 0.9, bias: 0.7 },
  { genre: 'Space', reviews: 'Praised', factor: 0.7, bias: 0.5 },
  { genre: 'Space', reviews: 'Panned', factor: 0.8, bias: -0.6 },
  { genre: 'Romance', reviews: 'Praised', factor: -0.8, bias: 0.6 },
  { genre: 'Romance', reviews: 'Panned', factor: -0.9, bias: -0.5 },
  { genre: 'Romance', reviews: 'Panned', factor: -0.7, bias: -0.7 },
];
const RATINGS_PER_OLD_FILM = 500;
/** With a deviation of 1, the model's units are stars. */
const SCALE = { min: 1, max: 5, mean: MEAN, deviation: 1 };

export interface Rating {
  row: number;
  column: number;
  stars: number;
}

/** The new film as a model sees it. `stars` are its predictions for each taste, and `error` their RMSE on the held-out. */
export interface Estimate {
  factor: number;
  bias: number;
  stars: number[];
  error: number;
}

function factorsOf(rows: { factor: number; bias: number }[]): Factors {
  const table = zeroFactors(rows.length, 1);
  rows.forEach(({ factor, bias }, row) => {
    vectorOf(table, row)[0] = factor;
    table.biases[row] = bias;
  });
  return table;
}

function modelOf(films: Factors): FactorScorer {
  const users = factorsOf(TASTES.map((factor) => ({ factor, bias: 0 })));
  return new FactorScorer({ users, items: films, scale: SCALE });
}

/** Viewers of one taste have the same factor, so one user stands for them. */
const toRatings = (list: Rating[]): Ratings => ({
  users: TASTES.length,
  items: 1,
  user: Uint32Array.from(list, ({ column }) => column),
  item: new Uint32Array(list.length),
  value: Float32Array.from(list, ({ stars }) => stars),
});

/** The row that a regression on the old films' descriptions expects of the new one. */
async function expectFrom(k: Kernels, { genre, reviews }: State): Promise<Matrix> {
  const columns = (['genre', 'reviews'] as const).map((name) => ({
    name,
    values: OLD_FILMS.map((film) => film[name]),
  }));
  const encoder = new ContentEncoder(columns, OLD_FILMS.length);
  const counts = new Uint32Array(OLD_FILMS.length).fill(RATINGS_PER_OLD_FILM);
  const regression = await ContentRegression.fit(
    k,
    encoder.features!,
    itemTable(modelOf(factorsOf(OLD_FILMS))),
    counts,
  );
  return regression.predict(k, encoder.encode(`${genre} ${reviews}`).rows);
}

/** The new film's factor and bias after each rating, held towards its content or towards zero. */
export function trace(state: State, { compute, job }: LessonTools) {
  const { ratings, hold, seed } = state;
  const cells = ratings.flatMap((own, row) => own.map((stars, column) => ({ row, column, stars })));
  const order = new Random(seed, 'arrivals').permutation(ARRIVING_ROWS * TASTES.length);
  const arrivals = Array.from(order, (cell) => cells[cell]!).filter(({ stars }) => stars > 0);
  const heldOut = cells.filter(({ row, stars }) => row >= ARRIVING_ROWS && stars > 0);
  const everyTaste = { user: sequence(TASTES.length), item: new Uint32Array(TASTES.length) };
  const base = modelOf(zeroFactors(1, 1));
  const holds = { factors: hold, bias: hold, perRating: 0 };

  return compute.run(job, async (k) => {
    async function estimate(known: Rating[], expected: Matrix): Promise<Estimate> {
      const scorer = await centreItems(k, { ratings: toRatings(known), scale: SCALE }, base, expected, holds);
      const stars = [...(await scorer.predict(k, everyTaste)).values];
      const predicted = heldOut.map(({ column }) => stars[column]!);
      const error = heldOut.length > 0 ? rootMeanSquare(predicted, toRatings(heldOut)) : NaN;
      const { vectors, biases } = scorer.factors.items;
      return { factor: vectors[0]!, bias: biases[0]!, stars, error };
    }
    const expected = await expectFrom(k, state);
    const frames = [];
    for (let count = 0; count <= arrivals.length; count++) {
      const known = arrivals.slice(0, count);
      frames.push({
        both: await estimate(known, expected),
        ratingsOnly: await estimate(known, zeroMatrix(1, expected.width)),
      });
    }
    return { frames, arrivals, heldOut, hold };
  });
}
