import { type Command, Option } from 'commander';
import { networkSettings, STEPS } from '../../network/analysis.ts';
import { choiceOf, datesFlag, repeated, withAnalysisFlags, withNumberFlags, withReadFlags } from './common.ts';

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

export function withNetworkFlags(command: Command): Command {
  withLinkFlags(withNumberFlags(withReadFlags(command)))
    .addOption(datesFlag())
    .optionsGroup('Analysis:')
    .option('--nodes <file>', 'labels and attributes, joined by id; may repeat', repeated)
    .option('--from <node>', 'personalize PageRank from this id or label; may repeat', repeated);
  return withAnalysisFlags(command, STEPS, networkSettings);
}
