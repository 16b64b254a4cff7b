#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { setFlagsFromString } from 'node:v8';
import { version } from '../../package.json';
import { InputError, isInputError } from '../core/errors.ts';
import {
  compare,
  evaluate,
  type Evaluation,
  inspect,
  network,
  paper,
  posts,
  type Progress,
  recommend,
} from '../index.ts';
import { messageOf } from './answers.ts';
import { choiceOf, toNumber, toOptions, withReadFlags } from './flags/common.ts';
import { withLinkFlags, withNetworkFlags } from './flags/network.ts';
import { withPostFlags } from './flags/posts.ts';
import { withCompareFlags, withListFlags, withPaperFlags, withRatingFlags, withTestFlags } from './flags/ratings.ts';
import { BAD_INPUT, complain, write } from './output.ts';
import { printNetwork } from './print-network.ts';
import { printPaper } from './print-paper.ts';
import { printPosts } from './print-posts.ts';
import { printComparison, printEvaluation, printRecommendations } from './print-ratings.ts';
import { printable, printInspection } from './print.ts';

const STAGES = {
  read: 'Reading',
  prepare: 'Preparing',
  fit: 'Training',
  score: 'Scoring',
  centrality: 'Ranking',
  communities: 'Finding communities',
  layout: 'Laying out',
  collect: 'Tokenizing',
  mine: 'Ranking words',
  grade: 'Grading',
  sentiment: 'Learning sentiment',
  link: 'Linking posts',
  ants: 'Laying pheromone',
  groups: 'Finding groups',
  authors: 'Ranking authors',
};

function showProgress(progress?: Progress): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  if (progress)
    process.stderr.write(`${STAGES[progress.stage]} ${Math.round(100 * progress.fraction)}% ${progress.detail ?? ''}`);
  process.stderr.clearLine(1);
}

function showFirst({ label, verdict }: Evaluation): void {
  showProgress();
  if (!process.argv.includes('--json')) write(`First, ${label}: ${verdict.sentence}\nTrying more models…\n\n`);
}

function action<Result>(job: (file: string, options: object) => Promise<Result>, print: (result: Result) => string[]) {
  return async (file: string, flags: Record<string, unknown>) => {
    // Left alone, the heap grows to four times what is in use before it is swept: a gigabyte more on a large export.
    if (flags.out || flags.save) setFlagsFromString('--heap-growing-percent=40');
    const result = await job(file, { ...toOptions(flags), onProgress: showProgress }).finally(showProgress);
    write(`${flags.json ? JSON.stringify(result) : print(result).map(printable).join('\n')}\n`);
  };
}

const program = new Command('frobenius')
  .description('Recommendations, sentiment, communities and influence, computed on this machine.')
  .version(version)
  .configureOutput({ writeOut: write })
  .exitOverride();

program
  .command('serve', { isDefault: true })
  .description('open the app in a browser (the default)')
  .option('--port <n>', 'the port on 127.0.0.1', toNumber)
  .option('--no-open', 'only print the address')
  .allowExcessArguments()
  .action(async (flags: { port?: number; open: boolean }, { args: [stray] }: Command) => {
    if (stray)
      throw new InputError(
        `There is no command "${stray}". The commands are: inspect, evaluate, compare, recommend, network, posts, paper.`,
      );
    const address = await (await import('./serve.ts')).serve(flags.port);
    write(`Frobenius is at ${address} (Ctrl+C stops it)\n`);
    // With no browser to open, the printed address still serves.
    if (flags.open) await import('open').then(({ default: open }) => open(address)).catch(() => {});
  });

withLinkFlags(
  withRatingFlags(withReadFlags(program.command('inspect').description('read a file and say what it holds'))),
)
  .addOption(choiceOf('--as <kind>', 'as', 'what the file holds'))
  .action(action(inspect, printInspection));

withTestFlags(program.command('evaluate').description('train, and score on held-out rows'), 'random').action(
  action((file, options) => evaluate(file, { ...options, onFirst: showFirst }), printEvaluation),
);

withCompareFlags(program.command('compare').description('score several models or settings on the same folds')).action(
  action(compare, printComparison),
);

withListFlags(program.command('recommend').description('train on all rows, and list unseen items'))
  .hook('preAction', (command) => {
    if (['user', 'item', 'describe', 'rate', 'by', 'out', 'save'].every((flag) => command.opts()[flag] === undefined))
      throw new InputError(
        "Name a user with --user, an item with --item or --describe, a folder for everyone's lists with --out, or a project with --save.",
      );
  })
  .action(action(recommend, printRecommendations));

withNetworkFlags(
  program.command('network').description('find the central nodes and the communities of a network'),
).action(action(network, printNetwork));

withPostFlags(
  program.command('posts').description('find the sentiment, topics and influential authors of posts'),
).action(action(posts, printPosts));

withPaperFlags(program.command('paper').description("run a paper's experiment, beside its claims")).action(
  (id: string, file: string, flags: Record<string, unknown>) =>
    action((path, options) => paper(id, path, options), printPaper)(file, flags),
);

try {
  await program.parseAsync();
} catch (error) {
  if (isInputError(error)) complain(messageOf(error));
  else if (!(error instanceof CommanderError)) throw error;
  else if (error.exitCode) process.exitCode = BAD_INPUT;
}
