import { InputError } from '../../../core/errors.ts';
import type { Kind } from '../../roles/plan.ts';
import { defineFormat } from '../format.ts';
import { isObject } from '../json/parse.ts';
import { Splitter } from '../json/splitter.ts';
import { LONGEST_WHOLE, parseWhole, tooLongForWhole } from '../json/whole.ts';
import type { GraphBuilder, GraphParser } from './builder.ts';

type Fields = Map<string, string>;

/** Whether an object has a list of nodes, as NetworkX, D3 and graphology write it, or one inside, as Cytoscape does. */
function isNodeLink(sample: string, as: Kind = 'network'): boolean {
  // Asked for anything else, the file is read as plain JSON.
  if (as !== 'network' || !/^\s*\{/.test(sample) || !sample.includes('"nodes"')) return false;
  const lists = [new Splitter('nodes'), new Splitter('elements', '{{['), new Splitter('graph', '{{[')];
  return lists.some((list) => list.take(sample) !== '' && list.wholes <= 1);
}

/** An element's plain fields, with those that it keeps under `data` or `attributes`. */
function fieldsOf(element: unknown): Fields {
  if (!isObject(element)) return new Map([['id', String(element)]]);
  const entries = [element, element.data, element.attributes].filter(isObject).flatMap((part) => Object.entries(part));
  return new Map(
    entries.flatMap(([name, value]) => (typeof value === 'object' ? [] : [[name, String(value)] as const])),
  );
}

/** Takes out the first of some fields that there is. */
function take(fields: Fields, ...names: string[]): string | undefined {
  const name = names.find((candidate) => fields.has(candidate)) ?? '';
  const value = fields.get(name);
  fields.delete(name);
  return value;
}

function build(graph: GraphBuilder, whole: Record<string, unknown>): void {
  const lists = [whole, whole.elements, whole.graph].filter(isObject).find(({ nodes }) => Array.isArray(nodes)) ?? {};
  const links = lists.links ?? lists.edges;
  if (!Array.isArray(links)) throw new InputError('The JSON file lists "nodes", but no "links" or "edges".');
  const stated =
    lists.directed ??
    (isObject(whole.options) && whole.options.type !== 'mixed' ? whole.options.type === 'directed' : undefined);
  graph.saysDirection = typeof stated === 'boolean';
  graph.directed = stated === true;

  const names = (lists.nodes as unknown[]).map((element, at) => {
    const fields = fieldsOf(element);
    const id = take(fields, 'id', 'key', 'name', 'label') ?? String(at);
    const node = graph.node(id, at + 1);
    graph.labels[node] = take(fields, 'label', 'name');
    for (const [name, value] of fields) graph.set(node, name, value);
    return id;
  });
  const ends = links.map(fieldsOf).map((fields) => ({
    source: take(fields, 'source', 'from', 'src'),
    target: take(fields, 'target', 'to', 'dst'),
    fields,
  }));
  // Older files give each end as its place in the list of nodes.
  const isPlace = (end = '') => /^\d+$/.test(end) && +end < names.length;
  const isId = (end = '') => graph.nodes.indexOf(end) >= 0;
  const byPlace =
    ends.every(({ source, target }) => isPlace(source) && isPlace(target)) &&
    !ends.every(({ source, target }) => isId(source) && isId(target));
  const nameOf = (end?: string) => (byPlace ? names[Number(end)] : end);
  ends.forEach(({ source, target, fields }, at) =>
    graph.link({ line: at + 1, source: nameOf(source), target: nameOf(target), fields, directed: stated !== false }),
  );
}

/** JSON with a list of nodes and a list of links. A link's "line" is its place in that list. */
function parser(graph: GraphBuilder): GraphParser {
  let text = '';
  return {
    write(piece) {
      if ((text += piece).length > LONGEST_WHOLE) throw tooLongForWhole();
    },
    end: () => build(graph, parseWhole(text) as Record<string, unknown>),
  };
}

export const nodeLink = defineFormat({ name: 'node-link JSON', mark: isNodeLink, parser });
