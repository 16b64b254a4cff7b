import { html, nothing } from 'lit';
import { largestAt } from '../../core/columns.ts';
import { capitalize, formatCount, plural } from '../../core/text.ts';
import { valueLabel } from '../../filter/describe.ts';
import { rowNoun } from '../../io/content/ratings/words.ts';
import type { Viewing } from '../../jobs/ratings/results.ts';
import type { GroupTotals } from '../../jobs/ratings/selection.ts';
import { itemName } from '../../recommend/lists/wording.ts';
import { figure } from '../parts/figure.ts';
import { type Column, table } from '../parts/table.ts';
import { results } from '../session.ts';
import { Workspace } from '../workspace.ts';
import { namedBars } from './bars.ts';
import { NO_ROWS } from './loaded-panel.ts';
import { type Run, wordsOf } from './run.ts';
import { moneyColumn, REVENUE } from './sales-view.ts';

const MOST_BARS = 12;
const MOST_PERIODS = 31;
const MOST_ROWS = { page: 50, report: 15 };
const NAMED_ITEMS = 3;
/** A mean of fewer ratings is not called the highest. */
const FEWEST_RATINGS = 10;

const nameOf = ({ value }: GroupTotals) => valueLabel(value);

function columnsFor(run: Run, column: string): Column<GroupTotals>[] {
  const { implicit, orders, revenue, anonymous } = run.inspection!;
  const { user, item } = wordsOf(run);
  const columns: (Column<GroupTotals> | false)[] = [
    { name: column, value: nameOf },
    { name: `${capitalize(rowNoun(run.inspection!))}s`, value: ({ count }) => count },
    !!orders && { name: 'Orders', value: (group) => group.orders! },
    !anonymous && { name: `${capitalize(user)}s`, value: ({ users }) => users },
    revenue !== undefined && moneyColumn('Revenue', (group) => group.revenue!),
    { name: implicit ? 'Mean count' : 'Mean rating', value: ({ mean }) => mean, show: ({ mean }) => mean.toFixed(2) },
    {
      name: `Top ${item}s`,
      value: ({ top }) => top.slice(0, NAMED_ITEMS).map(itemName).join(' · '),
      show: ({ top }) => html`<small class="leaders">${top.slice(0, NAMED_ITEMS).map(itemName).join(' · ')}</small>`,
    },
  ];
  return columns.filter((own) => own !== false);
}

/** Counts, means, revenue and top items for each value of the column to compare by. */
export async function loadGroups(run: Run, { selection }: Viewing, workspace?: Workspace) {
  if (selection?.by === undefined) return nothing;
  const { column, isOrdered, overlaps, groups: found } = await results.ratings.totalsBy(selection);
  if (found.length === 0) return NO_ROWS;
  const { implicit, revenue } = run.inspection!;
  const noun = rowNoun(run.inspection!);
  const measure = revenue === undefined ? 'count' : 'revenue';
  const measured = revenue === undefined ? `${noun}s` : 'revenue';
  const largest = found.toSorted((a, b) => b[measure]! - a[measure]!);
  const groups = isOrdered ? found : largest;
  const drawn = isOrdered && found.length <= MOST_PERIODS ? found : largest.slice(0, MOST_BARS);
  const subtitle = `By ${column}${drawn.length < found.length ? `: the ${drawn.length} largest of ${formatCount(found.length)}` : ''}`;
  const shared = overlaps ? ` One ${noun} can be in several groups.` : '';
  const method = `${revenue === undefined ? `Top ${wordsOf(run).item}s are those with the most ${noun}s.` : REVENUE}${shared}`;

  const sizes = figure(run, {
    name: `${measured} by ${column}`,
    title: `${nameOf(largest[0]!)} has the most ${measured}: ${formatCount(Math.round(largest[0]![measure]!))}`,
    subtitle,
    method: revenue === undefined ? `Counted from the file.${shared}` : method,
    x: capitalize(measured),
    y: null,
    drawing: namedBars(drawn.map((group) => ({ name: nameOf(group), value: group[measure]! }))),
  });
  const rated = drawn.filter(({ count }) => count >= FEWEST_RATINGS);
  const best = rated[largestAt(rated.map(({ mean }) => mean))];
  const means =
    !implicit && best
      ? figure(run, {
          name: `mean rating by ${column}`,
          title: `${nameOf(best)} has the highest mean rating here: ${best.mean.toFixed(2)}`,
          subtitle,
          method: `Lines are 95% intervals, which take the ratings to be independent. Groups of under ${FEWEST_RATINGS} are not drawn.`,
          x: 'Mean rating',
          y: null,
          drawing: namedBars(
            rated.map((group) => ({ name: nameOf(group), value: group.mean, interval: group.interval })),
          ),
        })
      : nothing;
  const length = MOST_ROWS[workspace ? 'page' : 'report'];
  const rest = html`<small
    >The first ${length} of ${plural(groups.length, 'group')}.${workspace ? ' The files have them all.' : ''}</small
  >`;
  return html`<div class="tiles">${sizes} ${means}</div>
    ${table(run, {
      name: `by ${column}`,
      title: `Compared by ${column}`,
      method,
      rows: groups.slice(0, length),
      columns: columnsFor(run, column),
      after: groups.length > length ? rest : nothing,
      all: async () => groups,
    })}`;
}
