import { html, nothing } from 'lit';
import { largestAt } from '../../core/columns.ts';
import { capitalize, formatCount, plural } from '../../core/text.ts';
import { valueLabel } from '../../filter/describe.ts';
import type { RatingsResults, Viewing } from '../../jobs/ratings/results.ts';
import { itemName } from '../../recommend/lists/wording.ts';
import type { ItemTotal, Totals } from '../../recommend/totals.ts';
import { figure } from '../parts/figure.ts';
import { type Column, table } from '../parts/table.ts';
import { results } from '../session.ts';
import { abbreviate, money } from './bars.ts';
import { factsView } from './data-view.ts';
import { NO_ROWS } from './loaded-panel.ts';
import type { Run } from './run.ts';

const TOP_PRODUCTS = 10;
export const REVENUE = 'Revenue is quantity × price, with guests and fees, and less returns.';

type Periods = NonNullable<Awaited<ReturnType<RatingsResults['overTime']>>>;

export const moneyColumn = <Row>(name: string, value: (row: Row) => number): Column<Row> => ({
  name,
  value,
  show: (row) => money(value(row)),
});

function overTime(run: Run, { unit, groups }: Periods, { selection }: Viewing) {
  const measure = run.inspection!.revenue !== undefined ? 'revenue' : run.inspection!.orders ? 'orders' : 'count';
  const name = { revenue: 'Revenue', orders: 'Orders', count: 'Order lines' }[measure];
  const bars = groups.flatMap(({ span, value, [measure]: amount = 0 }) =>
    span
      ? [{ from: new Date(1000 * span[0]!), until: new Date(1000 * span[1]!), label: valueLabel(value), amount }]
      : [],
  );
  if (bars.length === 0) return nothing;
  const peak = bars[largestAt(bars.map(({ amount }) => amount))]!;
  return figure(run, {
    name: `${name} over time`,
    title: `${name} peaked at ${formatCount(Math.round(peak.amount))} (${peak.label})`,
    method: `${measure === 'revenue' ? REVENUE : 'Counted from the file.'} The first and the last ${unit} may not be whole.`,
    x: `${capitalize(unit!)} (${selection?.timeZone ?? 'UTC'})`,
    y: name,
    drawing: (Plot, width) => ({
      height: 260,
      x: { type: 'utc', ticks: width < 500 ? 3 : 8 },
      y: { grid: true, ticks: 5, tickFormat: abbreviate },
      marks: [
        Plot.rectY(bars, {
          x1: 'from',
          x2: 'until',
          y: 'amount',
          fill: 'var(--accent)',
          insetRight: width > 4 * bars.length ? 1 : 0,
          title: ({ label, amount }) => `${label}: ${formatCount(Math.round(amount))}`,
        }),
        Plot.ruleY([0], { stroke: 'var(--edge)' }),
      ],
    }),
  });
}

function topProducts(run: Run, { top, revenue }: Totals) {
  if (top.length === 0) return nothing;
  return table<ItemTotal>(run, {
    name: 'top-products',
    title: `${itemName(top[0]!)} ${revenue === undefined ? 'is bought most often' : 'brings in the most'}`,
    label: 'Top products',
    method: `${revenue === undefined ? '' : 'Revenue and units are less returns. '}Fees such as postage are not listed.`,
    rows: top,
    columns: [
      { name: 'Product', value: itemName },
      { name: 'Order lines', value: ({ count }) => count },
      { name: 'Units', value: ({ units }) => units! },
      ...(revenue === undefined ? [] : [moneyColumn<ItemTotal>('Revenue', (item) => item.revenue!)]),
    ],
  });
}

/** What the selected lines add up to, over time and by product. */
export async function loadSales(run: Run, shown: Viewing) {
  const totals = await results.ratings.totals(TOP_PRODUCTS, shown.selection);
  const periods = await results.ratings.overTime(shown.selection);
  const { count, revenue, orders, users, items } = totals;
  if (count === 0) return NO_ROWS;
  const facts: ([string, string, string?] | false)[] = [
    revenue !== undefined && ['Revenue', formatCount(Math.round(revenue)), 'Less returns'],
    orders !== undefined && [
      'Orders',
      formatCount(orders),
      revenue && orders ? `${money(revenue / orders)} on average` : '',
    ],
    !run.inspection!.anonymous && ['Customers', formatCount(users), 'Guests are not counted'],
    ['Products', formatCount(items), `On ${plural(count, 'order line')}`],
  ];
  return html`${factsView(facts.filter((fact) => fact !== false))} ${periods && overTime(run, periods, shown)}
  ${topProducts(run, totals)}`;
}
