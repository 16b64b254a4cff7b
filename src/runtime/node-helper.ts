import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { parentPort } from 'node:worker_threads';
import { helper } from './helper.ts';

expose(helper, nodeEndpoint(parentPort!));
