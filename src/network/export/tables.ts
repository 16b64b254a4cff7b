import { sequence, shortest } from '../../core/columns.ts';
import { freeName } from '../../io/content/network/attributes.ts';
import type { Attribute } from '../../io/content/network/model.ts';
import type { ExportTable } from '../../io/export/csv.ts';
import type { GraphColumn } from '../../io/export/graph.ts';
import { attributesOf } from '../analysis.ts';
import type { Explorer } from '../explorer.ts';
import type { Comparison } from '../mixing.ts';
import { listStatistics } from '../statistic-list.ts';
import type { Statistics } from '../statistics.ts';
import { describeGroups } from '../summary.ts';
import type { View } from '../view.ts';

/**
 * Every column of the node table after the id and the label. An attribute of the file yields its name to a result, and
 * is left out if it only repeats one.
 */
export function nodeColumns(explorer: Explorer, view: View = {}): GraphColumn[] {
  const { scores, communities, graph } = explorer.analysis;
  const positions = explorer.positions(view);
  const computed = (name: string, values: Float32Array | Uint32Array, offset = 0): GraphColumn => ({
    name,
    type: values instanceof Uint32Array ? 'integer' : 'real',
    at: (node) => shortest(values[node]!) + offset,
  });
  const text = (name: string, at: GraphColumn['at']): GraphColumn => ({ name, type: 'text', at });
  const names = view.names?.length ? explorer.communityNames(view) : undefined;
  const estimated = scores.flatMap(({ id, isEstimate }) => (isEstimate ? id : [])).join('; ');
  const results = [
    ...(communities ? [computed('community', communities.partOf, 1)] : []),
    ...scores.flatMap(({ id, values }) => (values ? [computed(id, values)] : [])),
    ...(positions ? [computed('x', positions.x), computed('y', positions.y)] : []),
    ...(communities && names ? [text('community_name', (node) => names[communities.partOf[node]!])] : []),
    ...(estimated ? [text('estimated', () => estimated)] : []),
  ];
  const taken = new Set(['id', 'label', ...results.map(({ name }) => name)]);
  const repeats = ({ name, values }: Attribute) =>
    results.some(
      (own) => own.name === name && sequence(graph.nodes).every((node) => values[node] === `${own.at(node)}`),
    );
  const own = attributesOf(explorer.analysis)
    .filter((attribute) => !repeats(attribute))
    .map(({ name, type, values }) => ({ name: freeName(name, taken), type, at: (node: number) => values[node] }));
  return [...results, ...own];
}

export function nodeTable(
  explorer: Explorer,
  view?: View,
  order = sequence(explorer.analysis.graph.nodes),
): ExportTable {
  const { nodes, labels } = explorer.analysis.content;
  const columns = nodeColumns(explorer, view);
  if (labels.some(Boolean)) columns.unshift({ name: 'label', type: 'text', at: (node) => labels[node] });
  function cell({ type, at }: GraphColumn, node: number) {
    const value = at(node) ?? '';
    // An attribute is kept as it was written.
    return value !== '' && (type === 'integer' || type === 'real') ? Number(value) : value;
  }
  function* rows() {
    for (const node of order) yield [nodes.ids[node]!, ...columns.map((column) => cell(column, node))];
  }
  return { header: ['id', ...columns.map(({ name }) => name)], rows: rows() };
}

export function communityTable(explorer: Explorer, view: View = {}): ExportTable {
  function* rows() {
    for (const group of describeGroups(explorer.analysis, explorer.communityNames(view))) {
      const { community, name, size, inside, outside, leaders, links } = group;
      const linked = links.map((link) => `${link.community} (${link.edges})`).join('; ');
      yield [community, size, inside, outside, leaders.map(({ id, label }) => label ?? id).join('; '), linked, name];
    }
  }
  const header = ['community', 'size', 'edges_inside', 'edges_outside', 'leaders', 'linked_to', 'name'];
  return { header, rows: rows() };
}

export function statisticsTable(statistics: Statistics): ExportTable {
  const rows = listStatistics(statistics).map(({ key, value, random = '', isEstimate }) => [
    key,
    value,
    random,
    isEstimate ? 'yes' : 'no',
  ]);
  return { header: ['statistic', 'value', 'random_networks', 'estimated'], rows };
}

export function groupTable({ by }: Comparison): ExportTable {
  const ids = Object.keys(by[0]?.scores ?? {});
  const ofLinks = by[0]?.links !== undefined;
  return {
    header: ['value', 'count', ...(ofLinks ? ['links'] : ['homophily', 'expected']), ...ids.map((id) => `mean_${id}`)],
    rows: by.map(({ value, count, links, homophily = '', expected = '', scores }) => [
      value,
      count,
      ...(ofLinks ? [links!] : [homophily, expected]),
      ...ids.map((id) => scores[id]!),
    ]),
  };
}

export function mixingTable({ mixing }: Comparison): ExportTable {
  const { values = [], links = [] } = mixing ?? {};
  return { header: ['links_from', ...values], rows: links.map((row, at) => [values[at]!, ...row]) };
}
