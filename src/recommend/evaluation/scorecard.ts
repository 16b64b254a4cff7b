import { areaUnderCurve } from '../../algorithms/stats/auc.ts';
import { bootstrap, type Estimate } from '../../algorithms/stats/bootstrap.ts';
import type { Lists } from '../../compute/lists.ts';
import { gather, NONE, passing, sequence, sum } from '../../core/columns.ts';
import type { Pattern } from '../../core/csr.ts';
import { degreeOf, nodesOf } from '../../core/graph.ts';
import type { Random } from '../../core/random.ts';
import type { Liking } from '../model.ts';
import { intervalOf, type Predictions } from '../scorers/scorer.ts';
import type { Round } from './experiment.ts';

/** `null` where a measure does not apply. */
export interface Metrics {
  rmse: number | null;
  mae: number | null;
  ndcg10: number | null;
  recall10: number | null;
  precision10: number | null;
  /** The share of the catalogue that is in someone's top ten. */
  coverage: number | null;
  /** For a model with 90% intervals: the share of ratings that they hold. */
  within90?: number;
  /** For a model of liked or not. `majority` is the accuracy of always giving the training rows' larger class. */
  accuracy?: number;
  auc?: number;
  majority?: number;
}

/** The fewest training rows in each band of history. */
export const BANDS = [0, 1, 5, 20, 100];

const ERROR_COLUMNS = ['rows', 'absolute', 'squared'] as const;
const LIST_COLUMNS = ['lists', 'hits', 'ndcg', 'recall', 'precision'] as const;
type Column = (typeof ERROR_COLUMNS)[number] | (typeof LIST_COLUMNS)[number];

const mean = (values: ArrayLike<number>) => sum(values) / values.length;
const bandsOf = (rows: Pattern) =>
  sequence(nodesOf(rows)).map((row) => BANDS.findLastIndex((least) => degreeOf(rows, row) >= least));
const emptyBands = () => BANDS.map(() => ({ count: 0, total: 0 }));
/** The share by which `model` exceeds `baseline`. Against a baseline of zero, any excess counts as doubling it. */
const excess = (model: number, baseline: number) => (baseline > 0 ? model / baseline - 1 : Math.sign(model));

/** How one model did on the test rows of all rounds, summed by user so that intervals can be drawn. */
export class Scorecard {
  readonly byUser: Record<Column, Float64Array>;
  /** Squared errors by the history of the user and of the item; and nDCG by that of the user. */
  readonly bands = { users: emptyBands(), items: emptyBands(), lists: emptyBands() };
  /** Each round's figure. */
  readonly rounds: Record<string, number[]> = {};

  constructor(users: number) {
    const columns = [...ERROR_COLUMNS, ...LIST_COLUMNS].map((name) => [name, new Float64Array(users)]);
    this.byUser = Object.fromEntries(columns);
  }

  addPredictions(
    { training: { ratings, scale, byUser, byItem }, test }: Round,
    { values, spreads }: Predictions,
    liking?: Liking,
  ): void {
    const { rows, absolute, squared } = this.byUser;
    const userBands = bandsOf(byUser);
    const itemBands = bandsOf(byItem);
    let squares = 0;
    for (let row = 0; row < values.length; row++) {
      const user = test.user[row]!;
      const error = values[row]! - test.value[row]!;
      rows[user]!++;
      absolute[user]! += Math.abs(error);
      squared[user]! += error ** 2;
      squares += error ** 2;
      addTo(this.bands.users[userBands[user]!]!, error ** 2);
      addTo(this.bands.items[itemBands[test.item[row]!]!]!, error ** 2);
    }
    this.note('rmse', Math.sqrt(squares / values.length));
    if (spreads) {
      const holds = (value: number, row: number) => {
        const [low, high] = intervalOf(scale, values[row]!, spreads[row]!);
        return +(value >= low && value <= high);
      };
      this.note('within90', mean(test.value.map(holds)));
    }
    if (!liking) return;
    const isLiked = test.value.map((value) => +(value > liking.line));
    const mostlyLiked = mean(ratings.value.map((value) => +(value > liking.line))) > 0.5;
    this.note('accuracy', mean(isLiked.map((liked, row) => +(liked === +(values[row]! > liking.cut)))));
    this.note('majority', mostlyLiked ? mean(isLiked) : 1 - mean(isLiked));
    this.note('auc', areaUnderCurve(values, isLiked));
  }

  addLists({ training, lists: test }: Round, lists: Lists): void {
    const { byUser } = this;
    const scores = test.score(lists);
    const bands = bandsOf(training.byUser);
    test.users.forEach((user, at) => {
      byUser.lists[user]!++;
      byUser.hits[user]! += +(scores.ndcg[at]! > 0);
      for (const name of ['ndcg', 'recall', 'precision'] as const) byUser[name][user]! += scores[name][at]!;
      addTo(this.bands.lists[bands[user]!]!, scores.ndcg[at]!);
    });
    this.note('ndcg10', mean(scores.ndcg));
    this.note('coverage', new Set(lists.ids.filter((id) => id !== NONE)).size / training.ratings.items);
  }

  total(column: Column): number {
    return sum(this.byUser[column]);
  }

  /** The number of users who had a row tested, or a list. */
  users(column: 'rows' | 'lists'): number {
    return this.byUser[column].filter(Boolean).length;
  }

  get metrics(): Metrics {
    const per = (column: Column, count: Column) =>
      this.total(count) > 0 ? this.total(column) / this.total(count) : null;
    const { rmse, ndcg10: _, coverage, ...others } = this.rounds;
    return {
      rmse: rmse ? Math.sqrt(per('squared', 'rows')!) : null,
      mae: per('absolute', 'rows'),
      ndcg10: per('ndcg', 'lists'),
      recall10: per('recall', 'lists'),
      precision10: per('precision', 'lists'),
      coverage: coverage ? mean(coverage) : null,
      ...Object.fromEntries(Object.entries(others).map(([name, values]) => [name, mean(values)])),
    };
  }

  /** Intervals of the errors, and of the share by which the MAE is below a rival's. */
  errorEstimates(rival: Scorecard, random: Random): Record<'rmse' | 'mae' | 'gain', Estimate> {
    return bootstrap(
      this.columns('rows', ERROR_COLUMNS, rival.byUser.absolute),
      ({ rows, absolute, squared, rivals }) => ({
        rmse: Math.sqrt(squared / rows),
        mae: absolute / rows,
        gain: -excess(absolute, rivals),
      }),
      random,
    );
  }

  /** Intervals of the lists' scores, and of the share by which the nDCG is above a rival's. */
  listEstimates(rival: Scorecard, random: Random): Record<'ndcg10' | 'recall10' | 'precision10' | 'gain', Estimate> {
    return bootstrap(
      this.columns('lists', LIST_COLUMNS, rival.byUser.ndcg),
      ({ lists, ndcg, recall, precision, rivals }) => ({
        ndcg10: ndcg / lists,
        recall10: recall / lists,
        precision10: precision / lists,
        gain: excess(ndcg, rivals),
      }),
      random,
    );
  }

  private columns<Name extends Column>(count: Name, names: readonly Name[], rivals: Float64Array) {
    const tested = passing(rivals.length, (user) => this.byUser[count][user]! > 0);
    const own = Object.fromEntries(names.map((name) => [name, gather(this.byUser[name], tested)]));
    return { ...(own as Record<Name, Float64Array>), rivals: gather(rivals, tested) };
  }

  private note(measure: string, value: number): void {
    (this.rounds[measure] ??= []).push(value);
  }
}

function addTo(band: { count: number; total: number }, value: number): void {
  band.count++;
  band.total += value;
}

export type Intervals = Partial<Record<keyof Metrics, [low: number, high: number]>>;

export function toIntervals({ gain: _, ...estimates }: Record<string, Estimate>): Intervals {
  return Object.fromEntries(Object.entries(estimates).map(([name, { low, high }]) => [name, [low, high]]));
}
