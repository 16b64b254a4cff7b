import { newSession, runIn } from './session.js';

/** The Posts workspace after its first run. `part` stands for whichever results are in view. */
export async function openSession(contents, read = {}) {
  const session = newSession();
  const file = new File([contents], 'posts.csv');
  function get(_, name) {
    const member = session.results.posts[name];
    return typeof member === 'function' ? member.bind(session.results.posts) : member;
  }
  const part = new Proxy({}, { get });
  async function run({ read: reading = read, ...changes } = {}, onProgress = () => {}) {
    read = reading;
    const recipe = { file, ...changes, read: { as: 'posts', encoding: 'utf-8', ...read } };
    return (await runIn(session, recipe, ({ progress }) => progress && onProgress(progress))).posts;
  }
  const moods = async () => (await part.page({}, 0, Infinity)).rows.map(({ mood }) => mood);
  return { part, run, moods, study: () => session.results.posts.work.study, first: await run() };
}
