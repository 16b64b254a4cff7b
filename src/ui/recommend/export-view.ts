import { html } from 'lit';
import { capitalize } from '../../core/text.ts';
import type { TableName } from '../../jobs/ratings/results.ts';
import type { ListOptions } from '../../recommend/recommender.ts';
import { tableDownloads } from '../parts/download.ts';
import { listRow } from '../parts/lists.ts';
import { session } from '../session.ts';
import { lengthOf } from './lists.ts';
import { type Run, wordsOf } from './run.ts';

function describeTables(run: Run, options: ListOptions): [TableName, name: string, about: string][] {
  const { user, item } = wordsOf(run);
  const length = lengthOf(options);
  const { orders, purchases } = run.inspection!;
  const company = orders ? 'are most often in the same order' : `its ${user}s most often have too`;
  return [
    ['recommendations', 'Recommendations', `The top ${length} for every ${user}, without what they already have.`],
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

export function exportView(run: Run, options: ListOptions) {
  return html`<ul class="list roomy" aria-label="Tables to download">
      ${describeTables(run, options)
        .filter(([table]) => run.offers!.tables.includes(table))
        .map(([table, name, about]) =>
          listRow(
            html`<b>${name}</b>`,
            about,
            tableDownloads(table, (format) => session.table(table, format, { lists: options })),
          ),
        )}
    </ul>
    <small
      >For a spreadsheet, choose Excel: it keeps codes such as 00731, which a spreadsheet changes when it opens
      CSV.</small
    >`;
}
