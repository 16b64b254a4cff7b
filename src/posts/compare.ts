import { NONE, orderDescending } from '../core/columns.ts';
import type { Group } from '../filter/groups.ts';
import type { PostQuery } from './query.ts';
import { groupOfPost } from './rows.ts';
import type { Sample } from './sentiment/check.ts';
import { sharesOf, toEstimate } from './sentiment/shares.ts';

const LEAST_Z = 2.58;
const FEWEST_HOLDERS = 3;
/** The prior weighs as much as this many posts. */
const PRIOR_POSTS = 100;

/**
 * The words that more of a group's posts hold than of the others': the z-score of the log odds ratio, with the share among
 * all posts as the prior (Monroe, Colaresi and Quinn, 2008).
 */
function tellingWords(own: Map<number, number>, size: number, all: Map<number, number>, total: number): number[] {
  const tokens = [...own.keys()].filter((token) => own.get(token)! >= FEWEST_HOLDERS);
  const scores = tokens.map((token) => {
    const prior = (PRIOR_POSTS * all.get(token)!) / total;
    const [inside, outside] = [own.get(token)! + prior, all.get(token)! - own.get(token)! + prior];
    const [lackingInside, lackingOutside] = [size + PRIOR_POSTS - inside, total - size + PRIOR_POSTS - outside];
    const variance = 1 / inside + 1 / outside + 1 / lackingInside + 1 / lackingOutside;
    return Math.log((inside * lackingOutside) / (outside * lackingInside)) / Math.sqrt(variance) || 0;
  });
  return Array.from(orderDescending(scores))
    .filter((at) => scores[at]! > LEAST_Z)
    .map((at) => tokens[at]!);
}

function topicsOf(query: PostQuery, posts: Uint32Array) {
  const counts = new Map<number, number>();
  for (const group of posts.map((post) => groupOfPost(query.study, post)))
    if (group !== NONE) counts.set(group, (counts.get(group) ?? 0) + 1);
  return [...counts]
    .sort(([a, first], [b, second]) => second - first || a - b)
    .map(([group, count]) => ({
      group: group + 1,
      name: query.topicNames[group]!,
      count,
      ...toEstimate(count, posts.length),
    }));
}

/** Groups of `posts` side by side. */
export function compare(query: PostQuery, posts: Uint32Array, groups: Group[], top: number, sample?: Sample) {
  const { sentiment, corpus } = query.study;
  const all = query.countHolders(posts);
  return groups.map(({ value, rows }) => ({
    value,
    count: rows.length,
    /** The posts of each class, and last those that are not scored. */
    moods: query.countMoods(rows),
    ...(sentiment ? sharesOf(query, rows, sample) : { shares: [], checked: undefined }),
    topics: topicsOf(query, rows),
    words: tellingWords(query.countHolders(rows), rows.length, all, posts.length)
      .slice(0, top)
      .map((token) => corpus.vocabulary.ids[token]!),
  }));
}

export type ComparedPosts = ReturnType<typeof compare>[number];
