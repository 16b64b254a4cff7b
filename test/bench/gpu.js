// One run on a real GPU: the kernel suite, and then the models and centrality beside CUDA, cuSPARSE and the CPU.
import { spawnSync } from 'node:child_process';
import { openAsBlob } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { createServer } from 'vite';
import { makeGraph } from '../support/make-graph.js';
import { ROOT, SWIFTSHADER } from '../support/paths.js';
import { pythonWith } from '../support/python.js';
import { formatMs, median, save, SEED, timeProcess } from './harness.js';
import { runCommand, runPeer, synthetic } from './ratings.js';

const FULL = { models: 2_500_000, ratings: 25_000_000, edges: 32_000_000, epochs: 200, sweeps: 200 };
const SMALL = { models: 10_000, ratings: 10_000, edges: 5000, epochs: 24, sweeps: 4 };
/** No part begins unless it should end within this. */
const MOST_SECONDS = 450;

const ratio = (ours, theirs) => `${(theirs / ours).toFixed(1)}×`;
const printRow = (work, ours, peer, theirs, note = '') =>
  console.log(`| ${[work, formatMs(ours), peer, formatMs(theirs), ratio(ours, theirs), note].join(' | ')} |`);

async function timeOf(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The product's own modules, so that a device and a data set can be used again, warm. */
async function openProduct() {
  const server = await createServer({
    root: ROOT,
    server: { middlewareMode: true, ws: false },
    optimizeDeps: { noDiscovery: true, entries: [] },
    logLevel: 'error',
  });
  const paths = [
    'compute/compute',
    'compute/cpu/machine',
    'compute/gpu/gpu',
    'runtime/engine',
    'runtime/dawn',
    'recommend/choice',
    'recommend/recommender',
    'recommend/tables',
    'network/analysis',
  ];
  const product = {};
  for (const path of paths) Object.assign(product, await server.ssrLoadModule(`/src/${path}.ts`));
  const { adapter } = product.openDawn();
  function startHelper() {
    const worker = new Worker(join(ROOT, 'dist/node/helper.js'));
    return { endpoint: nodeEndpoint(worker), stop: () => void worker.terminate() };
  }
  const platform = { cores: availableParallelism(), adapter, startHelper };
  return {
    ...product,
    server,
    adapter,
    engine: new product.Engine(platform),
    twoCores: new product.Engine(platform, 2),
  };
}

function kernelSuite() {
  const { status } = spawnSync('npx', ['vitest', 'run', 'test/kernels', '--reporter=dot'], {
    cwd: ROOT,
    stdio: 'inherit',
  });
  if (status !== 0) throw new Error('The kernel suite failed, so no time would mean anything.');
}

/** In the second half of a long run: a card that has idled starts at a low clock. */
async function epochTime({ fit, chooseModel }, compute, training, factors, epochs) {
  const ends = [];
  const onProgress = ({ epoch }) => epoch && ends.push(performance.now());
  await fit(compute, training, chooseModel({ model: 'mf', settings: { factors, epochs, penalty: 0.04 } }), {
    onProgress,
  });
  return (ends.at(-1) - ends[epochs / 2 - 1]) / (epochs / 2);
}

async function withoutSubgroups(product, gpu, sizes) {
  const { engine, trainingOf, Compute, Gpu, Machine, adapter } = product;
  const data = await engine.readAs('ratings', await openAsBlob(synthetic(sizes.models).train), {}, {});
  const machine = await Machine.open(1, () => []);
  const plain = new Gpu(machine, () => adapter(false), { subgroups: false });
  const time = async (compute) => epochTime(product, compute, await trainingOf(data, SEED, {}), 128, sizes.epochs);
  printRow(
    '`mf` epoch, 128 factors, no subgroups',
    await time(await Compute.open('gpu', machine, plain)),
    'With subgroups',
    await time(gpu),
  );
  plain.close();
}

/** Each fit is of a fresh `Training`, since a second fit of the same one would be recalled. */
async function againstOwnCpu(
  { engine, twoCores, chooseModel, fit, trainingOf, Recommender, MODEL_TABLES },
  gpu,
  sizes,
) {
  const data = await engine.readAs('ratings', await openAsBlob(synthetic(sizes.models).train), {}, {});
  const cpu = await twoCores.compute('cpu');
  async function fitTime(compute, model, settings) {
    const training = await trainingOf(data, SEED, {});
    return timeOf(() => fit(compute, training, chooseModel({ model, settings }), {}));
  }
  const models = {
    svdpp: [{ epochs: 2 }, {}],
    ials: [{ epochs: 1 }, {}],
    bayes: [{ sweeps: 2 }, { sweeps: sizes.sweeps }],
  };
  for (const [model, [brief, settings]] of Object.entries(models)) {
    await fitTime(gpu, model, brief);
    printRow(
      `\`${model}\` fit`,
      await fitTime(gpu, model, settings),
      'Two CPU cores',
      await fitTime(cpu, model, settings),
    );
  }
  const { fitted, choice } = await Recommender.train(
    gpu,
    data,
    chooseModel({ model: 'mf', settings: { epochs: 2 } }),
    {},
  );
  const listTime = (compute) =>
    timeOf(() => MODEL_TABLES.recommendations.build(new Recommender(compute, data, fitted, choice), {}, {}));
  await listTime(gpu);
  printRow('Top ten for all users', await listTime(gpu), 'Two CPU cores', await listTime(cpu));
}

async function againstCuda(product, gpu, sizes, python) {
  const { engine, trainingOf } = product;
  const files = synthetic(sizes.ratings);
  const training = await trainingOf(await engine.readAs('ratings', await openAsBlob(files.train), {}, {}), SEED, {});
  for (const factors of [32, 128]) {
    const epochMs = await epochTime(product, gpu, training, factors, sizes.epochs);
    const settings = [`factors=${factors}`, 'epochs=20', 'penalty=0.04'].flatMap((setting) => ['--set', setting]);
    const [ours, theirs] = [
      runCommand(files, '--backend', 'gpu', ...settings),
      runPeer(python, 'cuda', files, factors),
    ];
    const errors = `RMSE ${ours.metrics.rmse.toFixed(4)} against ${theirs.rmse.toFixed(4)}`;
    printRow(`\`mf\` epoch, ${factors} factors`, epochMs, 'Lock-free CUDA', theirs.epochMs);
    printRow(
      `File to score, ${factors} factors`,
      ours.wallMs,
      'pandas and CUDA',
      theirs.wallMs - theirs.extraMs,
      errors,
    );
  }
}

async function againstCusparse({ engine, analyze, checkAnalysis }, gpu, sizes, python) {
  const file = save('source,target', makeGraph(sizes.edges, SEED));
  const data = await engine.readAs('network', await openAsBlob(file), { directed: false }, {});
  const plan = checkAnalysis({ only: ['eigenvector'], settings: { tolerance: 1e-5 } });
  const runs = [];
  for (let run = 0; run < 4; run++) runs.push(await analyze(gpu, data, plan, {}));
  const ours = median(runs.slice(1).map(({ ms }) => ms.eigenvector));
  const { residual: own } = runs[0].scores[0].residuals.at(-1);
  const {
    wallMs: _,
    megabytes: __,
    ...peers
  } = timeProcess(python, [join(import.meta.dirname, 'graph_peers.py'), 'cusparse', file, '0']);
  for (const [name, { ms, residual }] of Object.entries(peers))
    printRow(
      'Eigenvector centrality',
      ours,
      name,
      ms,
      `Residual ${own.toExponential(0)} against ${residual.toExponential(0)}`,
    );
}

async function run(sizes, backend, python) {
  const started = performance.now();
  const product = await openProduct();
  try {
    const { backend: found, name, reason } = await (await product.engine.compute(backend)).standby();
    if (found !== 'gpu') return console.log(`\nGPU: not measured. ${reason}`);
    kernelSuite();
    const gpu = await product.engine.compute('gpu');
    console.log(`\nGPU: ${name}, ${availableParallelism()} cores. Synthetic data: ${JSON.stringify(sizes)}.\n`);
    console.log('| Work | Frobenius | Peer | Its time | Ratio | Note |\n| --- | --- | --- | --- | --- | --- |');
    for (const [part, seconds, needsPython] of [
      [againstOwnCpu, 70],
      [withoutSubgroups, 20],
      [againstCuda, 150, true],
      [againstCusparse, 150, true],
    ]) {
      if (needsPython && !python)
        console.log(`${part.name}: not measured. Set FROBENIUS_PYTHON to a Python with CuPy, SciPy and pandas.`);
      else if ((performance.now() - started) / 1000 + seconds > MOST_SECONDS)
        console.log(`${part.name}: not measured. Time ran out.`);
      else await part(product, gpu, sizes, python);
      if (gpu.device.backend !== 'gpu') throw new Error(`${gpu.device.reason} The last rows are the CPU's.`);
    }
  } finally {
    await Promise.all([product.engine.close(), product.twoCores.close(), product.server.close()]);
  }
}

export const benchGpu = () => run(FULL, 'auto', pythonWith('pandas', 'scipy', 'cupy'));

/** The same steps at small sizes, on any adapter and with NumPy in CuPy's place. It checks the benchmark, and measures nothing. */
export function rehearseGpu() {
  console.log('\nA rehearsal of the GPU benchmark. Its times mean nothing.');
  if (SWIFTSHADER) process.env.VK_ADD_DRIVER_FILES ??= SWIFTSHADER;
  Object.assign(process.env, { PYTHONPATH: join(import.meta.dirname, 'stand-in'), PYTHONDONTWRITEBYTECODE: '1' });
  return run(SMALL, 'gpu', pythonWith('pandas', 'scipy', 'cupy')).finally(() => delete process.env.PYTHONPATH);
}
