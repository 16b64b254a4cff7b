import { html, nothing } from 'lit';
import { sum } from '../../core/columns.ts';
import { percent } from '../../core/text.ts';
import type { RatingsResults, Viewing } from '../../jobs/ratings/results.ts';
import { toggle } from '../filter/selecting.ts';
import { tableDownloads } from '../parts/download.ts';
import { figure } from '../parts/figure.ts';
import { table } from '../parts/table.ts';
import { results, session } from '../session.ts';
import type { Workspace } from '../workspace.ts';
import { namedBars } from './bars.ts';
import type { Run } from './run.ts';
import { moneyColumn } from './sales-view.ts';

type Segment = Awaited<ReturnType<RatingsResults['segments']>>[number];

const METHOD =
  'Customers are put in fifths by their last order, their number of orders and their spend, over the whole file.';

/** The customers by recency, frequency and spend. A segment's name selects it. */
export async function loadSegments(run: Run, { selection }: Viewing, workspace?: Workspace) {
  const segments = await results.ratings.segments(selection);
  const [first] = segments;
  if (!first) return html`<p class="empty">No customer passes the filter.</p>`;
  const share = (key: 'customers' | 'revenue') => percent(first[key] / sum(segments.map((own) => own[key])) || 0);
  const pick = async (name: string) => toggle(workspace!, await results.ratings.segmentColumn(), name);
  const named = ({ name, about }: Segment) =>
    html`${workspace ? html`<button class="link" @click=${() => pick(name)}>${name}</button>` : name}<small
        >${about}</small
      >`;
  const chart = figure(run, {
    name: 'spend-by-segment',
    title: `“${first.name}” are ${share('customers')} of the customers, and account for ${share('revenue')} of the spend`,
    method: METHOD,
    x: 'Spend, less returns',
    y: null,
    drawing: namedBars(segments.map(({ name, revenue }) => ({ name, value: revenue }))),
  });
  const everyone = html`<div class="row">
    <small class="grow"
      >Choose a segment to narrow the lists and the campaign file to it. Or take every customer:</small
    >
    ${tableDownloads('segments', (format) => session.table('segments', format, { selection }))}
  </div>`;
  return html`${chart}
  ${table<Segment>(run, {
    name: 'segment-totals',
    title: 'Segments',
    method: `${METHOD} “Usual” is the median.`,
    rows: segments,
    columns: [
      { name: 'Segment', value: ({ name }) => name, show: named },
      { name: 'Customers', value: ({ customers }) => customers },
      moneyColumn('Spend', ({ revenue }) => revenue),
      { name: 'Usual days away', value: ({ daysSince }) => (Number.isNaN(daysSince) ? '' : daysSince) },
      { name: 'Usual orders', value: ({ orders }) => orders },
      moneyColumn('Usual spend', ({ spend }) => spend),
    ],
    after: workspace ? everyone : nothing,
  })}`;
}
