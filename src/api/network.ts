import { host } from '#host';
import type { DeviceInfo } from '../compute/compute.ts';
import { parseOptions } from '../core/options.ts';
import { findNode, USUAL_STEPS } from '../network/analysis.ts';
import { NETWORK_FILES } from '../network/export/files.ts';
import type { ScoreName } from '../network/measures/index.ts';
import { type NetworkSummary, type RankedNode, type Ranking, summarizeNetwork } from '../network/summary.ts';
import { Call, checkCall } from './call.ts';
import { type Account, DEFAULT_TOP, withEngine } from './engine.ts';
import { tableName } from './files.ts';
import { definedOf, openMain, openSides, overSaved } from './main-file.ts';
import type { Source } from './options/common.ts';
import { type NetworkOptions, networkOptions } from './options/network.ts';

/** Each score's list is highest first. It is empty if the graph has no answer, and `measures` then says why. */
export interface NetworkResult
  extends Omit<NetworkSummary, 'rankings'>, Account, Partial<Record<ScoreName, RankedNode[]>> {
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
  measures: Record<string, Omit<Ranking, 'id' | 'top'>>;
  ms: Record<string, number>;
}

const NO_CANVAS = { text: 'network.png needs the optional package "@napi-rs/canvas". network.svg shows the same.' };

/** Finds the central nodes and the communities of a network. With `out`, also lays it out and writes every export. */
export async function network(file: Source, input: NetworkOptions = {}): Promise<NetworkResult> {
  const options = parseOptions(networkOptions, input);
  const { out, save, encoding, top = DEFAULT_TOP, from, settings, seed } = options;
  const { node, label, ...columns } = options.columns ?? {};
  const sides = await openSides(options.nodes, { encoding, columns: definedOf({ node, label }) });
  const own = Object.keys(columns).length > 0 ? columns : undefined;
  const main = await openMain(file, sides.length > 0 ? { ...options, columns: own } : options, 'network');
  const changes = { analysis: overSaved(main.recipe.analysis, { from, settings, seed }), sides };
  await checkCall(main, changes, options);
  const only = options.only ?? USUAL_STEPS.filter((step) => out || save || step !== 'layout');
  const names = [
    ...['nodes', ...(only.includes('communities') ? ['communities'] : [])].map((name) => tableName(name, options)),
    ...Object.entries(NETWORK_FILES).flatMap(([name, about]) => ('needs' in about ? [] : name)),
  ];
  return withEngine(options, { file, names }, async (engine) => {
    const call = await Call.open<'network'>(engine, main, changes, options);
    for (const name of from ?? []) findNode(call.rows.data, name);
    const results = await call.results({ only }, !!options.only);
    const { analysis } = results;
    const isDrawn = !!out && !!analysis.positions;
    const toPng = isDrawn ? await host.pngPainter() : undefined;
    const written = [
      ...(await call.write(results.tables(call.choices, options), results.files(call.choices, toPng, options))),
      ...(await call.save(results)),
    ];
    const { rankings, ...summary } = summarizeNetwork(analysis, top);
    const { device } = call.compute;
    return {
      backend: device.backend,
      device,
      ...summary,
      ...Object.fromEntries(rankings.map(({ id, top }) => [id, top])),
      measures: Object.fromEntries(rankings.map(({ id, top: _, ...about }) => [id, about])),
      ms: { read: call.readMs, ...analysis.ms },
      ...call.account(call.rows.data, isDrawn && !toPng ? [NO_CANVAS] : []),
      written,
    };
  });
}
