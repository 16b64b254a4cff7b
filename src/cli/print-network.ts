import { formatCount, formatScore, plural } from '../core/text.ts';
import type { NetworkResult, RankedNode } from '../index.ts';
import { account, deviceLine, table, times } from './print.ts';

const LONGEST_NAME = 24;
/** Lists side by side. */
const LISTS_ACROSS = 3;

function nameOf({ id, label = id }: RankedNode): string {
  return label.length > LONGEST_NAME ? `${label.slice(0, LONGEST_NAME - 1)}…` : label;
}

function rankings(result: NetworkResult): string[] {
  const all = Object.entries(result.measures).map(([id, about]) => ({ id, ...about, top: result[id as 'pagerank']! }));
  const lists = all
    .filter(({ top }) => top.length > 0)
    .sort((a, b) => +(b.id === result.lead?.measure) - +(a.id === result.lead?.measure));
  const lines: string[] = [];
  for (let first = 0; first < lists.length; first += LISTS_ACROSS) {
    const across = lists.slice(first, first + LISTS_ACROSS);
    const rows = across[0]!.top.map((_, place) => [
      `${place + 1}`,
      ...across.flatMap(({ top }) => [nameOf(top[place]!), formatScore(top[place]!.score), '']),
    ]);
    lines.push(...table([['#', ...across.flatMap(({ label }) => [label, '', ''])], ...rows]), '');
  }
  const notes = all.filter(({ id, note }) => note && id !== 'hub').map(({ label, note }) => `${label}: ${note}`);
  return notes.length > 0 ? [...lines, ...notes, ''] : lines;
}

function communities({ communities: count, modularity, groups }: NetworkResult): string[] {
  if (!groups) return [];
  const rows = groups.map(({ community, size, inside, outside, leaders, links }) => [
    ...[community, size, inside, outside].map(formatCount),
    links
      .slice(0, 3)
      .map((link) => link.community)
      .join(', '),
    leaders.slice(0, 3).map(nameOf).join(', '),
  ]);
  return [
    `Communities: ${formatCount(count!)}, with modularity ${modularity!.toFixed(4)}`,
    ...table([['#', 'Nodes', 'Edges inside', 'Outside', 'Most to', 'Leading members'], ...rows]),
    '',
  ];
}

export function printNetwork(result: NetworkResult): string[] {
  const { nodes, edges, directed, weighted, findings, lead } = result;
  return [
    `${plural(nodes, 'node')}, ${plural(edges, 'edge')}, ${directed ? '' : 'un'}directed${weighted ? ', weighted' : ''}.`,
    ...findings,
    ...(lead ? [lead.why] : []),
    '',
    ...rankings(result),
    ...communities(result),
    `Time: ${times(result.ms)}`,
    deviceLine(result.device),
    ...account(result),
  ];
}
