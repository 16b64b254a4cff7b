import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ROOT, scratchFile } from './paths.js';

/** The example that the manual says to save at a path, with its imports resolved from there. */
export function importExample(path) {
  const manual = readFileSync(join(ROOT, 'docs/extending.md'), 'utf8');
  const [, code] = /^`:\s+```ts\n([^]*?)```/.exec(manual.slice(manual.indexOf(path) + path.length));
  const resolved = code.replace(/(?<=from )'(.*)'/g, (_, from) =>
    JSON.stringify(join(ROOT, from.startsWith('.') ? posix.dirname(path) : 'node_modules', from)),
  );
  return import(scratchFile('example.ts', resolved));
}
