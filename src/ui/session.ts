import { expose, wrap } from 'comlink';
import type { Session } from '../workers/session.ts';
import { startHelper } from '../workers/web-helpers.ts';
import SessionWorker from '../workers/web-session.ts?worker';

export const sessionWorker = new SessionWorker();
expose(startHelper, sessionWorker);

/** All reading and computing happens behind this, so the page's thread only draws. */
export const session = wrap<Session>(sessionWorker);
