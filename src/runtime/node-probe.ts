// Prints why there is no usable adapter, or nothing if there is one.
import { openDawn } from './dawn.ts';

const adapter = await openDawn().adapter(process.argv[2] === 'true');
process.stdout.write(typeof adapter === 'string' ? adapter : '', () => process.exit());
