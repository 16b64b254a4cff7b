import { shortest } from '../core/columns.ts';
import { findEntry } from '../core/csr.ts';
import { InputError } from '../core/errors.ts';
import type { NumericField } from '../core/fields.ts';
import { withoutWeights } from '../core/graph.ts';
import { quote } from '../core/text.ts';
import type { NetworkContent } from '../io/content/network/model.ts';
import { linkRowsOf } from '../io/content/network/subnetwork.ts';
import { prepare, type Prepared } from './shape.ts';

/** Of several rows for one link, the shortest counts. */
function shortestRows({ graph }: Prepared, content: NetworkContent, { name, values: given }: NumericField) {
  const { source, target, mutual } = linkRowsOf(content);
  const values = new Float64Array(graph.outgoing.columns.length).fill(Infinity);
  function offer(from: number, to: number, row: number): void {
    const at = findEntry(graph.outgoing, from, to);
    const length = given instanceof Float32Array ? shortest(given[row]!) : given[row]!;
    if (at < 0) return;
    if (!(length > 0 && length < Infinity)) {
      const ends = [from, to].map((node) => quote(content.nodes.ids[node]!)).join(' to ');
      throw new InputError(`Each length must be above zero, but the link from ${ends} has no such ${quote(name)}.`);
    }
    values[at] = Math.min(values[at]!, length);
  }
  source.forEach((from, row) => {
    offer(from, target[row]!, row);
    if (!graph.directed || mutual?.[row]) offer(target[row]!, from, row);
  });
  return values;
}

/**
 * The graph as the measures take it, with each link's length if `paths` asks for one. Weights that are lengths are no
 * strengths, so every other measure then counts links alike.
 */
export function prepareWithLengths(content: NetworkContent, paths: string, distance?: NumericField): Prepared {
  const prepared = prepare(content.graph);
  const { graph, unit } = prepared;
  const { weights } = graph.outgoing;
  if (paths === 'strengths' && weights) {
    const values = Float64Array.from(weights, (weight) => 1 / shortest(weight * unit));
    return { ...prepared, lengths: { name: '1 / weight', values } };
  }
  if (paths !== 'lengths') return prepared;
  if (distance)
    return { ...prepared, lengths: { name: quote(distance.name), values: shortestRows(prepared, content, distance) } };
  const { weight } = linkRowsOf(content);
  if (!weight)
    throw new InputError('For paths to add up lengths, the links need weights or a column named as a distance.');
  const values = shortestRows(prepared, content, { type: 'number', name: 'weight', values: weight });
  return { ...prepare(withoutWeights(graph)), shape: prepared.shape, lengths: { name: 'the weights', values } };
}
