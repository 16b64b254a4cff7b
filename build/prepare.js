// npm runs this after every install in the checkout too, where `npm start` and `npm test` go on to build for themselves.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join, sep } from 'node:path';

const { npm_command: command, INIT_CWD: calledFrom = '.' } = process.env;
const isPacking = command === 'pack' || command === 'publish';
const isForAnotherProject = !(realpathSync(calledFrom) + sep).startsWith(realpathSync('.') + sep);

/** A global install from git first links its target to npm's temporary clone, then unpacks there and loses it all. */
function unlinkTemporaryClone() {
  const { npm_config_global: isGlobal, npm_config_global_prefix: prefix } = process.env;
  if (isGlobal !== 'true' || !prefix || !basename(realpathSync('.')).startsWith('git-clone')) return;
  const target = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'frobenius');
  if (!existsSync(target) || realpathSync(target) !== realpathSync('.')) return;
  unlinkSync(target);
  mkdirSync(target);
}

if (isPacking || isForAnotherProject) {
  // Standard output is for the name of the packed file.
  const run = (script) => execSync(`npm run -s ${script}`, { stdio: ['ignore', process.stderr, process.stderr] });
  unlinkTemporaryClone();
  if (!existsSync('node_modules/vite')) run('setup');
  run('build');
}
