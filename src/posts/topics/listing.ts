import { NONE } from '../../core/columns.ts';
import { rowOf, toPattern } from '../../core/csr.ts';
import type { PostQuery } from '../query.ts';
import { groupOfPost } from '../rows.ts';
import { digestOf } from './cards.ts';

/** The topics that some posts are in, with their sizes among those posts. */
export function countTopics(query: PostQuery, posts: Uint32Array) {
  const { study, topicWords, topicNames } = query;
  const grouped = posts.filter((post) => groupOfPost(study, post) !== NONE);
  const members = toPattern(
    topicWords.length,
    grouped.map((post) => groupOfPost(study, post)),
    grouped,
  );
  return topicWords
    .map((words, at) => ({ group: at + 1, name: topicNames[at]!, words, members: rowOf(members, at) }))
    .filter((topic) => topic.members.length > 0)
    .map((topic) => ({ ...topic, posts: topic.members.length, moods: query.countMoods(topic.members) }));
}

/** The same, each with the most typical of those posts. */
export function listGroups(query: PostQuery, posts: Uint32Array) {
  const digest = query.study.groups && digestOf(query.study.groups);
  return countTopics(query, posts).map(({ members, ...topic }) => ({
    ...topic,
    digest: digest!(members).map((post) => query.row(post)),
  }));
}
