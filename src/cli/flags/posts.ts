import { type Command, InvalidArgumentError } from 'commander';
import type { ClassName } from '../../posts/sentiment/labels.ts';
import { POST_STEPS, postSettings } from '../../posts/study.ts';
import { commaList, datesFlag, withAnalysisFlags, withFilterFlags, withReadFlags } from './common.ts';

function toClassName(text: string): ClassName {
  const [, label, name] = /^(.+?)=(.+)$/s.exec(text) ?? [];
  if (!label || !name) throw new InvalidArgumentError('Write it as LABEL=NAME.');
  return { label, name };
}

export function withPostFlags(command: Command): Command {
  withFilterFlags(withReadFlags(command).addOption(datesFlag()))
    .optionsGroup('Analysis:')
    .option('--test <file>', "score on this file's labels, not on a random fifth")
    .option('--apply <file>', "label this file's posts too, as labelled.csv under --out")
    .option('--labelled-at-random', "the file's labels are a random sample, so correct the shares by them")
    .option('--save-classifier', 'write what was learnt from the labels, as classifier.json.gz under --out')
    .option('--classifier <file>', 'judge the posts by a classifier that was saved')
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
