import { findCommunities, modularityOf } from '../../../algorithms/graph/communities.ts';
import type { Visit } from '../../../algorithms/graph/community-moves.ts';
import { contract, toLevel } from '../../../algorithms/graph/level.ts';
import { renumber } from '../../../algorithms/graph/parts.ts';
import { gather, sum } from '../../../core/columns.ts';
import { adjacencyOf } from '../sketch.ts';
import type { LessonTools } from '../tracer.ts';
import type { State } from './state.ts';

/** A community that a node could join: its members without the node, the node's links to them, and their strength. */
export interface Option {
  community: number;
  members: number[];
  links: number;
  strength: number;
  isOwn: boolean;
  isTaken: boolean;
}

interface Moment {
  level: number;
  /** By node of the drawn graph: the merged node that holds it, and its community, named after a node in it. */
  groupOf: number[];
  communityOf: number[];
  /** Absent at the start of a level. */
  visit?: { members: number[]; strength: number; options: Option[] };
}

/** Louvain, with a frame for each visit to a node and for each merging of communities into nodes. */
export async function trace({ graph, resolution, seed }: State, { job }: LessonTools) {
  const links = adjacencyOf(graph);
  const moments: Moment[] = [];
  let level = 0;
  let groupOf: number[] = [];
  let community: Uint32Array = new Uint32Array();
  /** The name of each of this level's communities. They keep their names, and so their colours, when they merge. */
  let names: number[] = [];
  const nodesWhere = (holds: (group: number) => boolean) => [...groupOf.keys()].filter((node) => holds(groupOf[node]!));

  function onLevel(groups: Uint32Array, labels: Uint32Array): void {
    level += 1;
    groupOf = [...groups];
    community = labels;
    const communityOf = moments.at(-1)?.communityOf ?? groupOf;
    // A label that no merged node starts with is vacant, and takes a name that is not in use.
    const unused = [...groupOf.keys()].filter((name) => !communityOf.includes(name));
    names = Array.from(labels, (_, label) => communityOf[gather(labels, groups).indexOf(label)] ?? unused.pop()!);
    moments.push({ level, groupOf, communityOf });
  }

  function onVisit({ node, strength, from, to, met, totals }: Visit): void {
    const options = [...new Set([from, ...met.labels.subarray(0, met.count), to])].map((label) => ({
      community: names[label]!,
      members: nodesWhere((group) => group !== node && community[group] === label),
      links: met.weight[label]!,
      strength: totals[label]!,
      isOwn: label === from,
      isTaken: label === to,
    }));
    const communityOf = groupOf.map((group) => names[group === node ? to : community[group]!]!);
    moments.push({
      level,
      groupOf,
      communityOf,
      visit: { members: nodesWhere((group) => group === node), strength, options },
    });
  }

  await findCommunities(links, { method: 'louvain', resolution }, seed, job, { onLevel, onVisit });
  const whole = toLevel(links);
  const frames = await Promise.all(
    moments.map(async (moment) => {
      const partition = renumber(Uint32Array.from(moment.communityOf));
      const between = await contract(whole, partition, job);
      const inside = graph.links.length - sum(between.weights!) / 2;
      const squares = sum(between.strength.map((strength) => strength ** 2));
      return {
        ...moment,
        communities: partition.count,
        inside,
        squares,
        modularity: modularityOf(between, resolution),
      };
    }),
  );
  return { frames, links: graph.links.length };
}
