import { largestAt } from '../../../core/columns.ts';
import { Dictionary } from '../../../core/dictionary.ts';
import { InputError } from '../../../core/errors.ts';
import { plural, quote } from '../../../core/text.ts';
import type { Note, ReadOptions } from '../../options.ts';
import type { Guess } from '../../roles/guess.ts';
import { namesASummary } from '../../roles/names.ts';
import type { Ledger } from '../../table/ledger.ts';
import type { Descriptions } from '../descriptions.ts';
import { freeName, inferType } from './attributes.ts';
import { withNodes } from './content.ts';
import type { NetworkContent, Nodes } from './model.ts';

/** One node a row: an id, perhaps a label, and an attribute for every other column. */
export function toNodeTable({ ids, columns, ...rest }: Descriptions) {
  return { nodes: ids, attributes: columns.map((column) => ({ ...column, type: inferType(column.values) })), ...rest };
}

/** Options under which a table's first rows name the network's nodes: the right column, and no header taken for a row. */
export function fitToNodes({ rows, plan }: Guess, { nodes }: Nodes, options: ReadOptions): ReadOptions {
  const isNode = (cell = '') => nodes.indexOf(cell) >= 0;
  const matches = Array.from(
    { length: plan.width },
    (_, column) => rows.filter((cells) => isNode(cells[column])).length,
  );
  const guessed = plan.roles.node ?? 0;
  const column = options.columns?.node || matches[guessed]! > 0 ? guessed : largestAt(matches);
  const hasHeader =
    !plan.header &&
    rows.length > 2 &&
    !isNode(rows[0]![column]) &&
    matches[column] === rows.length - 1 &&
    !/^\d+$/.test(rows[0]![column]!);
  const columns =
    column === guessed || matches[column] === 0 ? options.columns : { ...options.columns, node: column + 1 };
  return { ...options, columns, header: options.header ?? (hasHeader || undefined) };
}

type NodeTable = Nodes & { ledger: Ledger; rows: { merged: number } };

function account({ ledger, rows }: NodeTable, matched: number, added: number, unlisted: number): Note {
  const faults = ledger
    .summarize()
    .map(({ count, reason, line }) => `${plural(count, 'row')} (${reason}, first on line ${line})`);
  if (rows.merged > 0) faults.push(`${plural(rows.merged, 'row')} with an earlier row's id`);
  const text = [
    `The node table describes ${plural(matched, 'node')} of the network${added > 0 ? ` and adds ${plural(added, 'node')} with no links` : ''}.`,
    unlisted > 0 ? `It lacks ${plural(unlisted, 'node')}.` : '',
    faults.length > 0 ? `Left out of it: ${faults.join('; ')}.` : '',
  ];
  return { text: text.filter(Boolean).join(' '), unsure: faults.length > 0 || (added > 0 && unlisted > 0) };
}

/** The network with a table's labels, attributes and further nodes. A table that matches no node changes nothing. */
export function joinNodes(network: NetworkContent, table: NodeTable) {
  const nodes = new Dictionary(network.nodes.ids);
  const foot = table.nodes.ids.at(-1) ?? '';
  const endsWithTotals = namesASummary(foot) && nodes.indexOf(foot) < 0;
  const listed = table.nodes.ids.slice(0, endsWithTotals ? -1 : undefined);
  // A table for a two-mode network also lists the side that a projection leaves out.
  const placeOf = listed.map((id) => (network.isDerived ? nodes.indexOf(id) : nodes.add(id)));
  const added = nodes.size - network.nodes.size;
  const matched = placeOf.filter((node) => node >= 0).length - added;
  if (matched === 0) {
    const examples = ({ ids }: Dictionary) => ids.slice(0, 2).map(quote).join(', ');
    throw new InputError(
      `None of its ids (${examples(table.nodes)}, …) is a node of the network (${examples(network.nodes)}, …).`,
    );
  }
  function spread(values: (string | undefined)[], onto: (string | undefined)[] = []) {
    const placed = Array.from(nodes.ids, (_, node) => onto[node]);
    placeOf.forEach((node, row) => node >= 0 && (placed[node] = values[row] ?? placed[node]));
    return placed;
  }
  const taken = new Set(network.attributes.map(({ name }) => name.toLowerCase()));
  const attributes = table.attributes.map(({ name, type, values }) => ({
    name: freeName(name, taken),
    type,
    values: spread(values),
  }));
  return {
    network: {
      ...network,
      nodes,
      labels: spread(table.labels, network.labels),
      attributes: [...network.attributes, ...attributes],
      graph: withNodes(network.graph, nodes.size),
    } satisfies NetworkContent,
    matched,
    note: account(table, matched, added, network.nodes.size - matched),
  };
}
