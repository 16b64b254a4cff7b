import { dts } from 'rolldown-plugin-dts';
import { createLogger, type UserConfig } from 'vite';
import manifest from '../package.json' with { type: 'json' };

/** The package's types as one file, which holds only what the entry reaches and imports only what users install. */
export const declarations = (): UserConfig => ({
  publicDir: false,
  plugins: [dts({ dtsOnly: true, logger: createLogger('warn') })],
  // Vite would compile the declarations as code.
  oxc: false,
  build: {
    outDir: 'dist/types',
    minify: false,
    lib: { entry: 'src/index.ts', formats: ['es'], fileName: () => 'index.d.ts' },
    rolldownOptions: { external: Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/|$)`)) },
  },
});
