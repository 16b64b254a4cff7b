import type { Command } from 'commander';
import { compare, evaluate } from '../../api/evaluate.ts';
import { recommend } from '../../api/recommend.ts';
import { InputError } from '../../core/errors.ts';
import type { Evaluation } from '../../recommend/evaluation/evaluate.ts';
import { action, showProgress } from '../action.ts';
import { withCompareFlags, withListFlags, withTestFlags } from '../flags/ratings.ts';
import { write } from '../output.ts';
import { printComparison, printEvaluation, printRecommendations } from '../print-ratings.ts';

function showFirst({ label, verdict }: Evaluation): void {
  showProgress();
  if (!process.argv.includes('--json')) write(`First, ${label}: ${verdict.sentence}\nTrying more models…\n\n`);
}

export function defineEvaluate(command: Command): void {
  withTestFlags(command, 'random').action(
    action((file, options) => evaluate(file, { ...options, onFirst: showFirst }), printEvaluation),
  );
}

export function defineCompare(command: Command): void {
  withCompareFlags(command).action(action(compare, printComparison));
}

export function defineRecommend(command: Command): void {
  withListFlags(command)
    .hook('preAction', () => {
      if (['user', 'item', 'describe', 'rate', 'by', 'out', 'save'].every((flag) => command.opts()[flag] === undefined))
        throw new InputError(
          "Name a user with --user, an item with --item or --describe, a folder for everyone's lists with --out, or a project with --save.",
        );
    })
    .action(action(recommend, printRecommendations));
}
