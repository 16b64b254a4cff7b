import { edgeList } from '../../core/graph.ts';
import { escapeXml } from '../../core/text.ts';
import type { AttributeType, NetworkContent } from '../content/network/model.ts';

/** A value for each node, or for each edge in the order of `edgeList`. */
export interface GraphColumn {
  name: string;
  type: AttributeType;
  at(place: number): string | number | undefined;
}

/** What a graph file holds besides the network itself. */
export interface GraphDetails {
  nodeColumns: GraphColumn[];
  edgeColumns: GraphColumn[];
  /** When each edge happened, in Unix seconds and in order. */
  times?: number[][];
  description?: string;
}

/** How Gephi should show a node. `y` points down, and `color` is red, green and blue from 0 to 255. */
export type Appearance = (node: number) => { x: number; y: number; size: number; color: number[] };

const TYPE_NAMES = { text: 'string', integer: 'long', real: 'double', boolean: 'boolean' };
const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';
const DAY = 86_400;

/** The shortest decimal that reads back as the same 32-bit number. */
function exactly(weight: number): number {
  const short = Number(weight.toPrecision(7));
  return Math.fround(short) === weight ? short : Number(weight.toPrecision(9));
}

export const isoTime = (time: number) => new Date(1000 * time).toISOString().replace(/T00:00:00\.000Z|\.000(?=Z)/, '');

function valuesOf(columns: GraphColumn[], place: number, write: (column: number, text: string) => string): string {
  const texts = columns.map(({ at, type }, column) => {
    const value = at(place);
    if (value === undefined) return '';
    return write(column, type === 'text' ? escapeXml(String(value)) : String(value).toLowerCase());
  });
  return texts.join('');
}

const within = (tag: string, content: string) => content && `<${tag}>${content}</${tag}>`;

function* gexfAttributes(owner: string, columns: GraphColumn[]) {
  if (columns.length === 0) return;
  yield `<attributes class="${owner}" mode="static">`;
  for (const [at, { name, type }] of columns.entries())
    yield `<attribute id="${owner[0]}${at}" title="${escapeXml(name)}" type="${TYPE_NAMES[type]}"/>`;
  yield '</attributes>';
}

const gexfValues = (owner: string, columns: GraphColumn[], place: number) =>
  within(
    'attvalues',
    valuesOf(columns, place, (column, text) => `<attvalue for="${owner[0]}${column}" value="${text}"/>`),
  );

/** GEXF 1.2, which both Gephi and NetworkX read. NetworkX knows no time of day, so such times are Unix seconds. */
export function* gexfLines({ graph, nodes, labels }: NetworkContent, details: GraphDetails, appearance?: Appearance) {
  const { nodeColumns, edgeColumns, times, description } = details;
  const ids = nodes.ids.map(escapeXml);
  const areDays = times?.every((own) => own.every((time) => time % DAY === 0));
  const mode = times ? `mode="dynamic" timeformat="${areDays ? 'date' : 'double'}"` : 'mode="static"';
  const spell = (time: string | number) => `<spell start="${time}" end="${time}"/>`;
  yield DECLARATION;
  yield '<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" version="1.2">';
  yield `<meta><creator>Frobenius</creator>${within('description', escapeXml(description ?? ''))}</meta>`;
  yield `<graph ${mode} defaultedgetype="${graph.directed ? '' : 'un'}directed">`;
  yield* gexfAttributes('node', nodeColumns);
  yield* gexfAttributes('edge', edgeColumns);
  yield '<nodes>';
  for (const [node, id] of ids.entries()) {
    const { x, y = 0, size, color: [r, g, b] = [] } = appearance?.(node) ?? {};
    const viz =
      appearance &&
      `<viz:color r="${r}" g="${g}" b="${b}"/><viz:position x="${x}" y="${-y}" z="0"/><viz:size value="${size}"/>`;
    const label = escapeXml(labels[node] ?? nodes.ids[node]!);
    yield `<node id="${id}" label="${label}">${gexfValues('node', nodeColumns, node)}${viz ?? ''}</node>`;
  }
  yield '</nodes>\n<edges>';
  let edge = 0;
  for (const [source, target, weight] of edgeList(graph)) {
    const spells = within('spells', times?.[edge]!.map((time) => spell(areDays ? isoTime(time) : time)).join('') ?? '');
    const content = gexfValues('edge', edgeColumns, edge) + spells;
    const weighs = weight === undefined ? '' : ` weight="${exactly(weight)}"`;
    yield `<edge id="${edge++}" source="${ids[source]}" target="${ids[target]}"${weighs}${content ? `>${content}</edge>` : '/>'}`;
  }
  yield '</edges>\n</graph>\n</gexf>';
}

/** GraphML has no place for times, so an edge has its first as `time`, and its last if it has several. */
function timeColumns(times: number[][]): GraphColumn[] {
  const column = (name: string, place: number): GraphColumn => ({
    name,
    type: 'text',
    at: (edge) => (times[edge]!.length > 0 ? isoTime(times[edge]!.at(place)!) : undefined),
  });
  return [column('time', 0), ...(times.some(({ length }) => length > 1) ? [column('last_time', -1)] : [])];
}

export function* graphmlLines({ graph, nodes, labels }: NetworkContent, details: GraphDetails) {
  const { times, description } = details;
  const ids = nodes.ids.map(escapeXml);
  // The label's key is declared even if unused, or an attribute called "name" would be read back as the label.
  const label: GraphColumn = { name: 'label', type: 'text', at: (node) => labels[node] };
  const columns = {
    node: [label, ...details.nodeColumns],
    edge: [...(times ? timeColumns(times) : []), ...details.edgeColumns],
  };
  const data = (owner: keyof typeof columns, place: number) =>
    valuesOf(columns[owner], place, (column, text) => `<data key="${owner[0]}${column}">${text}</data>`);
  yield DECLARATION;
  yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">';
  if (description) yield within('desc', escapeXml(description));
  for (const [owner, own] of Object.entries(columns)) {
    for (const [at, { name, type }] of own.entries())
      yield `<key id="${owner[0]}${at}" for="${owner}" attr.name="${escapeXml(name)}" attr.type="${TYPE_NAMES[type]}"/>`;
  }
  if (graph.outgoing.weights) yield '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>';
  yield `<graph edgedefault="${graph.directed ? '' : 'un'}directed">`;
  for (const [node, id] of ids.entries()) yield `<node id="${id}">${data('node', node)}</node>`;
  let edge = 0;
  for (const [source, target, weight] of edgeList(graph)) {
    const content = (weight === undefined ? '' : `<data key="weight">${exactly(weight)}</data>`) + data('edge', edge++);
    yield `<edge source="${ids[source]}" target="${ids[target]}"${content ? `>${content}</edge>` : '/>'}`;
  }
  yield '</graph>\n</graphml>';
}
