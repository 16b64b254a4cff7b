import { wrap } from 'comlink';
import type { Session } from '../workers/session.ts';

export const sessionWorker = new Worker(new URL('../workers/web-session.ts', import.meta.url), { type: 'module' });

/** All reading and computing happens behind this, so the page's thread only draws. */
export const session = wrap<Session>(sessionWorker);
