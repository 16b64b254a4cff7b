import { html, nothing } from 'lit';
import { capitalize } from '../../core/text.ts';
import type { TableName } from '../../jobs/ratings/results.ts';
import type { ListOptions } from '../../recommend/recommender.ts';
import { tableDownloads } from '../parts/download.ts';
import { filterOf } from '../parts/exhibit.ts';
import { listRow } from '../parts/lists.ts';
import { session } from '../session.ts';
import { Workspace } from '../workspace.ts';
import { listControls } from './list-controls.ts';
import { describeLists, lengthOf } from './lists.ts';
import { type Run, wordsOf } from './run.ts';

const BASKET_MODEL = 'basket-model.json';

function describeTables(run: Run, options: ListOptions): [TableName, name: string, about: string][] {
  const { user, item } = wordsOf(run);
  const length = lengthOf(options);
  const { orders, purchases } = run.inspection!;
  const kind = { new: 'of what is new to them', again: 'of what they have had', any: 'whether new to them or not' }[
    options.lists ?? 'new'
  ];
  const company = orders ? 'are most often in the same order' : `its ${user}s most often have too`;
  return [
    ['campaign', 'Campaign', `One row a customer, for a mailing: the top ${length} ${kind}, with prices and reasons.`],
    ['recommendations', 'Recommendations', `The top ${length} for every ${user}, ${kind}.`],
    ['segments', 'Segments', 'One row a customer, with their segment, last order, orders and spend.'],
    ['pairs', 'Pairs', 'Every two products that are often bought together, with their confidence and lift.'],
    ['revenue', 'Revenue', 'Revenue, orders and top products for each period.'],
    ['together', purchases ? 'Bought together' : 'Often together', `For every ${item}, the ${length} that ${company}.`],
    ['similar-items', `Similar ${item}s`, `The ${length} most similar to every ${item}.`],
    ['predictions', 'Predictions', 'Each hidden rating beside what the tested model predicted for it.'],
    ['communities', 'Communities', `The community of each ${user} and ${item}.`],
    [
      'user-factors',
      `${capitalize(user)} factors`,
      `The numbers in which the model sums up each ${user}'s tastes, for your own analysis.`,
    ],
    ['item-factors', `${capitalize(item)} factors`, `The same for each ${item}'s traits.`],
  ];
}

export function exportView(workspace: Workspace, run: Run) {
  const { choices } = run.project;
  const { lists = {}, selection } = choices;
  const { tables } = run.offers!;
  const rows = describeTables(run, lists)
    .filter(([table]) => tables.some((own) => own === table))
    .map(([table, name, about]) =>
      listRow(
        html`<b>${name}</b>`,
        about,
        tableDownloads(table, (format) => session.table(table, format, { lists, selection })),
      ),
    );
  const model = listRow(
    html`<b>Model for your own site</b>`,
    'A small file that recommends for a basket. It holds products and their links, and nothing about any customer.',
    html`<f-download
      name=${BASKET_MODEL}
      .build=${() => session.file(BASKET_MODEL, { lists, selection })}
    ></f-download>`,
  );
  return html`<div class="finder">${listControls({ workspace, run, choices }, 'users')}</div>
    <section class="card">
      <ul class="list roomy" aria-label="Tables to download">
        ${rows} ${run.inspection!.purchases ? model : nothing}
      </ul>
      <p class="footnote">
        ${describeLists(run)} ${filterOf(run)} For a spreadsheet, choose Excel: it keeps codes such as 00731, which a
        spreadsheet changes when it opens CSV.
      </p>
    </section>`;
}
