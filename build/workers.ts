import { resolve } from 'node:path';
import type { Plugin, UserConfig } from 'vite';
import { assemblyScript } from './assemblyscript.ts';
import { licences } from './licences.ts';

const SUFFIX = '?worker';
const STARTER = resolve('src/runtime/web-start.ts');
/** What `offline/without-eval.ts` does for the page. An import would come too late in a worker, whose shared chunks run first. */
const WITHOUT_EVAL = 'globalThis.__zod_globalConfig ??= { jitless: true };';

/** Decides what `import Start from './file.ts?worker'` gives: a script that is fetched, or one that is carried as text. */
function workerImports(isInline: boolean): Plugin {
  return {
    name: 'worker-imports',
    apply: 'build',
    enforce: 'pre',
    load(id) {
      if (!id.endsWith(SUFFIX)) return;
      const from = (query: string) => JSON.stringify(`${id}&${query}`);
      return isInline
        ? `export { default } from ${from('inline')};`
        : `import url from ${from('url')};
           import { startUnderPolicy } from ${JSON.stringify(STARTER)};
           export default function () { return startUnderPolicy(url); }`;
    },
  };
}

/** Keeps shared code out of a worker's entry script. Safari runs that script again if a later chunk imports it. */
const bareEntry: Plugin = {
  name: 'bare-entry',
  options: (options) => ({ ...options, preserveEntrySignatures: 'strict' }),
};

/** stdlib asks `eval` whether there are generators. The page's policy says no, and the browser reports the asking. */
const withoutGeneratorProbe: Plugin = {
  name: 'without-generator-probe',
  load: (id) => (/assert-has-generator-support.lib.main\.js$/.test(id) ? 'module.exports = () => false;' : undefined),
};

/**
 * The settings that every browser build shares. An inline worker is one classic script, dynamic imports included:
 * `file://` allows no other kind, and another project's bundler cannot lose it.
 */
export function withWorkers(kind: 'fetched' | 'inline', config: UserConfig): UserConfig {
  const plugins = (isWorker: boolean) => [
    assemblyScript(),
    withoutGeneratorProbe,
    workerImports(kind === 'inline'),
    licences({ isWorker }),
  ];
  return {
    ...config,
    plugins: [...plugins(false), ...(config.plugins ?? [])],
    worker: {
      format: kind === 'inline' ? 'iife' : 'es',
      plugins: () => [...plugins(true), ...(kind === 'fetched' ? [bareEntry] : [])],
      // Hundreds of copies of one notice, which the list of licences has.
      rolldownOptions: { output: { comments: false, banner: WITHOUT_EVAL } },
    },
  };
}
