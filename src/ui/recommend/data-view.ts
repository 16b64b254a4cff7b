import { html } from 'lit';
import { capitalize, formatCount, percent } from '../../core/text.ts';
import type { Bar, Overview } from '../../recommend/overview.ts';
import type { Drawing } from '../parts/chart.ts';
import { type Run, wordsOf } from './run.ts';
import '../parts/chart.ts';

function distribution(bars: Bar[], implicit: boolean): Drawing {
  const levels = bars.every(({ from, to }) => from === to);
  const style = { y: 'count', fill: 'var(--accent)', ry2: 3 };
  return (Plot, width) => ({
    x: {
      label: implicit ? 'Count' : 'Rating',
      labelArrow: false,
      ...(levels
        ? {
            type: 'band',
            tickFormat: String,
            ticks: bars.map(({ from }) => from).filter((_, at) => at % Math.ceil((36 * bars.length) / width) === 0),
          }
        : { type: implicit && bars[0]!.from > 0 ? 'log' : 'linear', ticks: 6 }),
    },
    y: { label: null, grid: true, tickFormat: '~s', ticks: 5 },
    marks: [
      levels
        ? Plot.barY(bars, { ...style, x: 'from' })
        : Plot.rectY(bars, { ...style, x1: 'from', x2: 'to', insetLeft: 1, insetRight: 1 }),
    ],
  });
}

function longTail(tail: Overview['tail']): Drawing {
  return (Plot) => ({
    x: { label: 'Most popular first', labelArrow: false, tickFormat: '~s', ticks: 6 },
    y: { label: null, grid: true, tickFormat: '~s', ticks: 5 },
    marks: [
      Plot.areaY(tail, { x: 'rank', y: 'count', fill: 'var(--accent)', fillOpacity: 0.15 }),
      Plot.line(tail, { x: 'rank', y: 'count', stroke: 'var(--accent)', strokeWidth: 2 }),
    ],
  });
}

/** Counts, sparsity, the distribution of ratings and the long tail. */
export function dataView(run: Run) {
  const { inspection, overview } = run;
  const words = wordsOf(run);
  const { users, items, rows, implicit, mean } = inspection!;
  const { density, medianPerUser, medianPerItem, topTenthShare, tail, distribution: bars } = overview!;
  const noun = implicit ? `${words.pick}s` : 'ratings';
  const facts = [
    [capitalize(noun), formatCount(rows.kept), `Average ${implicit ? 'count ' : ''}${mean.toFixed(2)}`],
    [`${capitalize(words.user)}s`, formatCount(users), `Typically ${formatCount(medianPerUser)} ${noun} each`],
    [`${capitalize(words.item)}s`, formatCount(items), `Typically ${formatCount(medianPerItem)} ${noun} each`],
    [
      'Sparsity',
      `${(Math.floor(1e4 * (1 - density)) / 100).toFixed(density < 0.01 ? 2 : 1)}%`,
      `${percent(density)} of possible ${noun} exist`,
    ],
  ];
  const tailNote = `The most popular tenth gets ${percent(topTenthShare)} of all ${noun}`;
  const spread = bars.map(({ from, count }) => `${from}: ${formatCount(count)}`).join('; ');
  return html`
    <dl class="facts">
      ${facts.map(
        ([name, value, note]) =>
          html`<div>
            <dt>${name}</dt>
            <dd>${value}<small>${note}</small></dd>
          </div>`,
      )}
    </dl>
    <div class="columns">
      <section>
        <header class="heading">
          <h3>${implicit ? 'How large the counts are' : 'How people rate'}</h3>
          <small>Number of ${noun}</small>
        </header>
        <f-chart .drawing=${distribution(bars, implicit)} label="Distribution. ${spread}"></f-chart>
      </section>
      <section>
        <header class="heading">
          <h3>The long tail</h3>
          <small>${tailNote}</small>
        </header>
        <f-chart .drawing=${longTail(tail)} label="Number of ${noun} per item. ${tailNote}."></f-chart>
      </section>
    </div>
  `;
}
