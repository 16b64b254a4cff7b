import type { Compute } from '../../../compute/compute.ts';
import { pairScorer, uploadFactors, zeroFactors } from '../../../compute/factors.ts';
import type { Kernels } from '../../../compute/kernels.ts';
import { sweep } from '../../../compute/kernels/sweep.ts';
import { segmentRows } from '../../../compute/segments.ts';
import { sequence, sum } from '../../../core/columns.ts';
import { isInputError } from '../../../core/errors.ts';
import { type Adjacency, groupLinks } from '../../../core/graph.ts';
import type { Job } from '../../../core/job.ts';
import { DEFAULT_SEED, Random } from '../../../core/random.ts';
import { plainSteps } from '../plain-steps.ts';
import type { LessonTools } from '../tracer.ts';
import { EPOCHS, RATINGS_PER_USER, type State } from './state.ts';

const SCORED_RATINGS = 1000;
const SETTINGS = plainSteps(0.02, 0.01);

/** The time since the start, and the training error. Lap 0 ends when the data is on the device. */
export interface Lap {
  ms: number;
  error: number;
}

export interface Lane {
  name: string;
  laps: Lap[];
}

/** Synthetic ratings: a user's taste times an item's, each 1 or −1. There are as many items as users. */
function makeCourse({ ratings, factors }: State) {
  const random = new Random(DEFAULT_SEED, 'race');
  const rows = ratings / RATINGS_PER_USER;
  const taste = (row: number) => (row % 2 ? 1 : -1);
  const user = sequence(ratings).map((at) => at % rows);
  const item = user.map(() => random.below(rows));
  const value = new Float32Array(ratings).map((_, at) => taste(user[at]!) * taste(item[at]!));
  const sides = [groupLinks(rows, user, item, value), groupLinks(rows, item, user, value)].map((matrix) => {
    const table = zeroFactors(rows, factors);
    return {
      matrix,
      start: { ...table, vectors: table.vectors.map(() => (random.uniform() - 0.5) / Math.sqrt(factors)) },
    };
  });
  return {
    sides,
    scored: {
      user: user.slice(0, SCORED_RATINGS),
      item: item.slice(0, SCORED_RATINGS),
      value: value.slice(0, SCORED_RATINGS),
    },
  };
}

type Course = ReturnType<typeof makeCourse>;

async function runLaps(k: Kernels, { sides, scored }: Course, epochs: number): Promise<Lap[]> {
  const started = performance.now();
  const upload = ({ start, columns, weights }: Adjacency, width: number) =>
    segmentRows(k, { columns: k.upload(columns), values: k.upload(weights!) }, start, start.subarray(1), width);
  const [users, items] = sides.map(({ matrix, start }) => ({
    matrix: upload(matrix, start.width),
    factors: uploadFactors(k, start),
  }));
  const score = pairScorer(k, scored.user, scored.item);
  // Reading the scores back also waits for the device, so that a lap's time is that of finished work.
  async function finishLap(): Promise<Lap> {
    const squares = (await score(users!.factors, items!.factors)).map((guess, at) => (guess - scored.value[at]!) ** 2);
    return { ms: performance.now() - started, error: Math.sqrt(sum(squares) / squares.length) };
  }
  const laps = [await finishLap()];
  while (laps.length <= epochs) {
    await sweep(k, items!.matrix, items!.factors, users!.factors, SETTINGS);
    await sweep(k, users!.matrix, users!.factors, items!.factors, SETTINGS);
    laps.push(await finishLap());
  }
  return laps;
}

/** An untimed epoch comes first, in which the shaders compile and the threads start. */
async function runLane(compute: Compute, course: Course, job: Job): Promise<Lane> {
  await compute.run(job, (k) => runLaps(k, course, 1));
  return { laps: await compute.run(job, (k) => runLaps(k, course, EPOCHS)), name: compute.device.name };
}

/** The same training on each device, one after the other. A frame is an epoch. */
export async function trace(state: State, { compute, openGpu, job }: LessonTools) {
  const course = makeCourse(state);
  const cpu = await runLane(compute, course, job);
  let gpu: Lane | undefined;
  let whyNoGpu: string | undefined;
  try {
    const device = await openGpu();
    gpu = await runLane(device, course, job);
    // A GPU that fails hands its work to the CPU, whose time must not pass for its own.
    if (device.device.backend !== 'gpu') {
      gpu = undefined;
      whyNoGpu = device.device.reason;
    }
  } catch (error) {
    if (!isInputError(error)) throw error;
    whyNoGpu = error.message;
  }
  return { frames: cpu.laps, raced: state, cpu, gpu, whyNoGpu };
}
