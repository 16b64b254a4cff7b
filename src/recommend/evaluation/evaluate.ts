import type { Compute, DeviceInfo } from '../../compute/compute.ts';
import { largestAt, shortest, type Summary } from '../../core/columns.ts';
import { checkpoint, type Epoch, type Job, timed } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import type { Ratings } from '../../core/ratings.ts';
import { capitalize, formatCount } from '../../core/text.ts';
import { wordsFor } from '../../io/content/ratings/words.ts';
import type { ExportTable } from '../../io/export/csv.ts';
import { type Choice, chooseModel, fit } from '../choice.ts';
import { rankingDemand } from '../lists/best.ts';
import type { ListFilter } from '../lists/filter.ts';
import type { ListKind } from '../lists/kinds.ts';
import type { Fitted, Liking, Settings, Trial } from '../model.ts';
import type { Scope } from '../scope.ts';
import { intervalOf, type Predictions } from '../scorers/scorer.ts';
import { refuseUnlearnable } from '../training/training.ts';
import type { Experiment, Round } from './experiment.ts';
import { BANDS, type Intervals, type Metrics, Scorecard, toIntervals } from './scorecard.ts';
import type { Split } from './split.ts';
import { rankingVerdict, ratingVerdict, type Verdict } from './verdict.ts';

/** The test rows whose user, or item, has from `from` to `to` training rows. For a model that only ranks, the users. */
export interface Band {
  from: number;
  to: number | null;
  count: number;
  /** RMSE beside that of the averages; or for a model that only ranks, nDCG@10 beside that of the strongest simple rule. */
  model: number;
  baseline: number;
}

export interface Evaluation {
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
  model: string;
  label: string;
  settings: Settings;
  seed: number;
  /** `train` is the rows of one round, and `test` those of all. */
  split: Pick<Split, 'kind' | 'rounds' | 'period'> & Record<'train' | 'test' | 'testUsers' | 'rankedUsers', number>;
  /** The kind of list that was scored. */
  lists?: ListKind;
  verdict: Verdict;
  /** The same as `verdict` for a model that only ranks. */
  listVerdict: Verdict;
  metrics: Metrics;
  /** 95% intervals, from a bootstrap over users. */
  intervals: Intervals;
  baselines: { label: string; metrics: Metrics }[];
  byHistory: { users: Band[]; items: Band[] };
  /** What `auto` tried. Like `settings` and `epochs`, it is that of the last round. */
  trials?: Trial[];
  epochs: Epoch[];
  warnings: string[];
  /** `prepare` splits and groups the rows, `fit` trains the model, and `score` includes the baselines. */
  ms: { prepare: number; fit: number; score: number };
}

/** Adds a model's round to its card, and gives its predictions if it makes any. */
export function scoreRound(
  compute: Compute,
  round: Round,
  fitted: Fitted,
  card: Scorecard,
  job: Job,
  withLists = true,
) {
  return compute
    .run(
      job,
      async (k) => ({
        predictions: fitted.ranksOnly ? undefined : await fitted.scorer.predict(k, round.test),
        lists: withLists && (await round.lists.lists(k, fitted.ranker, round.training.ratings)),
      }),
      rankingDemand(withLists ? round.lists.users.length : 0, fitted.ranker.factors.items),
    )
    .then(({ predictions, lists }) => {
      if (predictions) card.addPredictions(round, predictions, fitted.liking);
      if (lists) card.addLists(round, lists);
      return predictions;
    });
}

/** The job of one of several steps, each with an equal part of a stage's bar. */
export function partOf({ signal, onProgress }: Job, part: number, parts: number, detail?: string): Job {
  if (parts === 1) return { signal, onProgress };
  return {
    signal,
    onProgress: ({ stage, fraction }) =>
      onProgress?.({
        stage: 'fit',
        fraction: (part + (stage === 'fit' ? fraction : +(stage === 'score'))) / parts,
        detail,
      }),
  };
}

/** Each test row beside its prediction. */
export interface Predicted extends Pick<Split, 'userIds' | 'itemIds'> {
  scale: Summary;
  liking?: Liking;
  rounds: (Predictions & { test: Ratings })[];
}

export function predictionTable({ userIds, itemIds, scale, liking, rounds }: Predicted): ExportTable {
  const hasRange = rounds.every(({ spreads }) => spreads);
  function* rows() {
    for (const { test, values, spreads } of rounds) {
      for (let row = 0; row < values.length; row++) {
        const figures = [
          test.value[row]!,
          values[row]!,
          ...(hasRange ? intervalOf(scale, values[row]!, spreads![row]!) : []),
        ];
        yield [
          userIds[test.user[row]!]!,
          itemIds[test.item[row]!]!,
          ...figures.map(shortest),
          ...(liking ? [+(values[row]! > liking.cut)] : []),
        ];
      }
    }
  }
  const header = [
    'user',
    'item',
    'rating',
    'predicted',
    ...(hasRange ? ['low', 'high'] : []),
    ...(liking ? ['predicted_liked'] : []),
  ];
  return { header, rows: { [Symbol.iterator]: rows } };
}

function toBands(own: Scorecard, rival: Scorecard, kind: keyof Scorecard['bands']): Band[] {
  const figure = ({ count, total }: { count: number; total: number }) =>
    (total / count) ** (kind === 'lists' ? 1 : 0.5);
  return own.bands[kind].flatMap((band, at) =>
    band.count > 0
      ? [
          {
            from: BANDS[at]!,
            to: at + 1 < BANDS.length ? BANDS[at + 1]! - 1 : null,
            count: band.count,
            model: figure(band),
            baseline: figure(rival.bands[kind][at]!),
          },
        ]
      : [],
  );
}

/** The simple rules that lists must beat, and how a verdict names each. */
function listRules({ data, split }: Experiment, lists: ListKind) {
  const { popular, user, pick } = wordsFor(data);
  const rules = [{ model: 'popular', rule: `the ${popular}` }];
  if (!split.history) return rules;
  const recent = { model: 'recent', rule: `the recent ${popular}` };
  const own = { model: 'repeat', rule: `each ${user}'s own recent ${pick}s` };
  return { new: [...rules, recent], again: [own], any: [...rules, recent, own] }[lists];
}

/** Trains on part of the rows and scores on the rest, beside the baselines. Lists are scored as they are filtered. */
export async function evaluate(
  compute: Compute,
  experiment: Experiment,
  choice: Choice,
  job: Job,
  filter: ListFilter = {},
  scope?: Scope,
) {
  const { data, split } = experiment;
  const { model, seed } = choice;
  const ranksOnly = data.implicit || model.learns === 'picks';
  refuseUnlearnable(data.ratings, ranksOnly);
  const newCard = () => new Scorecard(split.userIds.length);
  const [own, averages, overall] = [newCard(), newCard(), newCard()];
  const byAverages = chooseModel({ model: 'baseline', seed });
  const { lists: kind = 'new' } = filter;
  const rivals = listRules(experiment, kind).map((rule) => ({ ...rule, card: newCard() }));
  const ms = { prepare: 0, fit: 0, score: 0 };
  const rounds: Predicted['rounds'] = [];
  const tested = new Set<number>();
  let fitted = undefined as unknown as Fitted;
  let train = 0;
  let test = 0;

  for (let number = 0; number < split.rounds; number++) {
    const part = partOf(job, number, split.rounds, `Round ${number + 1} of ${split.rounds}`);
    const round = await timed(ms, 'prepare', () => experiment.round(number, part, filter, scope));
    const { training } = round;
    fitted = await timed(ms, 'fit', () => fit(compute, training, choice, part));
    part.onProgress?.({ stage: 'score', fraction: 0 });
    await timed(ms, 'score', async () => {
      const predictions = await scoreRound(compute, round, fitted, own, job);
      part.onProgress?.({ stage: 'score', fraction: 0.6 });
      for (const rival of rivals) {
        const rule = await fit(compute, training, chooseModel({ model: rival.model, seed }), { signal: job.signal });
        await scoreRound(compute, round, rule, rival.card, job);
      }
      if (!predictions) return;
      rounds.push({ ...predictions, test: round.test });
      await scoreRound(
        compute,
        round,
        await fit(compute, training, byAverages, { signal: job.signal }),
        averages,
        job,
        false,
      );
      await checkpoint(job);
      overall.addPredictions(round, { values: new Float32Array(round.test.value.length).fill(training.scale.mean) });
    });
    train = training.ratings.value.length;
    test += round.test.value.length;
    for (const user of round.lists.tested) tested.add(user);
  }

  await checkpoint(job);
  const words = wordsFor(data);
  const { scale } = fitted.scorer.factors;
  const random = new Random(seed, 'bootstrap');
  // On pure noise the overall average is the harder one to beat.
  const errors = ranksOnly
    ? undefined
    : own.errorEstimates(overall.total('absolute') < averages.total('absolute') ? overall : averages, random);
  await checkpoint(job);
  const strongest = rivals[largestAt(rivals.map(({ card }) => card.total('ndcg')))]!;
  const lists = own.listEstimates(strongest.card, random);
  const rankedUsers = own.users('lists');
  const next = { new: `a new ${words.pick}`, again: `a repeat ${words.pick}`, any: `a next ${words.pick}` };
  const said = { found: split.history ? next[kind] : `a hidden ${words.pick}`, user: words.user, rule: strongest.rule };
  const listVerdict = rankingVerdict(own.total('hits') / own.total('lists'), lists.gain, rankedUsers, said);
  const baselines = [
    ...(errors
      ? [
          { label: byAverages.model.label, metrics: averages.metrics },
          { label: 'One overall average', metrics: overall.metrics },
        ]
      : []),
    ...rivals
      .filter((rival) => rival.model !== model.id)
      .map(({ rule, card }) => ({ label: capitalize(rule.replace(/^the /, '')), metrics: card.metrics })),
  ];
  const warnings = [
    rankedUsers < tested.size && `The top-ten scores rest on a random ${formatCount(rankedUsers)} of the users.`,
    split.kind.endsWith('cold') &&
      'Only new items count as hits here, and lists favour known ones, so the top-ten scores say little.',
  ];
  const evaluation: Evaluation = {
    backend: compute.device.backend,
    device: compute.device,
    model: model.id,
    label: model.label,
    settings: fitted.settings,
    seed,
    split: {
      kind: split.kind,
      rounds: split.rounds,
      ...(split.period && { period: split.period }),
      train,
      test,
      testUsers: tested.size,
      rankedUsers,
    },
    lists: kind,
    verdict: errors ? ratingVerdict(errors.mae.value, errors.gain, tested.size, scale) : listVerdict,
    listVerdict,
    metrics: own.metrics,
    intervals: toIntervals({ ...errors, ...lists }),
    baselines: baselines.filter(({ label }) => label !== model.label),
    byHistory: {
      users: errors ? toBands(own, averages, 'users') : toBands(own, strongest.card, 'lists'),
      items: toBands(own, averages, 'items'),
    },
    trials: fitted.trials,
    epochs: fitted.epochs,
    warnings: [...split.warnings, ...warnings.filter((warning) => warning !== false)],
    ms,
  };
  const { userIds, itemIds } = split;
  const predicted: Predicted | undefined = errors && { userIds, itemIds, scale, liking: fitted.liking, rounds };
  return { evaluation, fitted, predicted };
}
