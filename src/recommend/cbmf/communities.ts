import { type Communities, findCommunities } from '../../algorithms/graph/communities.ts';
import { concatenate, gather, NONE, orderDescending, passing, sequence, tally } from '../../core/columns.ts';
import { type Adjacency, degreeOf, groupLinks } from '../../core/graph.ts';
import { checkpoint, inTurns, type Job } from '../../core/job.ts';
import { gatherRatings, type Ratings } from '../../core/ratings.ts';

const MOST_SEARCHES = 7;

/** Each user's and item's community, numbered from the largest. One with no ratings has `NONE`. */
export interface Membership {
  count: number;
  users: Uint32Array;
  items: Uint32Array;
}

/** Joins the smallest community to the one that it is most tied to for its size, until `wanted` are left. */
async function mergeDown({ count, between }: Communities, wanted: number, job: Job): Promise<Uint32Array> {
  const into = sequence(count);
  const strength = Float64Array.from(between.strength);
  const largerFirst = (a: number, b: number) => strength[b]! - strength[a]! || b - a;
  // A high resolution can leave every user alone, so the order is kept up and not found again for each merge.
  const alive = Array.from(into.filter((part) => strength[part]! > 0)).sort(largerFirst);
  function placeOf(part: number): number {
    let low = 0;
    let high = alive.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (largerFirst(alive[middle]!, part) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  const members = Array.from(into, (part) => [part]);
  await inTurns(alive.length - wanted, job, () => {
    const smallest = alive.pop()!;
    const ties = new Map([[alive.at(-1)!, Number.MIN_VALUE]]);
    for (const part of members[smallest]!) {
      for (let at = between.start[part]!; at < between.start[part + 1]!; at++) {
        const other = into[between.columns[at]!]!;
        if (other !== smallest) ties.set(other, (ties.get(other) ?? 0) + between.weights![at]! / strength[other]!);
      }
    }
    let target = NONE;
    let best = 0;
    for (const [other, tie] of ties)
      if (tie > best || (tie === best && other < target)) {
        target = other;
        best = tie;
      }
    for (const part of members[smallest]!) members[(into[part] = target)]!.push(part);
    members[smallest] = [];
    alive.splice(placeOf(target), 1);
    strength[target]! += strength[smallest]!;
    alive.splice(placeOf(target), 0, target);
  });
  return into;
}

/** The communities at about the lowest resolution that gives `wanted` of a fair size. */
async function atLeast(links: Adjacency, wanted: number, find: (resolution: number) => Promise<Communities>) {
  let low = 0;
  let high = Infinity;
  let found = undefined as Communities | undefined;
  for (let search = 0, resolution = 1; search < MOST_SEARCHES; search++) {
    const tried = await find(resolution);
    const count = tried.between.strength.filter((strength) => strength > links.columns.length / wanted / 20).length;
    if (count >= wanted || high === Infinity) found = tried;
    if (count === wanted || (count > wanted && search === 0)) break;
    [low, high] = count > wanted ? [low, resolution] : [resolution, high];
    resolution = high === Infinity ? 2 * low : Math.sqrt(low * high);
  }
  return found!;
}

/** Louvain on the graph that links each user to the items that they rated. */
export async function findMembership(
  { users, items, user, item }: Ratings,
  wanted: number | undefined,
  seed: number,
  job: Job,
): Promise<Membership> {
  const itemNodes = item.map((index) => users + index);
  await checkpoint(job);
  const links = groupLinks(users + items, concatenate(user, itemNodes), concatenate(itemNodes, user));
  const find = (resolution: number) =>
    findCommunities(links, { method: 'louvain', resolution }, seed, { signal: job.signal });
  const found = await (wanted ? atLeast(links, wanted, find) : find(1));
  const into = await mergeDown(found, wanted ?? Infinity, job);
  const partOf = gather(into, found.partOf);
  const sizes = tally(
    partOf.filter((_, node) => degreeOf(links, node) > 0),
    found.count,
  );
  const numbers = new Uint32Array(found.count);
  orderDescending(sizes).forEach((part, number) => (numbers[part] = sizes[part] ? number : NONE));
  const numbered = partOf.map((part) => numbers[part]!);
  return { count: sizes.filter(Boolean).length, users: numbered.slice(0, users), items: numbered.slice(users) };
}

export const isInside = ({ users, items }: Membership, user: number, item: number) =>
  users[user] === items[item] && users[user] !== NONE;

/** The ratings whose user and item are in one community. */
export function ratingsInside(membership: Membership, ratings: Ratings): Ratings {
  const { user, item } = ratings;
  return gatherRatings(
    ratings,
    passing(user.length, (row) => isInside(membership, user[row]!, item[row]!)),
  );
}
