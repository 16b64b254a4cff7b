import { InputError } from '../../../core/errors.ts';
import { defineFormat } from '../format.ts';
import type { GraphBuilder, GraphParser } from './builder.ts';
import { byLine } from './lines.ts';

const unquote = (cell: string) => (cell.length > 1 && cell[0] === '"' && cell.endsWith('"') ? cell.slice(1, -1) : cell);
const split = (text: string) => (text.includes('"') ? text.match(/"[^"]*"|\S+/g)!.map(unquote) : text.split(/\s+/));
const isNumber = (cell?: string) => cell !== undefined && !Number.isNaN(Number(cell));

/** Reads a .net file, or the first network of a .paj project with its partitions and vectors as attributes. */
function parser(graph: GraphBuilder): GraphParser {
  let section = '';
  let attribute = '';
  let row = 0;
  let vertices = NaN;
  let firstMode = 0;
  let isLaterNetwork = false;
  const exists = (cell?: string) => /^\d+$/.test(cell ?? '') && +cell! >= 1 && +cell! <= vertices;

  function link(line: number, from: string | undefined, to: string | undefined, weight?: string): void {
    if (!exists(from) || !exists(to)) return graph.reject(line, 'the vertex was not declared', `${from} ${to ?? ''}`);
    const directed = section.startsWith('arcs') || (section === 'matrix' && !firstMode);
    graph.link({ line, source: `${+from!}`, target: `${+to!}`, weight, directed });
  }

  function begin([keyword, ...rest]: string[], line: number): void {
    const name = keyword!.slice(1).toLowerCase();
    row = 0;
    if (name === 'vertices' && (section === 'attribute' || section === 'other')) return;
    if (name === 'vertices' && !Number.isNaN(vertices)) {
      if (!isLaterNetwork) graph.noteLaterNetworks();
      isLaterNetwork = true;
    } else if (name === 'vertices') {
      if (!/^\d+$/.test(rest[0] ?? '')) throw new InputError(`Line ${line} should give the number of vertices.`);
      vertices = Number(rest[0]);
      firstMode = Number(rest[1]) || 0;
      graph.expect(vertices);
      for (let vertex = 1; vertex <= vertices; vertex++) graph.node(`${vertex}`, line);
    }
    if (name === 'matrix') graph.directed = undefined;
    if (name === 'partition' || name === 'vector') {
      section = 'attribute';
      attribute = rest.join(' ') || name;
    } else section = /^(network|vertices|matrix|(arcs|edges)(list)?)$/.test(name) ? name : 'other';
  }

  function read(cells: string[], line: number): void {
    const [first, second, third] = cells;
    if (section === 'vertices') {
      if (!exists(first)) throw new InputError(`Line ${line} should start with a vertex number from 1 to ${vertices}.`);
      graph.labels[+first! - 1] = second;
    } else if (section === 'attribute') {
      if (row < vertices) graph.set(row++, attribute, first!);
    } else if (section === 'matrix') {
      row++;
      cells.forEach((weight, at) => Number(weight) === 0 || link(line, `${row}`, `${firstMode + at + 1}`, weight));
    } else if (section.endsWith('list')) {
      for (const other of cells.slice(1)) link(line, first, other);
    } else if (section === 'arcs' || section === 'edges') {
      // Drawing options, such as "c Blue", may follow in place of a weight.
      link(line, first, second, isNumber(third) || cells.length === 3 ? third : undefined);
    }
  }

  return byLine(
    (text, line) => {
      if (text[0] === '*') begin(split(text), line);
      else if (text[0] !== '%' && !isLaterNetwork) read(split(text), line);
    },
    () => {},
  );
}

export const pajek = defineFormat({ name: 'Pajek', mark: /^[ \t]*\*vertices\s/im, parser });
