// Networks whose links are not in the file: nodes are linked by what they share.
import { append, gather, largest, NONE, passing } from '../../../core/columns.ts';
import { type Pattern, rowOf } from '../../../core/csr.ts';
import { Dictionary } from '../../../core/dictionary.ts';
import { InputError } from '../../../core/errors.ts';
import { type Adjacency, degreeOf, groupLinks, mergeRepeats, transpose, undirectedGraph } from '../../../core/graph.ts';
import { inTurns, type Job } from '../../../core/job.ts';
import { formatCount, plural, quote } from '../../../core/text.ts';
import { MOST_ROWS } from '../../limits.ts';
import type { Note } from '../../options.ts';
import { findLists } from '../../table/lists.ts';
import type { Table } from '../../table/columns.ts';
import type { Links, NetworkContent } from './model.ts';
import { gatherNodes } from './subnetwork.ts';

export const UNDIRECTED = {
  directed: false,
  note: { text: 'Read as undirected, because sharing has no direction.', option: 'directed' } satisfies Note,
};

const tooManyPairs = (cause: string) =>
  new InputError(`That would make more than ${formatCount(MOST_ROWS)} links, which is the limit. ${cause}`);

/** Unlike people's names, these are the same in any case. */
const TERMS = /key\s*word|tag|topic|subject|term|categor|genre/i;

/** Each different cell's entries, as nodes. */
function listedNodes(cells: string[], column: string) {
  const nodes = new Dictionary();
  const spellings = new Map<string, string>();
  const isTerms = TERMS.test(column);
  function spelt(entry: string): string {
    const form = isTerms ? entry.toLowerCase() : entry;
    return (spellings.has(form) ? spellings : spellings.set(form, entry)).get(form)!;
  }
  const lists = findLists(cells) ?? cells.map((cell) => cell.split(/[;|]| and /).map((entry) => entry.trim()));
  return { nodes, lists: lists.map((list) => [...new Set(list.filter(Boolean).map((own) => nodes.add(spelt(own))))]) };
}

/** A link for each pair of names in a cell of the source column. */
export function linksOfLists({ texts, lines, ledger, notes }: Table, column: string): Links {
  const { dictionary, indices } = texts.source!;
  const { nodes, lists } = listedNodes(dictionary.ids, column);
  const pairs = indices.reduce((total, cell) => total + (lists[cell]!.length * (lists[cell]!.length - 1)) / 2, 0);
  if (pairs > MOST_ROWS) throw tooManyPairs('Leave out the rows with the longest lists.');
  if (pairs === 0)
    throw new InputError(`No cell of ${quote(column)} lists two names. Separate them with ";", "|" or ",".`);
  const links = { lines: new Uint32Array(pairs), source: new Uint32Array(pairs), target: new Uint32Array(pairs) };
  let link = 0;
  indices.forEach((cell, row) => {
    lists[cell]!.forEach((node, place, list) => {
      for (let earlier = 0; earlier < place; earlier++, link++) {
        links.lines[link] = lines[row]!;
        links.source[link] = Math.min(node, list[earlier]!);
        links.target[link] = Math.max(node, list[earlier]!);
      }
    });
  });
  notes.push({
    text: `Two names are linked if a cell of ${quote(column)} lists both. A link's weight is the number of such cells.`,
    option: 'linksFrom',
  });
  return { ...links, nodes, labels: [], attributes: [], ledger, notes, listCount: lines.length };
}

/** How many groups each pair of members shares: the product of the membership matrix with its transpose. */
async function sharedGroups(groupsOf: Pattern, membersOf: Pattern, job: Job): Promise<Adjacency> {
  const members = groupsOf.start.length - 1;
  const shared = new Float32Array(members);
  const start = new Uint32Array(members + 1);
  let columns: Uint32Array = new Uint32Array();
  let weights: Float32Array = new Float32Array();
  await inTurns(members, job, (member) => {
    const met: number[] = [];
    for (const group of rowOf(groupsOf, member))
      for (const other of rowOf(membersOf, group)) if (other !== member && shared[other]!++ === 0) met.push(other);
    const row = Uint32Array.from(met).sort();
    if (columns.length + row.length > 2 * MOST_ROWS) throw tooManyPairs('Try the other side.');
    columns = append(columns, row, 2 * columns.length);
    weights = append(weights, gather(shared, row), 2 * weights.length);
    start[member + 1] = columns.length;
    for (const other of met) shared[other] = 0;
  });
  return { start, columns: columns.slice(), weights: weights.some((count) => count > 1) ? weights.slice() : undefined };
}

/** The nodes of one column, linked by the nodes of the other that they share. Links of negative weight are left out. */
export async function project(links: Links, side: 'source' | 'target', job: Job): Promise<NetworkContent> {
  const { nodes, weight, ledger, notes, period } = links;
  const rows = passing(links.source.length, (row) => !weight || weight[row]! > 0);
  const own = gather(links[side], rows);
  const other = gather(links[side === 'source' ? 'target' : 'source'], rows);
  const placeOf = new Uint32Array(nodes.size).fill(NONE);
  for (const node of own) placeOf[node] = 0;
  const members = passing(nodes.size, (node) => placeOf[node] === 0);
  if (members.length === 0) throw new InputError('There are no links of positive weight to project.');
  members.forEach((node, place) => (placeOf[node] = place));
  const membersOf = mergeRepeats(transpose(groupLinks(members.length, gather(placeOf, own), other), nodes.size));
  const longest = largest(membersOf.start.subarray(1).map((_, group) => degreeOf(membersOf, group)));
  if ((longest * (longest - 1)) / 2 > MOST_ROWS) throw tooManyPairs('Try the other side.');
  const graph = undirectedGraph(await sharedGroups(transpose(membersOf, members.length), membersOf, job));
  notes.push(UNDIRECTED.note, {
    text: `Only the ${plural(members.length, 'node')} of the ${side} column are kept. A link's weight is the number of nodes of the other column that its ends share.`,
    option: 'project',
  });
  if (other.some((node) => placeOf[node] !== NONE)) {
    const text = 'Some nodes are in both columns. If the two sides are mixed up, put each in its own column.';
    notes.push({ text, option: 'project', unsure: true });
  }
  const { attributes, ...named } = gatherNodes({ ...links, positions: undefined }, members);
  const distinct = membersOf.columns.length;
  return {
    ...named,
    attributes: attributes.filter(({ name, values }) => name !== 'side' && values.some(Boolean)),
    graph,
    period,
    isDerived: true,
    rows: ledger.count(distinct, links.source.length - distinct),
  };
}
