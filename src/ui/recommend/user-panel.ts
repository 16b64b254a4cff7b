import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { formatCount, plural } from '../../core/text.ts';
import { RatingsResults } from '../../jobs/ratings/results.ts';
import { itemName, userName } from '../../recommend/lists/wording.ts';
import { answer, listRow } from '../parts/lists.ts';
import { results } from '../session.ts';
import { money } from './bars.ts';
import { listControls } from './list-controls.ts';
import { ListPanel } from './list-panel.ts';
import { lengthOf, recommendationList } from './lists.ts';
import { type Run, wordsOf } from './run.ts';
import '../parts/search.ts';

const FIRST_HISTORY = 12;
const MORE_HISTORY = 200;

type UserPage = NonNullable<Awaited<ReturnType<RatingsResults['forUser']>>>;

export function userList(run: Run, { user, recommendations }: UserPage) {
  const { lists = {} } = run.project.choices;
  const kind = { new: '', again: ' to buy again', any: ', new or again,' }[lists.lists ?? 'new'];
  const title = `Top ${lengthOf(lists)}${kind} for ${wordsOf(run).user} ${userName(user)}`;
  return recommendationList(
    run,
    title,
    recommendations,
    'Recommendations',
    !!lists.personal && lists.lists !== 'again',
  );
}

/** One user's list beside what they rated. */
@customElement('f-user-panel')
export class UserPanel extends ListPanel {
  @state() private user?: string;
  @state() private historyLength = FIRST_HISTORY;

  private readonly page = new Task(this, {
    args: () => [this.user, this.historyLength, ...this.shown] as const,
    task: async ([user, length, lists, selection]) =>
      (await results.ratings.forUser(user, length, { lists, selection })) ?? null,
  });

  private readonly findUsers = async (query: string) =>
    (await results.ratings.searchUsers(query, this.choices.selection)).map(({ id, ratings }) => ({
      value: id,
      label: userName(id),
      detail: plural(ratings, wordsOf(this.run).item),
    }));

  private show({ detail }: CustomEvent<string>): void {
    this.user = detail;
    this.historyLength = FIRST_HISTORY;
  }

  private renderHistory({ ratings, history, standing }: UserPage) {
    const { implicit, purchases } = this.run.inspection!;
    const words = wordsOf(this.run);
    const row = (item: UserPage['history'][number]) =>
      listRow(itemName(item), '', html`<span class="figure quiet">${formatCount(item.value)}</span>`);
    const more = html`<button class="link" @click=${() => (this.historyLength += MORE_HISTORY)}>Show more</button>`;
    const record = standing?.orders
      ? html`<p class="muted">
          <b>${standing.segment}</b>: ${plural(standing.orders, 'order')} worth ${money(standing.spend)}, the last
          ${plural(standing.daysSince, 'day')} ago.
        </p>`
      : nothing;
    return html`<section class="card">
      <header class="heading">
        <h3>What they ${implicit ? words.chose : 'rated'}</h3>
        <small>${plural(ratings, words.item)}, ${purchases ? 'most units' : 'highest'} first</small>
      </header>
      ${record}
      <ul class="list" aria-label="History">
        ${history.map(row)}
      </ul>
      ${history.length < ratings ? more : nothing}
    </section>`;
  }

  private renderPage(page: UserPage | null) {
    const { run } = this;
    if (!page) return html`<p class="empty">No ${wordsOf(run).user} passes the filter.</p>`;
    return html`<div class="pair">${userList(run, page)} ${this.renderHistory(page)}</div>`;
  }

  override render() {
    return html`
      <div class="finder">
        <f-search label="Find a ${wordsOf(this.run).user}" .find=${this.findUsers} @pick=${this.show}></f-search>
        ${listControls(this, 'users')}
      </div>
      ${answer(this.page, (page) => this.renderPage(page))}
    `;
  }
}
