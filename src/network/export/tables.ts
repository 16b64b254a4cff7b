import { shortest } from '../../core/columns.ts';
import { freeName } from '../../io/content/network/attributes.ts';
import type { ExportTable } from '../../io/export/csv.ts';
import type { NodeColumn } from '../../io/export/graph.ts';
import type { Analysis } from '../analysis.ts';
import { describeGroups } from '../summary.ts';

/** Every column of the node table after the id and the label. An attribute of the file yields its name to a result. */
export function nodeColumns({ scores, communities, positions, content }: Analysis): NodeColumn[] {
  const computed = (name: string, values: Float32Array | Uint32Array, offset = 0): NodeColumn => ({
    name,
    type: values instanceof Uint32Array ? 'integer' : 'real',
    at: (node) => shortest(values[node]!) + offset,
  });
  const results = [
    ...(communities ? [computed('community', communities.partOf, 1)] : []),
    ...scores.flatMap(({ id, values }) => (values ? [computed(id, values)] : [])),
    ...(positions ? [computed('x', positions.x), computed('y', positions.y)] : []),
  ];
  const taken = new Set(['id', 'label', ...results.map(({ name }) => name)]);
  const own = content.attributes.map(({ name, type, values }) => ({
    name: freeName(name, taken),
    type,
    at: (node: number) => values[node],
  }));
  return [...results, ...own];
}

function nodeTable(analysis: Analysis): ExportTable {
  const { nodes, labels } = analysis.content;
  const columns = nodeColumns(analysis);
  if (labels.some(Boolean)) columns.unshift({ name: 'label', type: 'text', at: (node) => labels[node] });
  function cell({ type, at }: NodeColumn, node: number) {
    const value = at(node) ?? '';
    // An attribute is kept as it was written.
    return value !== '' && (type === 'integer' || type === 'real') ? Number(value) : value;
  }
  function* rows() {
    for (const [node, id] of nodes.ids.entries()) yield [id, ...columns.map((column) => cell(column, node))];
  }
  return { header: ['id', ...columns.map(({ name }) => name)], rows: rows() };
}

function communityTable(analysis: Analysis): ExportTable {
  function* rows() {
    for (const { community, size, inside, outside, leaders, links } of describeGroups(analysis)) {
      const names = leaders.map(({ id, label }) => label ?? id).join('; ');
      yield [
        community,
        size,
        inside,
        outside,
        names,
        links.map((link) => `${link.community} (${link.edges})`).join('; '),
      ];
    }
  }
  return { header: ['community', 'size', 'edges_inside', 'edges_outside', 'leaders', 'linked_to'], rows: rows() };
}

/** The tables that an analysis can export, by file name. */
export const networkTables = (analysis: Analysis) => ({
  nodes: nodeTable(analysis),
  communities: analysis.communities && communityTable(analysis),
});

export type NetworkTable = keyof ReturnType<typeof networkTables>;
