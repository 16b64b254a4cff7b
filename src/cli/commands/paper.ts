import type { Command } from 'commander';
import { paper } from '../../api/paper.ts';
import { PAPERS } from '../../classroom/papers/index.ts';
import { action } from '../action.ts';
import { backendFlag, seedFlag } from '../flags/common.ts';
import { withSideFlags } from '../flags/ratings.ts';
import { printPaper } from '../print-paper.ts';

export function definePaper(command: Command): void {
  withSideFlags(command.argument('<id>', PAPERS.map(({ id, reads }) => `${id} (${reads})`).join(', ')))
    .addOption(seedFlag())
    .addOption(backendFlag())
    .action((id: string, file: string, flags: Record<string, unknown>) =>
      action((path, options) => paper(id, path, options), printPaper)(file, flags, command),
    );
}
