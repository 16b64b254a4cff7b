import { host } from '#host';
import type { DeviceInfo } from '../compute/compute.ts';
import { parseOptions } from '../data/options.ts';
import { describeReading } from '../io/inspection.ts';
import type { NetworkData } from '../io/read.ts';
import { type Analysis, analyze, checkAnalysis, USUAL_STEPS } from '../network/analysis.ts';
import { Explorer } from '../network/explorer.ts';
import { networkTables } from '../network/exports.ts';
import { NETWORK_FILES } from '../network/files.ts';
import type { ScoreName } from '../network/measures/index.ts';
import { type RankedNode, type Ranking, summarize, type Summary } from '../network/summary.ts';
import { asTableFiles, tableName, withSource, writeFiles } from './files.ts';
import { type Account, DEFAULT_TOP, readPart, rejectedTable, withEngine } from './job.ts';
import { checkSave, openMain, overSaved, rowsOf, savedWork, saveProject, toInput } from './main-file.ts';
import { type NetworkOptions, networkOptions, type Source } from './options.ts';

/** Each score's list is highest first. It is empty if the graph has no answer, and `measures` then says why. */
export interface NetworkResult extends Omit<Summary, 'rankings'>, Account, Partial<Record<ScoreName, RankedNode[]>> {
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
  measures: Record<string, Omit<Ranking, 'id' | 'top'>>;
  ms: Record<string, number>;
}

async function exportAll(analysis: Analysis, data: NetworkData, options: NetworkOptions) {
  const toPng = analysis.positions && (await host.pngPainter());
  if (analysis.positions && !toPng) {
    data.preview.notes.push({
      text: 'network.png needs the optional package "@napi-rs/canvas". network.svg shows the same.',
    });
  }
  const request = { explorer: new Explorer(analysis), toPng: toPng!, job: options };
  const files = Object.entries(NETWORK_FILES)
    .filter(([name, file]) => (!('needs' in file) || analysis[file.needs]) && (toPng || name !== 'network.png'))
    .map(([name, { write }]) => [name, () => write(request)]);
  const contents = {
    ...asTableFiles(networkTables(analysis), options),
    ...Object.fromEntries(files),
    ...asTableFiles({ 'rejected-rows': rejectedTable(data) }, options),
  };
  return writeFiles(options.out!, contents);
}

/** Finds the central nodes and the communities of a network. With `out`, also lays it out and writes every export. */
export async function network(file: Source, input: NetworkOptions = {}): Promise<NetworkResult> {
  const options = parseOptions(networkOptions, input);
  const { out, save, encoding, top = DEFAULT_TOP, from, settings, seed } = options;
  const main = await openMain(file, options, 'network');
  const asked = overSaved(main.saved?.recipe.analysis, { from, settings, seed });
  const only = options.only ?? USUAL_STEPS.filter((step) => out || save || step !== 'layout');
  const plan = checkAnalysis({ ...asked, only });
  checkSave(main, options);
  const tables = [options.nodes ?? []].flat();
  const { node, label, ...columns } = options.columns ?? {};
  const tableColumns = Object.fromEntries(Object.entries({ node, label }).filter(([, column]) => column !== undefined));
  const names = [
    ...['nodes', ...(only.includes('communities') ? ['communities'] : [])].map((name) => tableName(name, options)),
    ...Object.entries(NETWORK_FILES).flatMap(([name, about]) => ('needs' in about ? [] : name)),
  ];
  return withEngine(
    options,
    async (engine) => {
      const opening = engine.compute(options.backend);
      opening.catch(() => {}); // Awaited below.
      const started = performance.now();
      const reading = readPart(tables.length > 0 ? { ...options, columns } : options);
      const { input: given, ...rows } = await rowsOf(main, reading, (blob, how) =>
        engine.readAs('network', blob, how, options),
      );
      for (const table of tables) {
        await withSource(table, async (blob) => {
          const side = toInput(table, blob, { encoding, columns: tableColumns });
          const { data, preview } = await engine.withNodes(rows.data, blob, side.read, options);
          rows.data = data;
          rows.joined.push({ ...side, preview });
        });
      }
      const { data } = rows;
      const read = performance.now() - started;
      const compute = await opening;
      const kept = savedWork(main, { from, settings, seed, only: options.only, nodes: options.nodes });
      const analysis = kept?.analysis ?? (await analyze(compute, data, plan, options));
      const { rankings, ...summary } = summarize(analysis, top);
      const written = out ? await exportAll(analysis, data, options) : [];
      if (save !== undefined)
        written.push(
          ...(await saveProject(save, main, { ...given, analysis: asked }, { kind: 'network', ...rows, analysis })),
        );
      return {
        backend: compute.device.backend,
        device: compute.device,
        ...summary,
        ...Object.fromEntries(rankings.map(({ id, top }) => [id, top])),
        measures: Object.fromEntries(rankings.map(({ id, top: _, ...about }) => [id, about])),
        ms: { read, ...analysis.ms },
        ...describeReading(data),
        written,
      };
    },
    { file, names },
  );
}
