import { tally } from '../../core/columns.ts';
import { plural } from '../../core/text.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import type { Tools } from '../../posts/context.ts';
import type { Round } from '../../recommend/evaluation/experiment.ts';
import { Scorecard } from '../../recommend/evaluation/scorecard.ts';
import { sampleFiles } from '../../recommend/sample.ts';
import { definePaper, type PaperTrial } from './paper.ts';
import { holdOut, predictWith, trainModel } from './rating-trials.ts';
import { formatFigure, type PaperRow, sideBySide } from './table.ts';

const STARTS = [
  { cold: 'Complete', split: 'cold' },
  { cold: 'Incomplete', split: 'nearly-cold' },
] as const;

/** The paper's four, and the one that this product adds. */
const METHODS = [
  { method: 'timeSVD++', model: 'timesvdpp' },
  { method: 'Autoencoder', model: 'ircd', needsContent: true },
  { method: 'Perceptron', model: 'mlp' },
  { method: 'Linear SVM', model: 'svm' },
  { method: 'Content regression', model: 'content', needsContent: true },
];

/** "Liked" is a rating above the mean. Only the SVM has a cut of its own; the others say so when they predict one. */
async function score(model: string, round: Round, tools: Tools) {
  const { training, test } = round;
  const fitted = await trainModel(model, training, tools);
  const { mean } = training.scale;
  const card = new Scorecard(test.users);
  card.addPredictions(round, await predictWith(fitted, test, tools), fitted.liking ?? { line: mean, cut: mean });
  return card.metrics;
}

async function planStart(data: RatingsContent, { cold, split }: (typeof STARTS)[number], tools: Tools) {
  const round = await holdOut(data, split, tools);
  const { test, training } = round;
  const baseline = await score('baseline', round, tools);
  const trials = METHODS.map(({ method, model, needsContent }): PaperTrial => {
    async function measure() {
      const { rmse, mae, accuracy } = await score(model, round, tools);
      const rival = { baselineRmse: baseline.rmse!, baselineMae: baseline.mae!, baselineAccuracy: baseline.accuracy };
      return { rmse: rmse!, mae: mae!, accuracy, ...rival };
    }
    const isPossible = !needsContent || training.content.items;
    return { label: `${cold}: ${method}`, given: { cold, method }, measure: isPossible ? measure : undefined };
  });
  const items = tally(test.item, test.items).filter(Boolean).length;
  return { trials, tested: `${plural(test.value.length, 'rating')} of ${plural(items, 'item')}` };
}

function bestOf(rows: PaperRow[], start: string): string {
  const [best] = rows.filter(({ cold }) => cold === start).sort((a, b) => (a.rmse as number) - (b.rmse as number));
  const [own, rival] = [best!.rmse, best!.baselineRmse].map((error) => formatFigure(error, 'error'));
  return `${start} cold start: ${best!.method} has the lowest RMSE of the methods, ${own}, against ${rival} for the averages.`;
}

export const coldStart = definePaper({
  id: 'cold-start',
  title: 'Cold start',
  reads: 'ratings',
  sample: sampleFiles,
  axis: 'method',
  series: 'cold',
  columns: [
    { key: 'cold', title: 'Cold start', unit: 'name' },
    { key: 'method', title: 'Method', unit: 'name' },
    ...sideBySide('RMSE', 'error', [
      ['claimedRmse', 'Claimed', 'claimed'],
      ['rmse', 'Measured', 'measured'],
      ['baselineRmse', 'Averages', 'baseline'],
    ]),
    ...sideBySide('MAE', 'error', [
      ['mae', 'Measured', 'measured'],
      ['baselineMae', 'Averages', 'baseline'],
    ]),
    ...sideBySide('Liked or not', 'share', [
      ['accuracy', 'Measured', 'measured'],
      ['baselineAccuracy', 'Averages', 'baseline'],
    ]),
  ],

  async plan(data, tools) {
    const complete = await planStart(data, STARTS[0], tools);
    const incomplete = await planStart(data, STARTS[1], tools);
    const trials = [...complete.trials, ...incomplete.trials];
    const notes = [
      'The paper’s text gives no figures, so there is no claim to show.',
      `A random fifth of the items are new. Complete: none of their ratings is known, and the test is on ${complete.tested}. Incomplete: the first three of each are known, and the test is on ${incomplete.tested}.`,
      '“Averages” predicts from the user’s and the item’s average. RMSE and MAE are errors, so lower is better. “Liked or not” is how often a method knows whether a rating is above the mean.',
    ];
    if (trials.some(({ measure }) => !measure))
      notes.push('No file describes the items, so no method knows a new item’s content, and two cannot run. Add one.');
    return { trials, notes };
  },

  conclude: (rows) => STARTS.map(({ cold }) => bestOf(rows, cold)),
});
