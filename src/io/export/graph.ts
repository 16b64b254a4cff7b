import { edgeList } from '../../core/graph.ts';
import { escapeXml } from '../../core/text.ts';
import type { AttributeType, NetworkContent } from '../content/network/content.ts';

export interface NodeColumn {
  name: string;
  type: AttributeType;
  at(node: number): string | number | undefined;
}

/** How Gephi should show a node. `color` is red, green and blue from 0 to 255. */
export type Appearance = (node: number) => { x: number; y: number; size: number; color: number[] };

const TYPE_NAMES = { text: 'string', integer: 'long', real: 'double', boolean: 'boolean' };
const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

/** The shortest decimal that reads back as the same 32-bit number. */
function exactly(weight: number): number {
  const short = Number(weight.toPrecision(7));
  return Math.fround(short) === weight ? short : Number(weight.toPrecision(9));
}

function valuesOf(columns: NodeColumn[], node: number, write: (column: number, text: string) => string): string {
  const texts = columns.map(({ at, type }, column) => {
    const value = at(node);
    if (value === undefined) return '';
    return write(column, type === 'text' ? escapeXml(String(value)) : String(value).toLowerCase());
  });
  return texts.join('');
}

/** GEXF 1.2, which both Gephi and NetworkX read. */
export function* gexfLines({ graph, nodes, labels }: NetworkContent, columns: NodeColumn[], appearance?: Appearance) {
  const ids = nodes.ids.map(escapeXml);
  yield DECLARATION;
  yield '<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" version="1.2">';
  yield `<graph mode="static" defaultedgetype="${graph.directed ? '' : 'un'}directed">`;
  yield '<attributes class="node" mode="static">';
  yield* columns.map(
    ({ name, type }, at) => `<attribute id="${at}" title="${escapeXml(name)}" type="${TYPE_NAMES[type]}"/>`,
  );
  yield '</attributes>\n<nodes>';
  for (const [node, id] of ids.entries()) {
    const values = valuesOf(columns, node, (column, text) => `<attvalue for="${column}" value="${text}"/>`);
    const { x, y, size, color: [r, g, b] = [] } = appearance?.(node) ?? {};
    const viz =
      appearance &&
      `<viz:color r="${r}" g="${g}" b="${b}"/><viz:position x="${x}" y="${y}" z="0"/><viz:size value="${size}"/>`;
    yield `<node id="${id}" label="${escapeXml(labels[node] ?? nodes.ids[node]!)}"><attvalues>${values}</attvalues>${viz ?? ''}</node>`;
  }
  yield '</nodes>\n<edges>';
  let edge = 0;
  for (const [source, target, weight] of edgeList(graph)) {
    yield `<edge id="${edge++}" source="${ids[source]}" target="${ids[target]}"${weight === undefined ? '' : ` weight="${exactly(weight)}"`}/>`;
  }
  yield '</edges>\n</graph>\n</gexf>';
}

export function* graphmlLines({ graph, nodes, labels }: NetworkContent, given: NodeColumn[]) {
  const ids = nodes.ids.map(escapeXml);
  // The label's key is declared even if unused, or an attribute called "name" would be read back as the label.
  const columns: NodeColumn[] = [{ name: 'label', type: 'text', at: (node) => labels[node] }, ...given];
  yield DECLARATION;
  yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">';
  yield* columns.map(
    ({ name, type }, at) =>
      `<key id="d${at}" for="node" attr.name="${escapeXml(name)}" attr.type="${TYPE_NAMES[type]}"/>`,
  );
  if (graph.outgoing.weights) yield '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>';
  yield `<graph edgedefault="${graph.directed ? '' : 'un'}directed">`;
  for (const [node, id] of ids.entries()) {
    yield `<node id="${id}">${valuesOf(columns, node, (column, text) => `<data key="d${column}">${text}</data>`)}</node>`;
  }
  for (const [source, target, weight] of edgeList(graph)) {
    const ends = `source="${ids[source]}" target="${ids[target]}"`;
    yield weight === undefined
      ? `<edge ${ends}/>`
      : `<edge ${ends}><data key="weight">${exactly(weight)}</data></edge>`;
  }
  yield '</graph>\n</graphml>';
}
