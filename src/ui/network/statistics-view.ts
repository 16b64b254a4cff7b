import { html } from 'lit';
import { formatCount, formatScore, plural } from '../../core/text.ts';
import { scoreTitle } from '../../network/measures/measure.ts';
import { estimateMark, listStatistics } from '../../network/statistic-list.ts';
import type { Statistics } from '../../network/statistics.ts';
import { figure } from '../parts/figure.ts';
import { type Column, table } from '../parts/table.ts';
import type { Run } from '../run.ts';
import { NO_NODES } from './names.ts';

/** Degrees that reach further than this are drawn on logarithmic axes. */
const MOST_BARS = 70;

function finding({ transitivity, meanPathLength, random, estimated }: Statistics, isCounted: boolean): string {
  if (meanPathLength === undefined) return 'No path joins any two nodes';
  const apart = `Two nodes are ${estimated.length > 0 ? 'about ' : ''}${formatScore(meanPathLength)}${isCounted ? ' links' : ''} apart on average`;
  if (!random?.transitivity) return apart;
  const ratio = transitivity / random.transitivity;
  const often =
    ratio > 1.25
      ? `${formatCount(Number(ratio.toPrecision(2)))} times as common as`
      : ratio < 0.8
        ? 'rarer than'
        : 'about as common as';
  return `${apart}, and triangles are ${often} by chance`;
}

function statisticsTable(run: Run, statistics: Statistics) {
  const { random, note } = statistics;
  const rows = listStatistics(statistics);
  const chance: Column<(typeof rows)[number]> = {
    name: 'Random network',
    value: (row) => row.random ?? '',
    show: (row) => (row.random === undefined ? '' : formatScore(row.random)),
  };
  const method = [
    random &&
      `Random network: the mean of ${plural(random.networks, 'network')} with the same degrees, made by swapping links.`,
    note,
  ];
  return table(run, {
    name: 'statistics',
    title: finding(statistics, (run.network!.settings.paths ?? 'links') === 'links'),
    method: ['The nodes and links that are shown, as a network of their own.', ...method].filter(Boolean).join(' '),
    label: 'Statistics',
    rows,
    columns: [
      {
        name: 'Statistic',
        value: scoreTitle,
        show: (row) => html`${scoreTitle(row)} <small class="meaning">${row.meaning}</small>`,
      },
      {
        name: 'This network',
        value: ({ value }) => value,
        show: ({ key, value, isEstimate }) => `${isEstimate ? `${estimateMark(key)} ` : ''}${formatScore(value)}`,
      },
      ...(random ? [chance] : []),
    ],
  });
}

function degreeFigure(run: Run, { nodes, degrees }: Statistics) {
  let below = 0;
  const points = degrees.map((own) => ({ ...own, atLeast: nodes - (below += own.nodes) + own.nodes }));
  const median = points.findLast(({ atLeast }) => atLeast > nodes / 2)!.degree;
  const most = points.at(-1)!.degree;
  const isWide = most > MOST_BARS;
  const linked = points.filter(({ degree }) => degree > 0);
  const powers = (end: number) => Array.from({ length: 1 + Math.log10(end) }, (_, power) => 10 ** power);
  const logAxis = (end: number) =>
    ({ type: 'log', domain: [1, end], ticks: powers(end), tickFormat: formatCount }) as const;
  const whole = (value: number) => (Number.isInteger(value) ? formatCount(value) : '');
  const tip = ({ degree, nodes: count, atLeast }: (typeof points)[number]) =>
    `${plural(isWide ? atLeast : count, 'node')} with ${isWide ? 'at least ' : ''}${plural(degree, 'link')}`;
  const style = { fill: 'var(--accent)', tip: true, title: tip };
  return figure(run, {
    name: 'degree-distribution',
    title: `A typical node has ${plural(median, 'link')}, and the best linked has ${formatCount(most)}`,
    x: 'Degree (links at a node)',
    y: isWide ? 'Nodes with at least that degree' : 'Nodes',
    method: `The degree distribution, without weights.${isWide ? ' It is cumulative, and both axes are logarithmic.' : ''}`,
    drawing: (Plot) =>
      isWide
        ? {
            height: 300,
            marginLeft: 64,
            x: logAxis(most),
            y: { ...logAxis(nodes), grid: true },
            marks: [Plot.dot(linked, { x: 'degree', y: 'atLeast', r: 2.2, ...style })],
          }
        : {
            x: { tickFormat: whole, tickSize: 0 },
            y: { grid: true, tickFormat: whole, tickSize: 0 },
            marks: [
              Plot.rectY(points, {
                x1: (own) => own.degree - 0.42,
                x2: (own) => own.degree + 0.42,
                y: 'nodes',
                ...style,
              }),
            ],
          },
  });
}

export function statisticsView(run: Run, statistics: Statistics) {
  return statistics.nodes > 0
    ? html`<div class="tiles statistics">${statisticsTable(run, statistics)} ${degreeFigure(run, statistics)}</div>`
    : NO_NODES;
}
