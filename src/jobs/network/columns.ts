// The two tables that a filter chooses from: the nodes, and the links.
import { coreNumbers } from '../../algorithms/graph/cores.ts';
import { gather, NONE, orderDescending, sequence, tally } from '../../core/columns.ts';
import { findEntry } from '../../core/csr.ts';
import { type CodedField, type Field, type FieldTable, gatherField } from '../../core/fields.ts';
import { degreeOf, edgesOf } from '../../core/graph.ts';
import { fold } from '../../core/search.ts';
import type { NetworkData } from '../../io/content/file-data.ts';
import type { Attribute, LinkRows, NetworkContent } from '../../io/content/network/model.ts';
import type { Nodes } from '../../io/content/network/model.ts';
import { linkRowsOf } from '../../io/content/network/subnetwork.ts';
import { typeColumn } from '../../io/table/column-type.ts';
import type { Analysis } from '../../network/analysis.ts';
import { earlierResults } from '../../network/earlier-results.ts';
import { numbersGroups } from '../../network/picture/coloring.ts';
import { prepare, type Prepared } from '../../network/shape.ts';
import type { Recipe } from '../../projects/project.ts';
import type { ColumnContext } from '../context.ts';

export const NODES = 0;
export const LINKS = 1;

/** Under a name that says nothing, as in a file with no header, so few whole numbers are most often codes. */
const NAMELESS = /^(column \d+|value|label|gt)$/i;
const MOST_CODES = 50;

function attributeField(attribute: Attribute, length: number): Field {
  const { name, type, values } = attribute;
  const cells = Array.from({ length }, (_, row) => values[row]);
  const areCodes =
    numbersGroups(attribute) || (type === 'integer' && NAMELESS.test(name) && new Set(cells).size <= MOST_CODES);
  return typeColumn(name, cells, areCodes ? { role: 'label' } : undefined);
}

/** The name of a column of the results, which yields to an attribute of that name. */
export function resultColumn(content: Nodes, name: string): string {
  const stale = earlierResults(content);
  const isTaken = content.attributes.some((own) => !stale.includes(own) && fold(own.name) === name);
  return isTaken ? `${name} (computed)` : name;
}

export const resultField = (name: string, values: ArrayLike<number>): Field => ({
  type: 'number',
  name,
  values: Float32Array.from(values),
  isResult: true,
});

/** These follow from the links alone, and count as columns of the file. So the work can be done again on the largest component, or on a core. */
function structureFields({ graph, parts }: Prepared): Field[] {
  const { nodes, directed, outgoing, incoming, either } = graph;
  const rankOf = new Uint32Array(parts.count);
  orderDescending(tally(parts.partOf, parts.count)).forEach((part, rank) => (rankOf[part] = rank));
  const values = Array.from(rankOf, (_, rank) => String(rank + 1));
  const neighbours = sequence(nodes).map((node) => degreeOf(either, node));
  const degrees = sequence(nodes).map((node) => degreeOf(outgoing, node) + (directed ? degreeOf(incoming, node) : 0));
  return [
    resultField('degree', degrees),
    ...(directed ? [resultField('neighbours', neighbours)] : []),
    resultField('core', coreNumbers(either)),
    { type: 'category', name: 'component', codes: gather(rankOf, parts.partOf), values },
  ];
}

function nodeFields(content: NetworkContent, prepared: Prepared): Field[] {
  const { nodes, labels, attributes } = content;
  const stale = earlierResults(content);
  const ids: CodedField = { type: 'text', name: 'id', codes: sequence(nodes.size), values: nodes.ids };
  const names = () => nodes.ids.map((id, node) => labels[node] ?? id);
  return [
    ...attributes.filter((own) => !stale.includes(own)).map((own) => attributeField(own, nodes.size)),
    ...structureFields(prepared).map((field) => ({
      ...field,
      name: resultColumn(content, field.name),
      isResult: false,
    })),
    ...(labels.some(Boolean) ? [{ ...ids, name: 'label', values: names() }] : []),
    ids,
  ];
}

/** What a file says of each link row, besides its ends and its weight. */
export async function linkFields(recipe: Recipe, data: NetworkData, { engine, job }: ColumnContext): Promise<Field[]> {
  const { listed, preview } = data;
  if (!listed) return [];
  if (listed.fields) {
    const { time, fields, source } = listed;
    const times: Field[] = time ? [{ type: 'time', name: 'time', role: 'time', values: time }] : [];
    return [...times, ...fields.map((field) => attributeField(field, source.length))];
  }
  const { lines, fields, roles } = await engine.readFields(recipe, preview, job);
  const used = [roles.source, roles.target, roles.weight, roles.clock, roles.direction];
  const rowOfLine = new Uint32Array((lines.at(-1) ?? 0) + 1).fill(NONE);
  lines.forEach((line, row) => (rowOfLine[line] = row));
  const rows = listed.lines!.map((line) => rowOfLine[line] ?? NONE);
  return fields
    .filter(({ name }, at) => !used.includes(at) && !listed.traits?.includes(name))
    .map((field) => gatherField(field, rows));
}

/** Each row has the weight of its link, to which any repeats have added. */
function weightField({ graph: { outgoing }, listed, preview }: NetworkData, rows: LinkRows): Field[] {
  if (!outgoing.weights) return [];
  const name = preview.plan?.header?.[preview.plan.roles.weight ?? -1] || 'weight';
  const merged = (from: number, row: number) => outgoing.weights![findEntry(outgoing, from, rows.target[row]!)]!;
  return [
    { type: 'number', name, role: 'weight', values: listed ? Float32Array.from(rows.source, merged) : rows.weight! },
  ];
}

export function networkTables(data: NetworkData, ofLinks: Field[], prepared = prepare(data.graph)): FieldTable[] {
  const rows = linkRowsOf(data);
  const { length } = rows.source;
  return [
    { noun: 'node', length: data.nodes.size, fields: nodeFields(data, prepared) },
    {
      noun: length === edgesOf(data.graph) ? 'link' : 'link row',
      length,
      fields: [...weightField(data, rows), ...ofLinks],
      joins: [rows.source, rows.target].map((ends) => ({ table: NODES, rows: ends })),
    },
  ];
}

/** A community is found by its name or its number. */
export function communityFields({ communities }: Analysis, names: string[]): Field[] {
  if (!communities) return [];
  const aliases = names.map((_, community) => String(community + 1));
  return [{ type: 'category', name: 'community', codes: communities.partOf, values: names, aliases, isResult: true }];
}

export const scoreFields = ({ scores }: Analysis): Field[] =>
  scores.flatMap(({ id, values }) => (values && id !== 'degree' && id !== 'core' ? resultField(id, values) : []));
