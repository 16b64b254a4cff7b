import { formatCount, percent, plural } from '../../core/text.ts';
import { shorten } from '../../draw/labels.ts';
import type { NetworkOverview } from '../../jobs/network/overview.ts';
import { nameOf } from './names.ts';

/** The least modularity that is a division at all, and the least that is a clear one. */
export const WEAK = 0.1;
export const CLEAR = 0.3;
/** A few communities that hold this share of the nodes are the story, however many small ones there are. */
const MOST = 0.8;

/** Who leads, and how the network divides. */
export function networkVerdict(network: NetworkOverview): string {
  const { nodes, rankings, lead, modularity, communities, groups, sharedCommunities: count } = network;
  const [first, second] = rankings.find(({ id }) => id === lead?.measure)?.top ?? [];
  if (!first) return 'No node passes the filter.';
  if (nodes === 1) return `${nameOf(first)} is the only node.`;
  const name = shorten(/\p{L}/u.test(nameOf(first)) ? nameOf(first) : `Node ${nameOf(first)}`, 40);
  const leads = first.score === second?.score ? `${name} is among the most central` : `${name} is the most central`;
  if (network.isPart)
    return `Of the ${plural(nodes, 'node')} and ${plural(network.edges, 'link')} that pass the filter, ${leads}.`;
  if (count < 2) return `${leads}.`;
  if (modularity! < WEAK) return `${leads}. The network has no real division into groups.`;
  const kind = modularity! < CLEAR ? 'loose' : 'clear';
  const linked = nodes - (communities! - count);
  let held = 0;
  const main = 1 + groups!.findIndex(({ size }) => (held += size) >= MOST * linked);
  return main > 1 && main <= count / 2
    ? `${leads}, and ${main} ${kind} communities hold ${percent(held / linked)} of the linked nodes.`
    : `${leads}, and the nodes fall into ${formatCount(count)} ${kind} communities.`;
}
