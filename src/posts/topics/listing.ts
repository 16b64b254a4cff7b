import { NONE } from '../../core/columns.ts';
import { rowOf, toPattern } from '../../core/csr.ts';
import type { PostQuery } from '../query.ts';
import { groupOfPost } from '../rows.ts';
import { digestOf } from './digest.ts';
import { trendsOf } from './trends.ts';

/** The topics that some posts are in, with their sizes among those posts. */
export function countTopics(query: PostQuery, posts: Uint32Array) {
  const { study, cards } = query;
  const grouped = posts.filter((post) => groupOfPost(study, post) !== NONE);
  const members = toPattern(
    cards.length,
    grouped.map((post) => groupOfPost(study, post)),
    grouped,
  );
  return cards
    .map(({ name, words, theme }, at) => ({ group: at + 1, name, words, theme, members: rowOf(members, at) }))
    .filter((topic) => topic.members.length > 0)
    .map((topic) => ({ ...topic, posts: topic.members.length, moods: query.countMoods(topic.members) }));
}

/** The same, each with its trend and the most typical of those posts. */
export function listGroups(query: PostQuery, posts: Uint32Array) {
  const digest = digestOf(query);
  const trends = trendsOf(query, posts);
  return countTopics(query, posts).map(({ members, ...topic }) => ({
    ...topic,
    trend: trends?.topics[topic.group - 1],
    digest: digest(members),
  }));
}
