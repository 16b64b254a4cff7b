import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { frobenius, json } from '../support/cli.js';
import { syntheticRows, toText } from '../support/data.js';
import { makePosts } from '../support/make-posts.js';
import { CLI, ROOT, scratchFile, scratchFolder } from '../support/paths.js';

const LIBRARY = pathToFileURL(join(ROOT, 'dist/node/index.js')).href;
const { evaluate, inspect, network, recommend } = await import(LIBRARY);

const RECORD = '.frobenius-results.json';
const BASELINE = { model: 'baseline', backend: 'cpu' };
const ratings = scratchFile('ratings.csv', toText(syntheticRows()));
const posts = scratchFile('posts.csv', ['id,time,author,label,text', ...makePosts(200), 'torn,row'].join('\n'));

function ring(prefix, size = 40) {
  const rows = Array.from({ length: size }, (_, node) => `${prefix}${node},${prefix}${(node + 1) % size}`);
  return scratchFile(`${prefix}.csv`, ['source,target', ...rows].join('\n'));
}

const links = ring('ann');
const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]));
const namesOf = (paths) => paths.map((path) => basename(path)).sort();

/** Runs the program in a shell line, where it is `"$@"`. */
const inShell = (line, ...args) =>
  spawnSync('sh', ['-c', line, 'sh', process.execPath, CLI, ...args], { encoding: 'utf8' });

describe('the folder for results', () => {
  test.each([
    ['nodes.csv', ['network', links]],
    ['posts.csv', ['posts', posts]],
    ['rejected-rows.csv', ['inspect', posts]],
    ['predictions.csv', ['evaluate', ratings, '--model', 'baseline']],
    ['comparison.csv', ['compare', ratings, '--models', 'baseline,popular']],
    ['recommendations.csv', ['recommend', ratings, '--model', 'baseline']],
  ])("keeps the user's own %s, unless told to overwrite", async (name, command) => {
    const out = scratchFolder();
    for (const own of [name, 'notes.txt']) writeFileSync(join(out, own), 'mine');
    const { status, stderr } = await frobenius([...command, '--out', out]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(`^error: .*${name} is not among.*--overwrite.*\n$`)]);
    expect(contentsOf(out)).toEqual({ [name]: 'mine', 'notes.txt': 'mine' });
    await json(...command, '--out', out, '--overwrite');
    expect(contentsOf(out)).toMatchObject({ [name]: expect.stringContaining(','), 'notes.txt': 'mine' });
  });

  test("holds only the last run's results, and a record that names no one", async () => {
    const out = scratchFolder();
    await json('posts', posts, '--out', out);
    const { stdout } = await frobenius(['posts', posts, '--out', out, '--pseudonymise', '--format', 'xlsx']);
    expect(stdout).toContain(`Removed ${join(out, 'authors.csv')}`);
    expect(readdirSync(out).filter((name) => name.endsWith('.csv'))).toEqual([]);

    const { written, removed } = await network(links, { out });
    expect(namesOf(removed)).toContain('authors.xlsx');
    expect(readdirSync(out).sort()).toEqual([RECORD, ...namesOf(written)]);
    expect(JSON.parse(readFileSync(join(out, RECORD), 'utf8'))).toEqual({
      sha256: Object.fromEntries(namesOf(written).map((name) => [name, expect.stringMatching(/^[\da-f]{64}$/)])),
    });
    await inspect(links, { out });
    expect(readdirSync(out)).toEqual([]);
  });

  test('is refused before the work for a changed result, a namesake, or a path that is no folder', async () => {
    const [out, other, stages] = [scratchFolder(), scratchFolder(), []];
    const onProgress = ({ stage }) => stages.push(stage);
    await network(links, { out });
    // The size stays the same.
    writeFileSync(join(out, 'nodes.csv'), readFileSync(join(out, 'nodes.csv'), 'utf8').replace('ann1', 'bob1'));
    const before = contentsOf(out);
    await expect(network(links, { out, onProgress })).rejects.toThrow('nodes.csv has changed');
    await expect(evaluate(ratings, { ...BASELINE, out, onProgress })).rejects.toThrow('nodes.csv has changed');
    symlinkSync(ratings, join(other, 'nodes.csv'));
    await expect(network(links, { out: other, onProgress })).rejects.toThrow('nodes.csv is not among');
    await expect(network(links, { out: ratings, onProgress })).rejects.toThrow('is a file');
    mkdirSync(join(other, 'network.gexf'));
    await expect(network(links, { out: other, overwrite: true, onProgress })).rejects.toThrow('is a folder');
    expect([stages, contentsOf(out)]).toEqual([[], before]);
  });

  test('keeps a file that the user made during the work', async () => {
    const out = scratchFolder();
    const onProgress = () => writeFileSync(join(out, 'nodes.csv'), 'mine');
    await expect(network(links, { out, onProgress })).rejects.toThrow('nodes.csv is not among');
    expect(contentsOf(out)).toEqual({ 'nodes.csv': 'mine' });
  });

  test("never loses an input, though it is an earlier run's result, nor a file that a record points at", async () => {
    const out = scratchFolder();
    await json('posts', posts, '--out', out);
    const [mentions, before] = [join(out, 'mentions.csv'), contentsOf(out)];
    await expect(network(mentions, { out })).rejects.toThrow('is an input of this job');
    const { written } = await network(mentions, { out, overwrite: true });
    expect(readdirSync(out).sort()).toEqual([RECORD, ...namesOf([...written, mentions])]);
    expect(contentsOf(out)['mentions.csv']).toBe(before['mentions.csv']);

    mkdirSync(join(out, 'inner'));
    writeFileSync(join(out, 'inner', RECORD), JSON.stringify({ sha256: { '../mentions.csv': '' } }));
    await network(links, { out: join(out, 'inner'), overwrite: true });
    expect(existsSync(mentions)).toBe(true);
  });

  test('and the project are those of one run, when several run at once', async () => {
    const [out, save] = [scratchFolder(), join(scratchFolder(), 'both')];
    const files = ['ann', 'bob', 'cat', 'dan'].map((prefix) => ring(prefix, 600));
    await Promise.all([
      ...files.slice(0, 2).map((file) => json('network', file, '--out', out, '--save', save)),
      ...files.slice(2).map((file) => network(file, { out, save })),
    ]);
    const again = scratchFolder();
    await network(`${save}.frobenius`, { out: again });
    expect(contentsOf(out)).toEqual(contentsOf(again));
    expect(readdirSync(join(save, '..'))).toEqual(['both.frobenius']);
  });

  test('is unchanged by a run that fails, or whose disk fills', async () => {
    const out = scratchFolder();
    await recommend(ratings, { ...BASELINE, out });
    const before = contentsOf(out);
    await expect(recommend(ratings, { ...BASELINE, out, top: 3, describe: 'a film' })).rejects.toThrow(/./);
    const { status, stderr } = inShell('ulimit -f 12; exec "$@"', 'network', links, '--out', out);
    expect([status, stderr]).toEqual([2, `error: ${out}: File too large.\n`]);
    expect(contentsOf(out)).toEqual(before);
  });

  test.each(['SIGINT', 'SIGKILL'])('keeps the earlier results at %s in the middle of writing', async (signal) => {
    const out = scratchFolder();
    await network(links, { out });
    const before = contentsOf(out);
    const program = `
      import { readdirSync } from 'node:fs';
      import { network } from '${LIBRARY}';
      const [file, out] = process.argv.slice(2);
      const watch = setInterval(() => {
        if (!readdirSync(out, { recursive: true }).some((path) => /partial.*gexf|gexf.*partial/.test(path))) return;
        clearInterval(watch);
        process.kill(process.pid, '${signal}');
      }).unref();
      await network(file, { out, only: ['pagerank'] });`;
    const child = spawn(process.execPath, [scratchFile('run.mjs', program), ring('bob', 20_000), out]);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    // What a killed run could not clear away, the next one does.
    expect(readdirSync(out).some((name) => name.includes('partial'))).toBe(signal === 'SIGKILL');
    await expect(inspect(scratchFile('empty.csv', ''), { out })).rejects.toThrow(/empty/);
    expect(contentsOf(out)).toEqual(before);
  });
});

test('--save replaces a project, and another file only when told to overwrite', async () => {
  const [save, stages] = [scratchFile('mine.frobenius', 'mine'), []];
  await expect(network(links, { save, onProgress: (step) => stages.push(step) })).rejects.toThrow('is not a project');
  expect([stages, readFileSync(save, 'utf8')]).toEqual([[], 'mine']);
  await json('network', links, '--save', save, '--overwrite');
  await json('network', ring('bob', 9), '--save', save);
  expect((await inspect(save)).nodes).toBe(9);
});

describe('standard output', () => {
  test.skipIf(!existsSync('/dev/full')).each([[['inspect', links]], [['--help']]])('on a full disk: %j', (args) => {
    const { status, stderr } = inShell('exec "$@" > /dev/full', ...args);
    expect([status, stderr]).toEqual([2, 'error: Standard output: No space left on device.\n']);
  });

  test('is not cut off in silence when its file can grow no more', () => {
    const line = `ulimit -f 1; exec "$@" > '${scratchFile('result.json', '')}'`;
    const { status, stderr } = inShell(line, 'network', links, '--json');
    expect([status, stderr]).toEqual([2, 'error: Standard output: File too large.\n']);
  });

  test('may be closed by its reader, and the files are still written', async () => {
    const out = scratchFolder();
    const child = spawn(process.execPath, [CLI, 'network', links, '--out', out]);
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
    expect([status, stderr, existsSync(join(out, 'nodes.csv'))]).toEqual([0, [], true]);
  });
});
