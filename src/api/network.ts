import { host } from '#host';
import type { DeviceInfo } from '../compute/compute.ts';
import { InputError } from '../core/errors.ts';
import { timed } from '../core/job.ts';
import { parseOptions } from '../core/options.ts';
import { parseCondition } from '../filter/condition.ts';
import { applicableView } from '../jobs/network/choices.ts';
import { findNode, USUAL_STEPS } from '../network/analysis.ts';
import { Explorer } from '../network/explorer.ts';
import { NETWORK_FILES } from '../network/export/files.ts';
import type { ScoreName } from '../network/measures/index.ts';
import type { Comparison } from '../network/mixing.ts';
import { anchorOf } from '../network/neighbourhood.ts';
import type { Statistics } from '../network/statistics.ts';
import { type NetworkSummary, type RankedNode, type Ranking, summarizeNetwork } from '../network/summary.ts';
import type { View } from '../network/view.ts';
import { Call, checkCall } from './call.ts';
import { type Account, DEFAULT_TOP, withEngine } from './engine.ts';
import { tableName } from './files.ts';
import { definedOf, type Main, openMain, openSides, overSaved } from './main-file.ts';
import type { Source } from './options/common.ts';
import { type NetworkOptions, networkOptions } from './options/network.ts';

/** Each score's list is highest first. It is empty if the graph has no answer, and `measures` then says why. */
export interface NetworkResult
  extends Omit<NetworkSummary, 'rankings'>, Account, Partial<Comparison>, Partial<Record<ScoreName, RankedNode[]>> {
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
  measures: Record<string, Omit<Ranking, 'id' | 'top'>>;
  statistics?: Statistics;
  /** For the option `path`. It is null if no path leads there. */
  path?: { nodes: Omit<RankedNode, 'score'>[]; length: number } | null;
  ms: Record<string, number>;
}

const NO_CANVAS = { text: 'network.png needs the optional package "@napi-rs/canvas". network.svg shows the same.' };

/** A column of steps from a node is made for the conditions that results are opened with. */
function withNeighbourhoods(main: Main, { filter = [], select = [] }: NetworkOptions): Main {
  const own = [...filter, ...select].filter((text) => anchorOf(parseCondition(text).column));
  const { selection } = main.choices;
  const conditions = [...(selection?.conditions ?? []), ...own];
  return own.length > 0 ? { ...main, choices: { ...main.choices, selection: { ...selection, conditions } } } : main;
}

/** A project's view with the call's own wishes, which must hold. */
function viewFor(whole: Explorer, saved: View | undefined, options: NetworkOptions): View {
  const { title, sizeBy: size, colorBy: color, palette } = options;
  const { content } = whole.analysis;
  const [from, to] = options.path?.map((name) => content.nodes.ids[findNode(content, name)]!) ?? [];
  const asked = definedOf({ title, size, color, palette, path: from && to ? { from, to } : undefined });
  applicableView(whole, asked, refuse, false);
  return { ...saved, ...asked };
}

function refuse(reason: string): never {
  throw new InputError(reason.replace(' now.', '.'));
}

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
    ...['nodes', ...['communities', 'statistics'].filter((step) => only.includes(step))].map((name) =>
      tableName(name, options),
    ),
    ...Object.entries(NETWORK_FILES).flatMap(([name, about]) => ('needs' in about ? [] : name)),
  ];
  return withEngine(options, { file, names }, async (engine) => {
    const call = await Call.open<'network'>(engine, withNeighbourhoods(main, options), changes, options);
    for (const name of [...(from ?? []), ...(options.path ?? [])]) findNode(call.rows.data, name);
    const results = await call.results({ only }, !!options.only);
    // A project may have been saved from the page before its scores were exact.
    if (results.analysis.canRefine) await results.refine();
    const { analysis } = results;
    const view = viewFor(await results.explorer({}), call.choices.view, options);
    const choices = (call.choices = { ...call.choices, view });
    const explorer = await results.explorer(choices);
    const ms = { read: call.readMs, ...analysis.ms };
    const statistics = only.includes('statistics')
      ? await timed(ms, 'statistics', () => results.statistics(choices, options))
      : undefined;
    const { by, assortativity, mixing, agreement } =
      choices.selection?.by === undefined ? ({} as Partial<Comparison>) : await results.compare(choices);
    const route = await results.routeIn(explorer, view);
    const { nodes, labels } = explorer.analysis.content;
    const tables = { ...results.tables(choices, options), ...(!statistics && { statistics: undefined }) };
    const isDrawn = !!out && !!analysis.positions;
    const toPng = isDrawn ? await host.pngPainter() : undefined;
    const written = [
      ...(await call.write(tables, results.files(choices, toPng, options))),
      ...(await call.save(results)),
    ];
    const { rankings, ...summary } = summarizeNetwork(explorer.analysis, explorer.communityNames(view), top);
    const { device } = call.compute;
    return {
      backend: device.backend,
      device,
      ...summary,
      ...Object.fromEntries(rankings.map(({ id, top }) => [id, top])),
      measures: Object.fromEntries(rankings.map(({ id, top: _, ...about }) => [id, about])),
      ...definedOf({ statistics, by, assortativity, mixing, agreement }),
      ...(options.path && {
        path: route
          ? { ...route, nodes: route.nodes.map((node) => ({ id: nodes.ids[node]!, label: labels[node] })) }
          : null,
      }),
      ms,
      ...call.account(call.rows.data, isDrawn && !toPng ? [NO_CANVAS] : []),
      written,
    };
  });
}
