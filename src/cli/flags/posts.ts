import { type Command, InvalidArgumentError } from 'commander';
import type { ClassName } from '../../posts/sentiment/labels.ts';
import { POST_STEPS, postSettings } from '../../posts/study.ts';
import type { TopicEdit } from '../../posts/topics/edit.ts';
import { commaList, datesFlag, withAnalysisFlags, withFilterFlags, withReadFlags } from './common.ts';

function toClassName(text: string): ClassName {
  const [, label, name] = /^(.+?)=(.+)$/s.exec(text) ?? [];
  if (!label || !name) throw new InvalidArgumentError('Write it as LABEL=NAME.');
  return { label, name };
}

const EDIT_FORMS = 'rename:TOPIC=NAME, merge:TOPIC=TOPIC, split:TOPIC, move:TOPIC=TEXT or ignore:WORD,WORD';

function toEdit(text: string): TopicEdit {
  const [, kind, topic = '', value] = /^(\w+):(.*?)(?:=(.*))?$/s.exec(text) ?? [];
  if (kind === 'rename' && value !== undefined) return { kind, topic, name: value };
  if (kind === 'merge' && value) return { kind, topic, into: value };
  if (kind === 'move' && value) return { kind, texts: [value], to: topic || undefined };
  if (kind === 'split' && value === undefined) return { kind, topic };
  if (kind === 'ignore' && value === undefined) return { kind, words: commaList(topic) };
  throw new InvalidArgumentError(`Write it as ${EDIT_FORMS}.`);
}

export function withPostFlags(command: Command): Command {
  withFilterFlags(withReadFlags(command).addOption(datesFlag()))
    .optionsGroup('Analysis:')
    .option('--test <file>', "score on this file's labels, not on a random fifth")
    .option('--apply <file>', "give this file's posts a sentiment and a topic too, as labelled.csv under --out")
    .option('--labelled-at-random', "the file's labels are a random sample, so correct the shares by them")
    .option('--save-classifier', 'write what was learnt from the labels, as classifier.json.gz under --out')
    .option('--classifier <file>', 'judge the posts by a classifier that was saved')
    .option(
      '--edit, --topic-edits <edit>',
      `${EDIT_FORMS}, where a topic is its number or name; may repeat`,
      (text, earlier: TopicEdit[] = []) => [...earlier, toEdit(text)],
    )
    .option('--word <word>', 'show a word or phrase in its contexts')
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
