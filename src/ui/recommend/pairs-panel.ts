import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { capitalize, percent, plural } from '../../core/text.ts';
import type { RatingsResults, Viewing } from '../../jobs/ratings/results.ts';
import { itemName } from '../../recommend/lists/wording.ts';
import { answer } from '../parts/lists.ts';
import { table } from '../parts/table.ts';
import { results } from '../session.ts';
import { ListPanel } from './list-panel.ts';
import type { Run } from './run.ts';

const FIRST_PAIRS = 15;
const MORE_PAIRS = 100;
const ORDERS = { both: 'Commonest', lift: 'Strongest' };

type Order = keyof typeof ORDERS;
type Pairs = Awaited<ReturnType<RatingsResults['pairs']>>;

function pairsView(run: Run, { rows, count, baskets, fewest }: Pairs, by: Order, shown: Viewing, after?: unknown) {
  const basket = run.inspection!.orders ? 'order' : 'customer';
  const [first] = rows;
  if (!first) return html`<p class="empty">No two products share ${plural(fewest, basket)}.</p>`;
  const names = `${itemName(first.item)} and ${itemName(first.other)}`;
  return table<Pairs['rows'][number]>(run, {
    name: 'pairs',
    title: by === 'both' ? `${names} are bought together most often` : `${names} belong together most clearly`,
    subtitle: `${plural(count, 'pair')} in ${plural(baskets, basket)}`,
    label: 'Pairs',
    method: `Confidence is the share of the first product's ${basket}s that have the second. Lift is how many times likelier that is than chance. Pairs in fewer than ${plural(fewest, basket)} are left out.`,
    rows,
    columns: [
      { name: 'With', value: ({ item }) => itemName(item) },
      { name: 'People buy', value: ({ other }) => itemName(other) },
      { name: `${capitalize(basket)}s`, value: ({ both }) => both },
      { name: 'Confidence', value: ({ confidence }) => confidence, show: ({ confidence }) => percent(confidence) },
      { name: 'Lift', value: ({ lift }) => lift, show: ({ lift }) => lift.toFixed(1) },
    ],
    after,
    all: async () => (await results.ratings.pairs(by, count, shown)).rows,
  });
}

export async function loadPairs(run: Run, shown: Viewing) {
  return pairsView(run, await results.ratings.pairs('both', FIRST_PAIRS, shown), 'both', shown);
}

/** The shop's pairs of products. */
@customElement('f-pairs-panel')
export class PairsPanel extends ListPanel {
  @state() private by: Order = 'both';
  @state() private length = FIRST_PAIRS;

  private readonly pairs = new Task(this, {
    args: () => [this.by, this.length, ...this.shown] as const,
    task: async ([by, length, lists, selection, run]) => {
      const pairs = await results.ratings.pairs(by, length, { lists, selection });
      const more = html`<div><button class="link" @click=${() => (this.length += MORE_PAIRS)}>Show more</button></div>`;
      return pairsView(run, pairs, by, { lists, selection }, length < pairs.count ? more : nothing);
    },
  });

  override render() {
    const button = ([by, label]: [string, string]) =>
      html`<button aria-pressed=${by === this.by} @click=${() => (this.by = by as Order)}>${label}</button>`;
    return html`<div class="switch" role="group" aria-label="Order of the pairs">
        ${Object.entries(ORDERS).map(button)}
      </div>
      ${answer(this.pairs, (view) => view, 'Counting the pairs…')}`;
  }
}
