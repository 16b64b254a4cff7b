import { type Command, Option } from 'commander';
import { PALETTES } from '../../draw/palette.ts';
import { networkSettings, STEPS } from '../../network/analysis.ts';
import {
  datesFlag,
  repeated,
  withAnalysisFlags,
  withFilterFlags,
  withLinkFlags,
  withNumberFlags,
  withReadFlags,
} from './common.ts';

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
