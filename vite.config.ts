import { availableParallelism } from 'node:os';
import { mergeConfig, type UserConfig } from 'vite';
import { defineConfig } from 'vitest/config';
import { assemblyScript } from './build/assemblyscript.ts';
import { declarations } from './build/declarations.ts';
import { licences } from './build/licences.ts';
import { SERVED_POLICY, servedPolicy } from './build/policy.ts';
import { listForPrecache } from './build/precache.ts';
import { singleFile } from './build/single-file.ts';
import { withWorkers } from './build/workers.ts';
import { SlowestFirst } from './build/sequencer.ts';
import { ISOLATION_HEADERS } from './src/offline/headers.ts';

const APP = 'dist/app';
const SERVICE_WORKER = 'service-worker.js';
// For older browsers light-dark() would be rewritten, and would then follow only the system's theme.
const cssTarget = ['chrome123', 'firefox125', 'safari17.5'];

const page = () =>
  withWorkers('fetched', {
    base: './',
    plugins: [servedPolicy()],
    // The polyfill would fetch(), which the policy forbids.
    build: { outDir: APP, cssTarget, chunkSizeWarningLimit: 1500, modulePreload: { polyfill: false } },
    server: { headers: ISOLATION_HEADERS },
    // Found only when a worker first imports it, a package would make the development server reload the page.
    optimizeDeps: { entries: ['index.html', 'src/session/web-session.ts', 'src/runtime/web-helper.ts'] },
  });

/** By `--mode`. The first two add to the page's folder, in this order. */
const OTHER_BUILDS: Record<string, () => UserConfig> = {
  'single-file': () =>
    withWorkers('inline', {
      publicDir: false,
      plugins: [singleFile()],
      build: { outDir: APP, emptyOutDir: false, cssTarget, modulePreload: false },
    }),

  'service-worker': () => ({
    publicDir: false,
    define: { APP_FILES: listForPrecache(APP, SERVICE_WORKER), POLICY: JSON.stringify(SERVED_POLICY) },
    build: {
      outDir: APP,
      emptyOutDir: false,
      rolldownOptions: {
        input: 'src/offline/service-worker/main.ts',
        output: { format: 'iife', entryFileNames: SERVICE_WORKER },
      },
    },
  }),

  node: () => ({
    publicDir: false,
    plugins: [assemblyScript(), licences()],
    // Bundled, the program starts several times faster than it would from thousands of small modules.
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: 'node26',
      outDir: 'dist/node',
      rolldownOptions: {
        // Named here, an optional package need not be installed for the build to pass.
        external: ['webgpu', 'open', '@napi-rs/canvas'],
        input: {
          index: 'src/index.ts',
          cli: 'src/cli/main.ts',
          helper: 'src/runtime/node-helper.ts',
          probe: 'src/runtime/node-probe.ts',
        },
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  }),

  'web-library': () =>
    withWorkers('inline', {
      publicDir: false,
      build: { outDir: 'dist/web', lib: { entry: 'src/index.ts', formats: ['es'], fileName: 'index' } },
    }),

  types: declarations,
};

/** On a slow machine, `npm start` would bury its address under tables of plugin times. */
const QUIET = { rolldownOptions: { checks: { bundlerTimings: false } } };

export default defineConfig(({ mode }) => ({
  ...mergeConfig((OTHER_BUILDS[mode] ?? page)(), { build: QUIET, worker: QUIET }),
  test: {
    include: ['test/**/*.test.js'],
    globalSetup: 'test/support/setup.js',
    sequence: { sequencer: SlowestFirst },
    // Many tests wait on one thread of a browser or a command, so every core can take a file.
    maxWorkers: Math.min(4, availableParallelism()),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
