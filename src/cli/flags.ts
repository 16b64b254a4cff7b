import { type Command, InvalidArgumentError, Option } from 'commander';
import { BACKENDS } from '../compute/compute.ts';
import { readOptions } from '../io/options.ts';
import { describeModels } from '../recommend/choice.ts';

export function toNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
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
  key: 'as' | 'layout' | 'delimiter' | 'decimal' | 'dates',
  description: string,
): Option {
  return new Option(flag, description).choices(readOptions.shape[key].unwrap().options);
}

export function withReadFlags(command: Command): Command {
  return command
    .argument('<file>', 'a table as text, plain or gzipped')
    .option('--json', 'print one JSON object')
    .option('--out <folder>', 'write full results there as CSV')
    .option('--threads <n>', 'the most threads to use', toNumber)
    .optionsGroup('Reading the file (each is guessed if left out):')
    .option('--column <role=name|number>', "a role's column, from 1, or none; may repeat", pairs(String))
    .option('--missing <value>', 'the value that means "not rated", or none', (text) =>
      text === 'none' ? text : toNumber(text),
    )
    .option('--implicit', 'each row only says "did this": rank items')
    .option('--no-implicit', 'the values are ratings, even if they look like counts')
    .option('--encoding <name>', 'such as utf-8 or windows-1251')
    .addOption(choiceOf('--delimiter <name>', 'delimiter', 'what separates fields'))
    .option('--header', 'the first row holds names')
    .option('--no-header', 'the first row holds data')
    .addOption(choiceOf('--layout <name>', 'layout', 'how ratings are laid out'))
    .addOption(choiceOf('--decimal <mark>', 'decimal', 'the decimal mark'))
    .addOption(choiceOf('--dates <order>', 'dates', 'how to read 01/02/2024'));
}

function modelHelp(): string {
  const lines = describeModels().flatMap(({ id, label, settings }) => [
    `  ${id.padEnd(10)}${label}`,
    ...settings.map(
      ({ key, description, default: value }) =>
        `    ${key.padEnd(10)}${description}${value === undefined ? '' : ` Default ${value}.`}`,
    ),
  ]);
  return ['', 'Models and their settings:', ...lines].join('\n');
}

export function withModelFlags(command: Command): Command {
  return withReadFlags(command)
    .optionsGroup('Training:')
    .option('--items <file>', 'item titles, joined by id; may repeat', (file, earlier: string[] = []) => [
      ...earlier,
      file,
    ])
    .option('--model <id>', 'see below (default: auto, which is mf)')
    .option('--set <key=value>', 'a setting of the model; may repeat', pairs(toNumber))
    .option('--seed <n>', 'the same seed gives the same result', toNumber)
    .addOption(new Option('--backend <name>', 'gpu also accepts a software adapter').choices(BACKENDS))
    .addHelpText('after', modelHelp);
}

/** Flags under the names that the library uses. */
export function toOptions({ json: _, column, set, ...rest }: Record<string, unknown>): object {
  return { ...rest, ...(column ? { columns: column } : {}), ...(set ? { settings: set } : {}) };
}
