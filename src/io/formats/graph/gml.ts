import { decodeHTMLStrict } from 'entities/decode';
import { InputError } from '../../../core/errors.ts';
import { quote } from '../../../core/text.ts';
import { checkDepth, fieldTooLong, LONGEST_FIELD } from '../../limits.ts';
import { defineFormat } from '../format.ts';
import type { GraphBuilder, GraphParser } from './builder.ts';
import { byLine } from './lines.ts';

/** A comment, a string that may run past the line, a bracket, or a word. */
const TOKEN = /#.*|"[^"]*"?|[[\]]|[^\s[\]"]+/g;

/** GML is nested lists of keys and values: `graph [ node [ id 1 ] edge [ source 1 target 2 ] ]`. */
function parser(graph: GraphBuilder): GraphParser {
  const path: string[] = [];
  let fields = new Map<string, string>();
  let key: string | undefined;
  let openString = '';
  let graphs = 0;
  let recordLine = 0;
  const inFirstGraph = () => graphs === 1 && path[0] === 'graph';

  function takeField(name: string): string | undefined {
    const value = fields.get(name);
    fields.delete(name);
    return value;
  }

  function addNode(): void {
    const node = graph.node(takeField('id'), recordLine);
    graph.labels[node] = takeField('label') ?? takeField('name');
    for (const [name, value] of fields) graph.set(node, name, value);
  }

  function addEdge(): void {
    const source = takeField('source');
    const target = takeField('target');
    for (const name of ['id', 'key']) fields.delete(name);
    // `directed` may come after the edges, so the whole graph's direction is set at its end.
    graph.link({ line: recordLine, source, target, fields, directed: true });
  }

  function open(name: string, line: number): void {
    checkDepth(path.push(name), line);
    if (path.length === 1 && name === 'graph') graphs++;
    if (path.length === 2) {
      fields = new Map();
      recordLine = line;
    }
  }

  function close(line: number): void {
    if (path.length === 0)
      throw new InputError(`This is not valid GML: line ${line} closes a list that was never opened.`);
    const record = path.length === 2 && inFirstGraph() ? path[1] : '';
    if (record === 'node') addNode();
    if (record === 'edge') addEdge();
    path.pop();
  }

  function take(token: string, line: number): void {
    if (token.length > LONGEST_FIELD) throw fieldTooLong(line);
    if (key === undefined && token === ']') return close(line);
    if (key === undefined ? !/^[\p{L}_]/u.test(token) : token === ']') {
      throw new InputError(`This is not valid GML: ${quote(token)} on line ${line} is out of place.`);
    }
    if (key === undefined) return void (key = token);
    if (token === '[') open(key.toLowerCase(), line);
    else if (inFirstGraph()) {
      const value = token[0] === '"' ? decodeHTMLStrict(token.slice(1, -1)) : token;
      if (path.length === 2)
        fields.set(/^(id|label|source|target|weight)$/i.test(key) ? key.toLowerCase() : key, value);
      else if (path.length === 1 && key === 'directed') graph.directed = value === '1';
    }
    key = undefined;
  }

  return byLine(
    (text, line) => {
      if (openString.length > LONGEST_FIELD) throw fieldTooLong(line);
      if (openString && !text.includes('"')) return void (openString += `\n${text}`);
      const tokens = (openString ? `${openString}\n${text}` : text).match(TOKEN)!;
      openString = /^"[^"]*$/.test(tokens.at(-1)!) ? tokens.pop()! : '';
      for (const token of tokens) if (token[0] !== '#') take(token, line);
    },
    () => {
      if (path.length > 0 || openString) throw new InputError('The GML file is cut off. Save or download it again.');
      if (graphs > 1) graph.noteLaterNetworks();
      if (!graph.directed) graph.makeAllMutual();
    },
  );
}

export const gml = defineFormat({ name: 'GML', mark: /^([ \t]*\w+ +("[^"\n]*"|[\d.]+) +)*[ \t]*graph\s*\[/im, parser });
