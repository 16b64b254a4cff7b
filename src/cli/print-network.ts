import { formatCount, formatScore, percent, plural } from '../core/text.ts';
import { valueLabel } from '../filter/describe.ts';
import type { NetworkResult, RankedNode } from '../index.ts';
import { scoreTitle } from '../network/measures/measure.ts';
import { estimateMark, listStatistics } from '../network/statistic-list.ts';
import { account, deviceLine, table, times } from './print.ts';

const LONGEST_NAME = 24;
/** Lists side by side. */
const LISTS_ACROSS = 3;
const MOST_GROUPS = 30;

function nameOf({ id, label = id }: Omit<RankedNode, 'score'>): string {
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
    lines.push(...table([['#', ...across.flatMap((list) => [scoreTitle(list), '', ''])], ...rows]), '');
  }
  const notes = all
    .filter(({ id, note }) => note && !['hub', 'harmonic'].includes(id))
    .map(({ label, note }) => `${label}: ${note}`);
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

function statistics({ statistics: found }: NetworkResult): string[] {
  if (!found) return [];
  const rows = listStatistics(found).map(({ key, label, value, random, isEstimate }) => [
    label,
    `${isEstimate ? `${estimateMark(key)} ` : ''}${formatScore(value)}`,
    random === undefined ? '' : formatScore(random),
  ]);
  const { networks } = found.random ?? {};
  return [
    ...table([['Statistic', 'Value', networks ? 'Random' : ''], ...rows]),
    ...(networks ? [`Random: the mean of ${plural(networks, 'random network')} with the same degrees.`] : []),
    '',
  ];
}

function comparison({ by, assortativity, agreement, lead, measures }: NetworkResult): string[] {
  if (!by) return [];
  const share = (value?: number) => (value === undefined ? '' : percent(value));
  const ofLinks = by[0]!.links !== undefined;
  const rows = by
    .slice(0, MOST_GROUPS)
    .map(({ value, count, links, homophily, expected, scores }) => [
      valueLabel(value),
      formatCount(count),
      ...(ofLinks ? [formatCount(links!)] : [share(homophily), share(expected)]),
      lead ? formatScore(scores[lead.measure]!) : '',
    ]);
  const mean = lead ? `Mean ${scoreTitle(measures[lead.measure]!)}` : '';
  const findings = [
    by.length > MOST_GROUPS && `These are the first ${MOST_GROUPS} of ${plural(by.length, 'group')}.`,
    assortativity !== undefined &&
      `Assortativity: ${assortativity.toFixed(3)}, where 0 is chance and 1 is links only inside the groups.`,
    agreement &&
      `Agreement with the communities: NMI ${agreement.nmi.toFixed(3)}, adjusted Rand index ${agreement.ari.toFixed(3)}.`,
  ];
  return [
    ...table([['Group', 'Nodes', ...(ofLinks ? ['Links'] : ['Links inside', 'By chance']), mean], ...rows]),
    ...findings.filter((finding) => typeof finding === 'string'),
    '',
  ];
}

function route({ path }: NetworkResult): string[] {
  if (path === undefined) return [];
  if (!path) return ['No path leads from the first node to the second.', ''];
  return [`Shortest path, of length ${formatScore(path.length)}: ${path.nodes.map(nameOf).join(' → ')}`, ''];
}

export function printNetwork(result: NetworkResult): string[] {
  const { nodes, edges, directed, weighted, findings, lead } = result;
  return [
    `${plural(nodes, 'node')}, ${plural(edges, 'edge')}, ${directed ? '' : 'un'}directed${weighted ? ', weighted' : ''}.`,
    ...findings,
    ...(lead ? [lead.why] : []),
    '',
    ...rankings(result),
    ...statistics(result),
    ...communities(result),
    ...comparison(result),
    ...route(result),
    `Time: ${times(result.ms)}`,
    deviceLine(result.device),
    ...account(result),
  ];
}
