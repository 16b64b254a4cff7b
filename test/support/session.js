import { Engine } from '../../src/runtime/engine.ts';
import { Session } from '../../src/session/session.ts';

/** The page's side of the jobs, on this thread and its CPU. */
export const newSession = () => new Session(new Engine({ cores: 1, adapter: async () => 'No GPU is wanted.' }));

/** Runs a recipe to its end, as more work on the open project unless it says otherwise. */
export const runIn = (session, recipe, report = () => {}) =>
  session.run({ read: {}, backend: 'cpu', continues: true, improve: true, ...recipe }, report);
