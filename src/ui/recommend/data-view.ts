import { html, nothing } from 'lit';
import { largestAt } from '../../core/columns.ts';
import { capitalize, formatCount, percent } from '../../core/text.ts';
import type { Viewing } from '../../jobs/ratings/results.ts';
import type { Bar, Overview } from '../../recommend/overview.ts';
import type { Drawing } from '../parts/chart.ts';
import { figure } from '../parts/figure.ts';
import { results } from '../session.ts';
import { NO_ROWS } from './loaded-panel.ts';
import { type Run, wordsOf } from './run.ts';

function distribution(bars: Bar[], implicit: boolean): Drawing {
  const levels = bars.every(({ from, to }) => from === to);
  const style = { y: 'count', fill: 'var(--accent)', ry2: 3 };
  return (Plot, width) => ({
    x: levels
      ? {
          type: 'band',
          tickFormat: String,
          ticks: bars.map(({ from }) => from).filter((_, at) => at % Math.ceil((36 * bars.length) / width) === 0),
        }
      : { type: implicit && bars[0]!.from > 0 ? 'log' : 'linear', ticks: 6 },
    y: { grid: true, tickFormat: '~s', ticks: 5 },
    marks: [
      levels
        ? Plot.barY(bars, { ...style, x: 'from' })
        : Plot.rectY(bars, { ...style, x1: 'from', x2: 'to', insetLeft: 1, insetRight: 1 }),
    ],
  });
}

function longTail(tail: Overview['tail']): Drawing {
  return (Plot) => ({
    x: { tickFormat: '~s', ticks: 6 },
    y: { grid: true, tickFormat: '~s', ticks: 5 },
    marks: [
      Plot.areaY(tail, { x: 'rank', y: 'count', fill: 'var(--accent)', fillOpacity: 0.15 }),
      Plot.line(tail, { x: 'rank', y: 'count', stroke: 'var(--accent)', strokeWidth: 2 }),
    ],
  });
}

export function factsView(facts: [name: string, value: string, note?: string][]) {
  const fact = ([name, value, note]: (typeof facts)[number]) =>
    html`<div>
      <dt>${name}</dt>
      <dd>${value}<small>${note}</small></dd>
    </div>`;
  return html`<dl class="facts">${facts.map(fact)}</dl>`;
}

/** Counts, sparsity, the distribution of ratings and the long tail. */
export function dataView(run: Run, overview: Overview) {
  const words = wordsOf(run);
  const { implicit, purchases } = run.inspection!;
  const { users, items, ratings, mean, density, medianPerUser, medianPerItem, topTenthShare, tail } = overview;
  const bars = overview.distribution;
  const noun = implicit ? `${words.pick}s` : 'ratings';
  const commonest = bars[largestAt(bars.map(({ count }) => count))]!;
  const method = `Each pair of a ${words.user} and ${words.anItem} counts once.${purchases ? ' Guests and what was returned are left out.' : ''}`;
  return html`
    ${factsView([
      [capitalize(noun), formatCount(ratings), `Average ${implicit ? 'count ' : ''}${mean.toFixed(2)}`],
      [`${capitalize(words.user)}s`, formatCount(users), `Typically ${formatCount(medianPerUser)} ${noun} each`],
      [`${capitalize(words.item)}s`, formatCount(items), `Typically ${formatCount(medianPerItem)} ${noun} each`],
      [
        'Sparsity',
        `${(Math.floor(1e4 * (1 - density)) / 100).toFixed(density < 0.01 ? 2 : 1)}%`,
        `${percent(density)} of possible ${noun} exist`,
      ],
    ])}
    ${purchases ? html`<small>${method}</small>` : nothing}
    <div class="tiles">
      ${figure(run, {
        name: 'distribution',
        title: `The commonest ${implicit ? 'count' : 'rating'} is ${[...new Set([commonest.from, commonest.to])].join(' to ')}`,
        method,
        x: implicit ? 'Count' : 'Rating',
        y: capitalize(noun),
        alt: `Distribution. ${bars.map(({ from, count }) => `${from}: ${formatCount(count)}`).join('; ')}`,
        drawing: distribution(bars, implicit),
      })}
      ${figure(run, {
        name: 'long-tail',
        title: `The most popular tenth gets ${percent(topTenthShare)} of all ${noun}`,
        method,
        x: `${capitalize(words.item)}s, most popular first`,
        y: capitalize(noun),
        drawing: longTail(tail),
      })}
    </div>
  `;
}

export async function loadData(run: Run, { selection }: Viewing) {
  const overview = selection?.conditions?.length ? await results.ratings.shape(selection) : run.overview;
  return overview ? dataView(run, overview) : NO_ROWS;
}
