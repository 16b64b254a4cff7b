import { joinTable } from '../../src/io/content/side-tables.ts';
import { chooseModel } from '../../src/recommend/choice.ts';
import { evaluate, predictionTable } from '../../src/recommend/evaluation/evaluate.ts';
import { Experiment } from '../../src/recommend/evaluation/experiment.ts';
import { read } from './data.js';

export async function evaluateOn(compute, data, { test, split, folds, ...options } = {}, job = {}) {
  const choice = chooseModel(options);
  const experiment = new Experiment(data, choice.seed, { test, split, folds });
  const { evaluation, predicted } = await evaluate(compute, experiment, choice, job);
  return { evaluation, predictions: predicted && predictionTable(predicted) };
}

export async function readDescribed(ratings, items, options) {
  return joinTable(await read(ratings, options), 'items', await read(items, { as: 'items' }), 'items.csv').data;
}
