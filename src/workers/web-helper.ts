import { expose } from 'comlink';
import { helper } from './helper.ts';

expose(helper);
