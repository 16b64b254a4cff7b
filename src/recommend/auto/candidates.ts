import { sum } from '../../core/columns.ts';
import { demandOf } from '../fit.ts';
import type { Model, Settings, Size } from '../model.ts';
import { bayes } from '../models/bayes.ts';
import { content } from '../models/content.ts';
import { ease } from '../models/ease.ts';
import { ials } from '../models/ials.ts';
import { ircd } from '../models/ircd.ts';
import { itemknn } from '../models/itemknn.ts';
import { mf } from '../models/mf.ts';
import { popular } from '../models/popular.ts';
import { timesvdpp } from '../models/svdpp.ts';

/** Work is counted in rough seconds of two CPU cores. It is reckoned from sizes, never timed, so that runs repeat. */
const BUDGETS = { raters: 6, rankers: 2.6, rankersAlone: 12 };
const FEWEST_SWEEPS = 40;
const MOST_SWEEPS = 150;
/** The usual effort on a device that is at least so many times as fast as two cores. The host's own work grows too. */
const CLASSES = [
  { speedup: 40, effort: 16 },
  { speedup: 10, effort: 4 },
  { speedup: 0, effort: 1 },
];

export interface Candidate {
  model: Model;
  settings: Settings;
  /** Cheaper settings, for the trial on validation rows. */
  trialSettings: Settings;
  /** Of the trial and the last fit together. */
  work: number;
  waits: number;
}

export const CANDIDATE_MODELS: Model[] = [mf, bayes, timesvdpp, content, ircd, itemknn, ials, ease, popular];

/** The first is always taken, and then each that still fits. */
function within(budget: number, candidates: (Candidate | undefined)[]): Candidate[] {
  let left = budget;
  return candidates.filter((candidate, at): candidate is Candidate => {
    if (!candidate || (at > 0 && candidate.work > Math.max(0, left))) return false;
    left -= candidate.work;
    return true;
  });
}

/** The models that suit the data and the effort, the most useful first. */
export function chooseCandidates(size: Size, effort: number) {
  function twice(model: Model, settings: Settings = {}, trialSettings = settings): Candidate {
    const trial = demandOf(model, size, trialSettings);
    const last = demandOf(model, size, settings);
    return { model, settings, trialSettings, work: trial.seconds + last.seconds, waits: trial.waits + last.waits };
  }

  const raterBudget = BUDGETS.raters * effort;
  const first = twice(mf);
  const second = size.hasItemContent ? twice(content) : undefined;
  // With its trial, `bayes` takes at most four fifths of what those two leave.
  const sweepWork = demandOf(bayes, size, { sweeps: FEWEST_SWEEPS }).seconds / FEWEST_SWEEPS;
  const affordable = Math.floor((0.6 * (raterBudget - first.work - (second?.work ?? 0))) / sweepWork);
  const sweeps = Math.min(MOST_SWEEPS, Math.max(FEWEST_SWEEPS, affordable));
  const sampler = twice(bayes, { sweeps }, { sweeps: Math.max(FEWEST_SWEEPS, Math.ceil(sweeps / 3)) });
  return {
    raters: size.implicit ? [] : within(raterBudget, [first, second, sampler, twice(second ? ircd : timesvdpp)]),
    rankers: within(
      (size.implicit ? BUDGETS.rankersAlone : BUDGETS.rankers) * effort,
      [itemknn, popular, ials, ease].map((model) => twice(model)),
    ),
  };
}

export function planDemand(size: Size, effort: number) {
  const all = Object.values(chooseCandidates(size, effort)).flat();
  // Each candidate is scored, and each ranker also in two mixes.
  return { seconds: sum(all.map(({ work }) => work)), waits: sum(all.map(({ waits }) => waits + 2)) };
}

/** The least effort that does as much as this class of device can afford. The device is timed only if that matters. */
export async function usualEffort(size: Size, speedup: () => Promise<number>): Promise<number> {
  const efforts = CLASSES.map(({ effort }) => effort);
  const needed = efforts.findLast(
    (effort) => planDemand(size, effort).seconds === planDemand(size, efforts[0]!).seconds,
  )!;
  if (needed === 1) return 1;
  const measured = await speedup();
  return Math.min(needed, CLASSES.find((own) => measured >= own.speedup)!.effort);
}
