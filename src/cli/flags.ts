import { type Command, InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import { PAPERS } from '../classroom/papers/index.ts';
import { BACKENDS } from '../compute/compute.ts';
import { describeSettings, numberOrName } from '../core/options.ts';
import { TABLE_FORMATS } from '../io/export/tables.ts';
import { readOptions } from '../io/options.ts';
import { networkSettings, STEPS } from '../network/analysis.ts';
import type { ClassName } from '../posts/sentiment/labels.ts';
import { POST_STEPS, postSettings } from '../posts/study.ts';
import { describeModels } from '../recommend/choice.ts';
import { SPLITS } from '../recommend/evaluation/split-kinds.ts';

export function toNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
const commaList = (list: string, earlier: string[] = []) => [...earlier, ...list.split(',').map((part) => part.trim())];

function toClassName(text: string): ClassName {
  const [, label, name] = /^(.+?)=(.+)$/s.exec(text) ?? [];
  if (!label || !name) throw new InvalidArgumentError('Write it as LABEL=NAME.');
  return { label, name };
}

/** Collects a repeated KEY=VALUE flag. */
function pairs<T>(convert: (value: string) => T) {
  return (pair: string, earlier: Record<string, T> = {}) => {
    const at = pair.indexOf('=');
    if (at < 1) throw new InvalidArgumentError('It must look like KEY=VALUE.');
    return { ...earlier, [pair.slice(0, at)]: convert(pair.slice(at + 1)) };
  };
}

export function choiceOf(
  flag: string,
  key: 'as' | 'layout' | 'delimiter' | 'decimal' | 'dates' | 'repeats',
  description: string,
): Option {
  return new Option(flag, description).choices(readOptions.shape[key].unwrap().options);
}

export function withReadFlags(command: Command): Command {
  return command
    .argument(
      '<file>',
      'a table as text, Excel, Parquet or JSON, or a graph file; plain, gzipped or in a zip; or a saved project',
    )
    .option('--json', 'print one JSON object')
    .option('--out <folder>', "write full results there, in place of an earlier run's")
    .option('--overwrite', 'also replace files that Frobenius did not write, or that have changed since')
    .addOption(new Option('--format <name>', 'of the tables under --out (default: csv)').choices(TABLE_FORMATS))
    .option('--threads <n>', 'the most threads to use', toNumber)
    .optionsGroup('Reading the file (each is guessed if left out):')
    .option(
      '--sheet, --member <name>',
      'the sheet of a workbook, or the file in a zip; several make one table',
      repeated,
    )
    .option(
      '--join <name>',
      'a sheet or file in it about the items, users or nodes, or none; may repeat',
      (name: string, earlier?: string[]) => (name === 'none' ? [] : repeated(name, earlier)),
    )
    .option('--column <role=name|number>', "a role's column, from 1, or none; may repeat", pairs(String))
    .option('--encoding <name>', 'such as utf-8 or windows-1251')
    .addOption(choiceOf('--delimiter <name>', 'delimiter', 'what separates fields'))
    .option('--header', 'the first row holds names')
    .option('--no-header', 'the first row holds data');
}

function withNumberFlags(command: Command): Command {
  return command
    .addOption(choiceOf('--layout <name>', 'layout', 'how the table is laid out'))
    .addOption(choiceOf('--decimal <mark>', 'decimal', 'the decimal mark'));
}

export function withRatingFlags(command: Command): Command {
  return withNumberFlags(command)
    .option('--missing <value>', 'the value that means "not rated", or none', (text) =>
      text === 'none' ? text : toNumber(text),
    )
    .option('--implicit', 'each row only says "did this": rank items')
    .option('--no-implicit', 'the values are ratings, even if they look like counts')
    .addOption(datesFlag());
}

export function withLinkFlags(command: Command): Command {
  return command
    .addOption(new Option('--directed', 'links point from the source to the target').conflicts('undirected'))
    .option('--undirected', 'links go both ways')
    .addOption(
      choiceOf('--repeats <rule>', 'repeats', 'whether repeats of a link with no weight add up, or count once'),
    )
    .option('--two-mode', 'the two columns hold different kinds of node')
    .option('--no-two-mode', 'an id is the same node in either column');
}

const datesFlag = () => choiceOf('--dates <order>', 'dates', 'how to read 01/02/2024');
const backendFlag = () => new Option('--backend <name>', 'gpu also accepts a software adapter').choices(BACKENDS);
const saveFlag = () => new Option('--save <file>', 'keep the files, settings and results as a project');
const seedFlag = () => new Option('--seed <n>', 'the same seed gives the same result').argParser(toNumber);

/** The flags of a job that has steps, and one flag for each of its settings. */
function withAnalysisFlags(command: Command, steps: string[], settings: z.ZodObject): Command {
  command
    .option('--only <step,…>', steps.join(', '), commaList)
    .option('--top <n>', 'the length of each list (default: 10)', toNumber)
    .addOption(saveFlag())
    .addOption(seedFlag())
    .addOption(backendFlag());
  for (const { key, description, choices, default: value } of describeSettings(settings)) {
    const flag = new Option(
      `--${key} <${choices ? 'name' : 'n'}>`,
      `${description}${value === undefined ? '' : ` Default ${value}.`}`,
    );
    command.addOption(choices ? flag.choices(choices) : flag.argParser(toNumber));
  }
  return command;
}

export function withNetworkFlags(command: Command): Command {
  withLinkFlags(withNumberFlags(withReadFlags(command)))
    .addOption(datesFlag())
    .optionsGroup('Analysis:')
    .option('--nodes <file>', 'labels and attributes, joined by id; may repeat', repeated)
    .option('--from <node>', 'personalize PageRank from this id or label; may repeat', repeated);
  return withAnalysisFlags(command, STEPS, networkSettings);
}

export function withPostFlags(command: Command): Command {
  withReadFlags(command)
    .addOption(datesFlag())
    .optionsGroup('Analysis:')
    .option('--test <file>', "score on this file's labels, not on a random fifth")
    .option('--apply <file>', "label this file's posts too, as labelled.csv under --out")
    .option('--author <name>', 'list the authors most like this one')
    .option('--like <id>', 'list the posts most like this one')
    .option(
      '--class <label=name>',
      'name the class with this label; may repeat, in the order to show them',
      (text, earlier: ClassName[] = []) => [...earlier, toClassName(text)],
    )
    .option('--pseudonymise', 'replace the names of accounts before the analysis, in every result, file and project')
    .option('--release <word,…>', 'with --pseudonymise: keep these names where they are only words', commaList);
  return withAnalysisFlags(command, POST_STEPS, postSettings);
}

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

function withSideFlags(command: Command): Command {
  return withRatingFlags(withReadFlags(command))
    .optionsGroup('Training:')
    .option('--items <file>', "the items' titles, text and attributes, joined by id; may repeat", repeated)
    .option('--users <file>', "the users' attributes, likewise", repeated);
}

export function withPaperFlags(command: Command): Command {
  return withSideFlags(command.argument('<id>', PAPERS.map(({ id, reads }) => `${id} (${reads})`).join(', ')))
    .addOption(seedFlag())
    .addOption(backendFlag());
}

function withModelFlags(command: Command): Command {
  return withSideFlags(command)
    .option('--model <id>', 'see below (default: auto)')
    .option('--set <key=value>', 'a setting of the model; may repeat', pairs(numberOrName))
    .addOption(seedFlag())
    .addOption(backendFlag())
    .addHelpText('after', modelHelp);
}

export function withTestFlags(command: Command, usual: string): Command {
  return withModelFlags(command)
    .optionsGroup('Testing:')
    .addOption(new Option('--split <kind>', `which rows are held out (default: ${usual})`).choices(Object.keys(SPLITS)))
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
  return withModelFlags(command)
    .optionsGroup('The lists:')
    .option('--user <id>', "list this user's best unseen items")
    .option('--item <id>', 'list the items like this one, and those often chosen with it')
    .option('--describe <text>', 'a new item in words: list who would like it, and what it resembles')
    .option('--top <n>', 'the length of a list (default: 10)', toNumber)
    .addOption(
      new Option('--order <by>', 'with auto on ratings: likeliest picks (default), or highest ratings').choices([
        'picks',
        'ratings',
      ]),
    )
    .option('--where <condition>', 'only items with, say, genres=Comedy or "stock>0"; may repeat', repeated)
    .option('--exclude <file>', 'never list the items in this file')
    .addOption(saveFlag());
}

/** Flags under the names that the library uses. */
export function toOptions({
  json: _,
  column,
  set,
  undirected,
  class: classes,
  ...flags
}: Record<string, unknown>): object {
  const isSetting = ([key]: [string, unknown]) => key in networkSettings.shape || key in postSettings.shape;
  const own = Object.entries(flags).filter(isSetting);
  const settings = own.length > 0 ? Object.fromEntries(own) : set;
  return {
    ...Object.fromEntries(Object.entries(flags).filter((flag) => !isSetting(flag))),
    ...(column ? { columns: column } : {}),
    ...(classes ? { classes } : {}),
    ...(settings ? { settings } : {}),
    ...(undirected ? { directed: false } : {}),
  };
}
