import { expose } from 'comlink';
import { helper } from './helper.ts';

addEventListener('message', ({ ports }) => expose(helper, ports[0]), { once: true });
