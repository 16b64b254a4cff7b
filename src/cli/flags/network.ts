import { type Command, Option } from 'commander';
import { PALETTES } from '../../draw/palette.ts';
import { networkSettings, STEPS } from '../../network/analysis.ts';
import {
  choiceOf,
  datesFlag,
  repeated,
  withAnalysisFlags,
  withFilterFlags,
  withNumberFlags,
  withReadFlags,
} from './common.ts';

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

export function withNetworkFlags(command: Command): Command {
  withLinkFlags(withNumberFlags(withReadFlags(command)))
    .addOption(datesFlag())
    .optionsGroup('The picture under --out:')
    .option('--title <text>', 'in place of its finding')
    .option('--size-by <score>', 'such as pagerank or betweenness')
    .option('--color-by <attribute>', 'in place of the communities')
    .addOption(new Option('--palette <name>', 'safe suits colour blindness').choices(Object.keys(PALETTES)))
    .optionsGroup('Analysis:')
    .option('--path <node>', 'give it twice, for a shortest path from the first to the second', repeated)
    .option('--nodes <file>', 'labels and attributes, joined by id; may repeat', repeated)
    .option('--from <node>', 'personalize PageRank from this id or label; may repeat', repeated);
  return withFilterFlags(withAnalysisFlags(command, STEPS, networkSettings));
}
