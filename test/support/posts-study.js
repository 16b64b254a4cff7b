import { PostQuery } from '../../src/posts/query.ts';
import { checkStudy, studyPosts } from '../../src/posts/study.ts';
import { mapShards } from '../../src/runtime/map.ts';
import { openCompute } from './compute.js';
import { read } from './data.js';

export const tools = {
  compute: await openCompute('cpu'),
  map: (name, shards, job) => mapShards(name, shards, [], job),
  job: {},
  seed: 1,
};

export const readPosts = (contents) => read(contents, { as: 'posts', encoding: 'utf-8' });

export const studyOf = async (contents, options = {}, more = {}) =>
  new PostQuery(await studyPosts(await readPosts(contents), checkStudy(options), tools, more));
