import type { Command } from 'commander';
import { inspect } from '../../api/inspect.ts';
import { action } from '../action.ts';
import { choiceOf, withLinkFlags, withRatingFlags, withReadFlags } from '../flags/common.ts';
import { printInspection } from '../print.ts';

export function defineInspect(command: Command): void {
  withLinkFlags(withRatingFlags(withReadFlags(command)))
    .addOption(choiceOf('--as <kind>', 'as', 'what the file holds'))
    .action(action(inspect, printInspection));
}
