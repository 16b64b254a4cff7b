import { type Command, Option } from 'commander';
import { numberOrName } from '../../core/options.ts';
import { describeModels } from '../../recommend/choice.ts';
import { SPLITS } from '../../recommend/evaluation/split-kinds.ts';
import { LEFT_OUT, LIST_KINDS } from '../../recommend/lists/kinds.ts';
import {
  backendFlag,
  commaList,
  pairs,
  repeated,
  saveFlag,
  seedFlag,
  toNumber,
  withFilterFlags,
  withRatingFlags,
  withReadFlags,
} from './common.ts';

function modelHelp(): string {
  const lines = describeModels().flatMap(({ id, label, settings }) => [
    `  ${id.padEnd(12)}${label}`,
    ...settings.map(
      ({ key, description, default: value }) =>
        `    ${key.padEnd(12)}${description}${value === undefined ? '' : ` Default ${value}.`}`,
    ),
  ]);
  return ['', 'Models and their settings:', ...lines].join('\n');
}

export function withSideFlags(command: Command): Command {
  return withRatingFlags(withReadFlags(command))
    .optionsGroup('Training:')
    .option('--items <file>', "the items' titles, text and attributes, joined by id; may repeat", repeated)
    .option('--users <file>', "the users' attributes, likewise", repeated);
}

function withModelFlags(command: Command): Command {
  return withFilterFlags(withSideFlags(command))
    .optionsGroup('Training:')
    .option('--model <id>', 'see below (default: auto)')
    .option('--set <key=value>', 'a setting of the model; may repeat', pairs(numberOrName))
    .addOption(seedFlag())
    .addOption(backendFlag())
    .addHelpText('after', modelHelp);
}

function withContentFlags(command: Command): Command {
  return withModelFlags(command)
    .optionsGroup('The lists:')
    .addOption(new Option('--lists <kind>', 'items that the user lacks (default), has, or either').choices(LIST_KINDS))
    .option('--where <condition>', 'only items with, say, genres=Comedy or "stock>0"; may repeat', repeated)
    .option('--exclude <file>', 'never list the items in this file')
    .option('--include <kind,…>', `for a shop, also list these: ${LEFT_OUT.join(', ')}`, commaList);
}

export function withTestFlags(command: Command, usual: string): Command {
  return withContentFlags(command)
    .optionsGroup('Testing:')
    .addOption(
      new Option(
        '--split <kind>',
        `which rows are held out (default: ${usual}, or for a shop with dates month)`,
      ).choices(Object.keys(SPLITS)),
    )
    .option('--folds <n>', 'the rounds of the split "folds" (default: 5)', toNumber)
    .option('--test <file>', 'score on this file, in place of a split');
}

export function withCompareFlags(command: Command): Command {
  function toSweep(text: string) {
    const [[setting, values]] = Object.entries(pairs((list) => commaList(list).map(numberOrName))(text)) as [
      [string, unknown],
    ];
    return { setting, values };
  }
  return withTestFlags(command, 'folds')
    .option('--models <id,…>', 'the models to compare (default: a few that suit the file)', commaList)
    .option('--sweep <key=value,…>', 'instead, values for one setting of --model', toSweep);
}

export function withListFlags(command: Command): Command {
  return withContentFlags(command)
    .option('--user <id>', "list this user's best items")
    .option('--rate <item=value>', "in place of a user, a visitor's rating or pick; may repeat", pairs(toNumber))
    .option('--item <id>', 'list the items like this one, those often chosen with it, and who should get it')
    .option('--describe <text>', 'a new item in words: list who would like it, and what it resembles')
    .option('--top <n>', 'the length of a list (default: 10)', toNumber)
    .addOption(
      new Option('--order <by>', 'with auto on ratings: likeliest picks (default), or highest ratings').choices([
        'picks',
        'ratings',
      ]),
    )
    .option(
      '--personal <0…1>',
      'from the safest picks to the closest in taste (default: 0, and 0.5 for a visitor)',
      toNumber,
    )
    .addOption(saveFlag());
}
