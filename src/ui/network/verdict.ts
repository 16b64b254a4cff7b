import { formatCount } from '../../core/text.ts';
import { shorten } from '../../draw/labels.ts';
import type { NetworkOverview } from '../../jobs/network/results.ts';
import { nameOf } from './names.ts';

/** The least modularity that is a division at all, and the least that is a clear one. */
export const WEAK = 0.1;
export const CLEAR = 0.3;

/** Who leads, and how the network divides. */
export function networkVerdict({
  nodes,
  rankings,
  lead,
  modularity,
  sharedCommunities: count,
}: NetworkOverview): string {
  const [first, second] = rankings.find(({ id }) => id === lead?.measure)?.top ?? [];
  if (!first) return 'No node passes the filter.';
  if (nodes === 1) return `${nameOf(first)} is the only node.`;
  const name = shorten(/\p{L}/u.test(nameOf(first)) ? nameOf(first) : `Node ${nameOf(first)}`, 40);
  const leads = first.score === second?.score ? `${name} is among the most central` : `${name} is the most central`;
  if (count < 2) return `${leads}.`;
  if (modularity! < WEAK) return `${leads}. The network has no real division into groups.`;
  return `${leads}, and the nodes fall into ${formatCount(count)} ${modularity! < CLEAR ? 'loose' : 'clear'} communities.`;
}
