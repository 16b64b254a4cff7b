import { sum, where } from '../../../core/columns.ts';
import { Random } from '../../../core/random.ts';
import { gatherRatings, type Ratings } from '../../../core/ratings.ts';
import { findMembership, ratingsInside } from '../../../recommend/cbmf/communities.ts';
import { chooseModel, fit } from '../../../recommend/choice.ts';
import type { Fitted } from '../../../recommend/model.ts';
import { prepareTraining } from '../../../recommend/training/training.ts';
import type { LessonTools } from '../tracer.ts';
import { MOST_COMMUNITIES, SIDE, type State } from './state.ts';

const EPOCHS = 100;
/** Crowds of eight make pairs, and those make halves. The chance of a rating is that of the smallest which holds both ends. */
const CROWDS = [
  { size: 8, chance: 1 },
  { size: 16, chance: 0.7 },
  { size: 32, chance: 0.5 },
  { size: 64, chance: 0.3 },
];
const HELD_OUT_SHARE = 0.3;
const NOISE = 0.4;

/** How far each prediction is from its rating. */
export interface Misses {
  viewers: number[];
  films: number[];
  misses: number[];
  squares: number;
  rmse: number;
}

/** Synthetic stars: 3 + taste · style + noise. Every draw is made whatever the state, so a slider changes only its own effect. */
function makeRatings({ discord, seed }: State) {
  const random = new Random(seed, 'crowds');
  const draw = () => Array.from({ length: SIDE }, () => (random.below(2) ? 1 : -1) * (0.6 + 0.8 * random.uniform()));
  const tastes = draw();
  const styles = draw();
  const views = [draw(), draw()];
  const rows = tastes.flatMap((taste, user) =>
    styles.flatMap((shared, item) => {
      const style = Math.sqrt(1 - discord) * shared + Math.sqrt(discord) * views[+(user < SIDE / 2)]![item]!;
      const value = Math.min(5, Math.max(1, Math.round(3 + taste * style + NOISE * random.normal())));
      const isHeld = +(random.uniform() < HELD_OUT_SHARE);
      const { chance } = CROWDS.find(({ size }) => Math.floor(user / size) === Math.floor(item / size))!;
      return random.uniform() < chance ? { user, item, value, isHeld } : [];
    }),
  );
  const all: Ratings = {
    users: SIDE,
    items: SIDE,
    user: Uint32Array.from(rows, ({ user }) => user),
    item: Uint32Array.from(rows, ({ item }) => item),
    value: Float32Array.from(rows, ({ value }) => value),
  };
  const held = Uint8Array.from(rows, ({ isHeld }) => isHeld);
  return [gatherRatings(all, where(held, 0)), gatherRatings(all, where(held, 1))] as const;
}

/** CBMF's steps with `mf`, for one community more in each frame. */
export async function trace(state: State, { compute, job }: LessonTools) {
  const { rank, penalty, seed } = state;
  const [training, heldOut] = makeRatings(state);
  const choice = chooseModel({ model: 'mf', settings: { factors: rank, penalty, epochs: EPOCHS }, seed });
  const train = async (ratings: Ratings) =>
    fit(compute, await prepareTraining({ ratings, implicit: false, content: {} }, seed, job), choice, job);
  async function score(fitted: Fitted, ratings: Ratings): Promise<Misses> {
    const { values } = await compute.run(job, (k) => fitted.scorer.predict(k, ratings));
    const misses = Array.from(values, (value, row) => Math.abs(value - ratings.value[row]!));
    const squares = sum(misses.map((miss) => miss ** 2));
    return {
      viewers: [...ratings.user],
      films: [...ratings.item],
      misses,
      squares,
      rmse: Math.sqrt(squares / misses.length),
    };
  }

  const global = await train(training);
  const frames = [];
  for (let wanted = 1; wanted <= MOST_COMMUNITIES; wanted++) {
    const membership = await findMembership(training, wanted, seed, job);
    const learnt = ratingsInside(membership, training);
    const tested = ratingsInside(membership, heldOut);
    const local = wanted > 1 ? await train(learnt) : global;
    frames.push({
      communities: membership.count,
      viewers: [...membership.users],
      films: [...membership.items],
      training: await score(local, learnt),
      heldOut: await score(local, tested),
      oneModel: (await score(global, tested)).rmse,
    });
  }
  return { frames, rank };
}
