import type { Command } from 'commander';
import { network } from '../../api/network.ts';
import { action } from '../action.ts';
import { withNetworkFlags } from '../flags/network.ts';
import { printNetwork } from '../print-network.ts';

export function defineNetwork(command: Command): void {
  withNetworkFlags(command).action(action(network, printNetwork));
}
