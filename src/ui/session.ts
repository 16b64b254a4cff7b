import { expose, wrap } from 'comlink';
import { startHelper } from '../runtime/web-helpers.ts';
import type { Session } from '../session/session.ts';
import SessionWorker from '../session/web-session.ts?worker';

export const sessionWorker = new SessionWorker();
expose(startHelper, sessionWorker);

/** All reading and computing happens behind this, so the page's thread only draws. */
export const session = wrap<Session>(sessionWorker);
/** The queries of the results in view, under the id of their workspace. */
export const results = session.results;
