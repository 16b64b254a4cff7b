import { readFile } from '../../src/io/read.ts';
import { mapShards } from '../../src/workers/map.ts';
import { PostsSession } from '../../src/workers/posts-session.ts';
import { openCompute } from './compute.js';

const compute = await openCompute('cpu');
const engine = {
  map: (name, shards, job) => mapShards(name, shards, [], job),
  readAs: (as, file, options) => readFile(file, { ...options, as }),
};

/** The worker's side of the Posts workspace on this thread, after its first run. */
export async function openSession(contents, read = {}, analysis = { only: ['sentiment', 'relevance'] }) {
  const [part, file] = [new PostsSession(engine), new File([contents], 'posts.csv')];
  let own;
  async function run(changes, onProgress) {
    if (changes.read) own = await engine.readAs('posts', file, { encoding: 'utf-8', ...changes.read });
    return (await part.run(own, { file, analysis, sameFile: true, ...changes }, compute, { onProgress }, () => {}))
      .posts;
  }
  const moods = async () => (await part.page({}, 0, Infinity)).rows.map(({ mood }) => mood);
  return { part, run, moods, first: await run({ read }) };
}
