import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

export const LICENCES = 'licences.md';
const MODEL_NOTICE = 'src/posts/sentiment/built-in/NOTICE.md';

/** The folders of the packages that this process has bundled. Vite's own list would leave out those in workers. */
const bundled = new Set<string>();

function describeBundled(): string {
  // Hundreds of small packages share one text.
  const namesByText = new Map<string, string[]>();
  for (const folder of [...bundled].sort()) {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const text = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|copying|copyright|notice)/i.test(file))
      .map((file) => readFileSync(join(folder, file), 'utf8').trim())
      .join('\n\n');
    namesByText.set(text, [...(namesByText.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const sections = Array.from(namesByText, ([text, names]) => `## ${names.join(', ')}\n\n${text}\n`);
  const own = [`## Frobenius\n\n${readFileSync('LICENSE', 'utf8')}`, readFileSync(MODEL_NOTICE, 'utf8')];
  return ['# Licences\n', ...own, ...sections].join('\n');
}

/** Notes the packages in a bundle. A worker's are listed by the bundle that starts it. */
export function licences({ isWorker = false } = {}): Plugin {
  return {
    name: 'licences',
    generateBundle(_options, bundle) {
      for (const id of Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))) {
        const folder = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/'));
        if (folder && !id.startsWith('\0')) bundled.add(folder[0]);
      }
      if (!isWorker) this.emitFile({ type: 'asset', fileName: LICENCES, source: describeBundled() });
    },
  };
}
