import { type Command, InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import { BACKENDS } from '../../compute/compute.ts';
import { describeSettings } from '../../core/options.ts';
import { TIME_UNITS } from '../../filter/selection.ts';
import { TABLE_FORMATS } from '../../io/export/tables.ts';
import { readOptions } from '../../io/options.ts';

export function toNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
export const commaList = (list: string, earlier: string[] = []) => [
  ...earlier,
  ...list.split(',').map((part) => part.trim()),
];

/** Collects a repeated KEY=VALUE flag. */
export function pairs<T>(convert: (value: string) => T) {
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

export function withFilterFlags(command: Command): Command {
  return command
    .optionsGroup('Filter and compare:')
    .option(
      '--filter <condition>',
      'compute from only the rows with, say, Country=France or "price>=5"; may repeat',
      repeated,
    )
    .option('--select <condition>', 'compute from all rows, and show only these; may repeat', repeated)
    .option('--by <column>', 'compare the values, ranges or periods of a column')
    .addOption(new Option('--per <unit>', 'the periods of --by, if it names a time').choices(TIME_UNITS))
    .option('--time-zone <name>', 'of dates and periods, such as Europe/Paris (default: UTC)');
}

export function withNumberFlags(command: Command): Command {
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
    .addOption(
      new Option('--project <side>', 'keep the nodes of one column, linked by what they share').choices([
        'source',
        'target',
      ]),
    )
    .option('--links-from <column>', 'link the names that share a cell of this column, such as authors')
    .option('--two-mode', 'the two columns hold different kinds of node')
    .option('--no-two-mode', 'an id is the same node in either column');
}

export const datesFlag = () => choiceOf('--dates <order>', 'dates', 'how to read 01/02/2024');
export const backendFlag = () =>
  new Option('--backend <name>', 'gpu also accepts a software adapter').choices(BACKENDS);
export const saveFlag = () => new Option('--save <file>', 'keep the files, settings and results as a project');
export const seedFlag = () => new Option('--seed <n>', 'the same seed gives the same result').argParser(toNumber);

/** The flags that the library takes under `settings`. */
const settingFlags = new WeakSet<Option>();

/** The flags of a job that has steps, and one flag for each of its settings. */
export function withAnalysisFlags(command: Command, steps: string[], settings: z.ZodObject): Command {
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
    settingFlags.add(flag);
    command.addOption(choices ? flag.choices(choices) : flag.argParser(toNumber));
  }
  return command;
}

/** Flags under the names that the library uses. */
export function toOptions(command: Command): object {
  const { json: _, column, set, undirected, class: classes, ...flags } = command.opts();
  const keys = command.options.filter((flag) => settingFlags.has(flag)).map((flag) => flag.attributeName());
  const isSetting = ([key]: [string, unknown]) => keys.includes(key);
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
