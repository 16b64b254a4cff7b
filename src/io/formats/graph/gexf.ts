import { typeNamed } from '../../content/network/attributes.ts';
import type { AttributeType } from '../../content/network/model.ts';
import { type Element, xmlParser } from '../../streams/xml.ts';
import { defineFormat } from '../format.ts';
import type { GraphBuilder, GraphParser, Link } from './builder.ts';

interface Declared {
  name: string;
  type: AttributeType;
  fallback?: string;
}

/**
 * A graph that changes over time is read as all of its nodes and edges, with each attribute's last value. An edge
 * happens at the start of each of its spells.
 */
function parser(graph: GraphBuilder): GraphParser {
  const declared = { node: new Map<string, Declared>(), edge: new Map<string, Declared>() };
  let latest: Declared | undefined;
  let link: Link | undefined;
  /** Nodes may hold nodes. */
  const openNodes: number[] = [];

  function setValue({ attributes: { for: id, id: olderId, value = '' } }: Element): void {
    const key = id ?? olderId ?? '';
    const { name, type } = declared[link ? 'edge' : 'node'].get(key) ?? { name: key };
    if (link) (link.fields ??= new Map()).set(name, value);
    else if (openNodes.length > 0) graph.set(openNodes.at(-1)!, name, value, type);
  }

  function open(element: Element, path: Element[]): void {
    const { name, attributes, line } = element;
    const { id, label, source, target, weight, type, title } = attributes;
    if (name === 'graph') {
      graph.directed = attributes.defaultedgetype === 'directed';
    } else if (name === 'attribute') {
      latest = { name: title ?? id ?? '', type: typeNamed(type) };
      declared[path.at(-1)?.attributes.class === 'edge' ? 'edge' : 'node'].set(id ?? '', latest);
    } else if (name === 'node') {
      const node = graph.node(id, line);
      openNodes.push(node);
      graph.labels[node] = label;
      for (const { name, type, fallback = '' } of declared.node.values()) graph.set(node, name, fallback, type);
    } else if (name === 'edge') {
      link = { line, source, target, weight, directed: type ? type === 'directed' : graph.directed! };
      for (const { name, fallback } of declared.edge.values()) {
        const isGiven = weight !== undefined && /^weight$/i.test(name);
        if (fallback && !isGiven) (link.fields ??= new Map()).set(name, fallback);
      }
    } else if (name === 'attvalue') setValue(element);
    // Gephi's y points up.
    else if (name === 'position' && openNodes.length > 0)
      graph.place(openNodes.at(-1)!, Number(attributes.x), -Number(attributes.y));
    const time = attributes.start ?? attributes.timestamp;
    if (link && time && (name === 'edge' || name === 'spell')) (link.times ??= []).push(time);
  }

  function close({ name, text }: Element): void {
    if (name === 'default' && latest) latest.fallback = text.trim();
    else if (name === 'node') openNodes.pop();
    else if (name === 'edge' && link) {
      graph.link(link);
      link = undefined;
    }
  }

  return xmlParser('GEXF', ['default'], open, close);
}

export const gexf = defineFormat({ name: 'GEXF', mark: /^\s*<[^]*<(\w+:)?gexf\b|^\s*<gexf\b/, parser });
