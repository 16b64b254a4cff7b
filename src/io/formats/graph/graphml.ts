import { typeNamed } from '../../content/network/attributes.ts';
import type { AttributeType } from '../../content/network/model.ts';
import { type Element, xmlParser } from '../../streams/xml.ts';
import { defineFormat } from '../format.ts';
import type { GraphBuilder, GraphParser, Link } from './builder.ts';

interface Key {
  name: string;
  type: AttributeType;
  /** `node`, `edge`, `graph` or `all`. */
  domain: string;
  fallback?: string;
  /** It holds yEd's drawing, and no data. */
  isDrawing: boolean;
}

/** Graphs nested in nodes are read as one flat graph. */
function parser(graph: GraphBuilder): GraphParser {
  const keys = new Map<string, Key>();
  const openNodes: number[] = [];
  let link: Link | undefined;
  let graphs = 0;

  /** igraph keeps a node's name in `name`, and most other tools in `label`. */
  function isLabel(name: string): boolean {
    const hasLabels = () => [...keys.values()].some((key) => /^label$/i.test(key.name) && key.domain !== 'edge');
    return /^label$/i.test(name) || (name === 'name' && !hasLabels());
  }

  function setValue({ name, type, isDrawing }: Key, text: string, owner?: string): void {
    if (isDrawing) return;
    const value = type === 'text' ? text : text.trim();
    if (owner === 'edge' && link) {
      (link.fields ??= new Map()).set(name, value);
    } else if (owner === 'node') {
      if (isLabel(name)) graph.labels[openNodes.at(-1)!] = value;
      else graph.set(openNodes.at(-1)!, name, value, type);
    }
  }

  function setFallbacks(owner: string): void {
    for (const key of keys.values()) {
      if (key.fallback !== undefined && (key.domain === owner || key.domain === 'all'))
        setValue(key, key.fallback, owner);
    }
  }

  function open({ name, attributes, line }: Element, path: Element[]): void {
    const { id = '', source, target, directed } = attributes;
    if (name === 'graph' && path.length === 1 && ++graphs === 2) graph.noteLaterNetworks();
    if (graphs > 1) return;
    if (name === 'key') {
      const { for: domain = 'all', 'attr.name': title = id, 'attr.type': type } = attributes;
      keys.set(id, { name: title, type: typeNamed(type), domain, isDrawing: 'yfiles.type' in attributes });
    } else if (name === 'graph' && path.length === 1) {
      graph.directed = attributes.edgedefault === 'directed';
    } else if (name === 'node') {
      openNodes.push(graph.node(id, line));
      setFallbacks(name);
    } else if (name === 'edge') {
      link = { line, source, target, directed: directed ? /^(true|1)$/.test(directed) : graph.directed! };
      setFallbacks(name);
    } else if (name === 'hyperedge') graph.reject(line, 'the edge has more than two ends', id);
  }

  function close({ name, attributes, text }: Element, path: Element[]): void {
    const parent = path.at(-1);
    if (graphs > 1) return;
    if (name === 'default' && parent?.name === 'key') keys.get(parent.attributes.id ?? '')!.fallback = text;
    else if (name === 'data') {
      const id = attributes.key ?? '';
      setValue(keys.get(id) ?? { name: id, type: 'text', domain: 'all', isDrawing: false }, text, parent?.name);
    } else if (name === 'NodeLabel' && openNodes.length > 0) graph.labels[openNodes.at(-1)!] ||= text.trim();
    else if (name === 'node') openNodes.pop();
    else if (name === 'edge' && link) {
      graph.link(link);
      link = undefined;
    }
  }

  return xmlParser('GraphML', ['data', 'default', 'NodeLabel'], open, close);
}

export const graphml = defineFormat({ name: 'GraphML', mark: /^\s*<[^]*<(\w+:)?graphml\b|^\s*<graphml\b/, parser });
