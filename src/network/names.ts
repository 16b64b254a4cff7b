import { NONE } from '../core/columns.ts';
import { shorten } from '../draw/labels.ts';
import type { Nodes } from '../io/content/network/model.ts';
import { type Analysis, leadingValues } from './analysis.ts';
import type { View } from './view.ts';

const LONGEST_NAME = 34;

export const nodeName = ({ nodes, labels }: Nodes, node: number) => labels[node] ?? nodes.ids[node]!;

/** Each community's two leading members, one after the other. */
function leadersOf(analysis: Analysis): Uint32Array {
  const { partOf, count } = analysis.communities!;
  const values = leadingValues(analysis);
  const leaders = new Uint32Array(2 * count).fill(NONE);
  const beats = (node: number, place: number) => leaders[place] === NONE || values[node]! > values[leaders[place]!]!;
  partOf.forEach((community, node) => {
    const first = 2 * community;
    if (beats(node, first)) leaders.set([node, leaders[first]!], first);
    else if (beats(node, first + 1)) leaders[first + 1] = node;
  });
  return leaders;
}

function nameAfter(first: string, second?: string): string {
  if (second === undefined) return `${shorten(first)} alone`;
  const both = `${first} & ${second}`;
  if (both.length > LONGEST_NAME) return `Around ${shorten(first)}`;
  return /\p{L}/u.test(both) ? both : `Around ${both}`;
}

/** What each community is called: by the user, or else after its leading members. No two names are the same. */
export function nameCommunities(analysis: Analysis, given: View['names'] = []): string[] {
  const { content, communities } = analysis;
  if (!communities) return [];
  const leaders = leadersOf(analysis);
  const own = new Map(given.map(({ node, name }) => [communities.partOf[content.nodes.indexOf(node)], name]));
  const taken = new Set<string>();
  return Array.from({ length: communities.count }, (_, community) => {
    const [first, second] = Array.from(leaders.subarray(2 * community, 2 * community + 2), (node) =>
      node === NONE ? undefined : nodeName(content, node),
    );
    const wanted = own.get(community) ?? nameAfter(first!, second).replace(/\s+/g, ' ').trim();
    const name = taken.has(wanted) ? `${wanted} (community ${community + 1})` : wanted;
    taken.add(name);
    return name;
  });
}
