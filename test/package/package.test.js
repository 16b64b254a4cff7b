import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launch, openPage } from '../support/browser.js';
import { syntheticRows, toText } from '../support/data.js';
import { staticHost } from '../support/hosting.js';
import { makePosts } from '../support/make-posts.js';
import { BROWSER, ROOT, scratchFile, scratchFolder } from '../support/paths.js';

const PROJECT = scratchFolder();
const PROGRAM = join(PROJECT, 'node_modules/.bin/frobenius');
const TYPESCRIPT = join(ROOT, 'node_modules/typescript/bin/tsc');
const VITE = join(ROOT, 'node_modules/vite/bin/vite.js');
const RESULTS = { leader: 'hub', rmse: expect.closeTo(0.2, 0), posts: 9000, listed: 3 };

/** A user's shell knows nothing of the npm and Vitest that started this test. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV$)/i.test(name)));

const run = (command, args, cwd = PROJECT) =>
  promisify(execFile)(command, args, { cwd, env }).then(
    ({ stdout }) => stdout,
    ({ message, stdout }) => Promise.reject(new Error(`${message}\n${stdout}`)),
  );

/** Starts a server, and returns the address that it prints. */
async function serve(command, args) {
  const server = spawn(command, args, { cwd: PROJECT, env: { ...env, NO_COLOR: '1' } });
  onTestFinished(() => server.kill());
  for (;;) {
    const address = /http:\S+/.exec(await once(server.stdout, 'data'));
    if (address) return address[0];
  }
}

const QUIETLY = ['--offline', '--ignore-scripts', '--no-audit', '--cache', scratchFolder()];

/** With no registry, the required packages come from the checkout and the optional ones are left out. */
async function install(packed, project, others = []) {
  cpSync(join(import.meta.dirname, 'user-project'), project, { recursive: true });
  const required = Object.keys(JSON.parse(readFileSync(join(ROOT, 'package.json'))).dependencies);
  const dependencies = {
    frobenius: `file:${packed}`,
    ...Object.fromEntries([...required, ...others].map((name) => [name, `file:${ROOT}/node_modules/${name}`])),
  };
  writeFileSync(join(project, 'package.json'), JSON.stringify({ type: 'module', dependencies }));
  await run('npm', ['install', '--omit=optional', ...QUIETLY], project);
}

const checkTypes = (flags, project) =>
  run(process.execPath, [TYPESCRIPT, ...`--strict --target es2023 ${flags}`.split(' ')], project);

// Windows starts npm and installed programs only through a shell.
describe.skipIf(process.platform === 'win32')('the packed package, installed in another project', () => {
  let packed;
  beforeAll(async () => {
    packed = join(PROJECT, (await run('npm', ['pack', '--pack-destination', PROJECT, ...QUIETLY], ROOT)).trim());
    await install(packed, PROJECT, ['@types/node']);
  });

  test('runs each command without the optional packages', async () => {
    expect(existsSync(join(PROJECT, 'node_modules/webgpu'))).toBe(false);
    const json = async (...args) => JSON.parse(await run(PROGRAM, [...args, '--json']));
    const ratings = scratchFile('ratings.csv', toText(syntheticRows({ users: 40 })));
    const links = scratchFile('links.csv', 'source,target\na,b\nb,c\nc,a\nc,d\n');
    const posts = scratchFile('posts.csv', ['id,time,author,label,text', ...makePosts(400)].join('\n'));

    expect(await json('inspect', ratings)).toMatchObject({ kind: 'ratings', users: 40 });
    const { device, metrics } = await json('evaluate', ratings, '--model', 'mf');
    expect(device.backend).toBe('cpu');
    await expect(json('evaluate', ratings, '--backend', 'gpu')).rejects.toThrow('"webgpu" is not installed');
    expect(metrics.rmse).toBeLessThan(1.5);
    expect(await run(PROGRAM, ['compare', ratings, '--models', 'baseline,mf'])).toMatch(/RMSE/);
    expect((await json('recommend', ratings, '--model', 'mf', '--user', 'u1')).items).toHaveLength(10);
    expect(await json('posts', posts)).toMatchObject({ posts: 400 });
    expect((await json('paper', 'f-fmcr', posts)).rows.length).toBeGreaterThan(1);
    expect((await json('network', links, '--out', 'results')).written).toContain('results/network.svg');
    await expect(json('network', links, '--backend', 'gpu')).rejects.toThrow(/error: .*"webgpu"/);
  });

  test('serves the app and the single file', async () => {
    const address = await serve(PROGRAM, ['--port', '0', '--no-open']);
    for (const name of ['index.html', 'frobenius.html', 'service-worker.js', 'manifest.webmanifest']) {
      const served = await (await fetch(address + name)).text();
      expect(served === readFileSync(join(ROOT, 'dist/app', name), 'utf8'), name).toBe(true);
    }
  });

  test('the library runs in Node, and its types hold there', async () => {
    await checkTypes(
      '--module nodenext --lib es2023 --types node --rewriteRelativeImportExtensions --outDir built program.ts',
    );
    expect(JSON.parse(await run(process.execPath, ['built/program.js']))).toEqual(RESULTS);
  });

  test("each published declaration holds in a page's project that has only the package's dependencies", async () => {
    const project = scratchFolder();
    await install(packed, project);
    const published = globSync('node_modules/frobenius/**/*.d.ts', { cwd: project });
    expect(published).toContain('node_modules/frobenius/dist/types/index.d.ts');
    // Without --preserveSymlinks, a linked dependency would find the checkout's other packages.
    const flags = '--module preserve --lib es2023,dom --allowImportingTsExtensions --preserveSymlinks --noEmit';
    expect(await checkTypes(`${flags} --skipLibCheck false page.ts ${published.join(' ')}`, project)).toBe('');
  });

  test.skipIf(!BROWSER).each([
    { name: 'the development server', start: () => serve(process.execPath, [VITE, '--host', '127.0.0.1']) },
    {
      name: 'a build',
      async start() {
        await run(process.execPath, [VITE, 'build', '--base', './']);
        return (await staticHost(join(PROJECT, 'dist'))).url;
      },
    },
  ])('the library runs in a Vite app, from $name', async ({ start }) => {
    const browser = await launch();
    onTestFinished(() => browser.close());
    const { page, errors } = await openPage(browser, await start());
    const refusal = expect.stringMatching(/^InputError: .*A browser has no paths or folders/);
    const results = JSON.parse(await page.locator('output').innerText());
    expect(results).toEqual({ ...RESULTS, path: refusal, folder: refusal });
    expect(errors).toEqual([]);
  });
});
