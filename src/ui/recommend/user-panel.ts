import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { formatCount, plural } from '../../core/text.ts';
import { answer, listRow } from '../parts/lists.ts';
import { results } from '../session.ts';
import { itemName } from './item-name.ts';
import { ListPanel } from './list-panel.ts';
import { lengthOf, recommendationList } from './lists.ts';
import { wordsOf } from './run.ts';
import '../parts/search.ts';

const FIRST_HISTORY = 14;
const MORE_HISTORY = 200;

/** One user's list beside what they rated. */
@customElement('f-user-panel')
export class UserPanel extends ListPanel {
  @state() private user?: string;
  @state() private historyLength = FIRST_HISTORY;

  private readonly page = new Task(this, {
    args: () => [this.user, this.historyLength, this.options, this.run] as const,
    task: async ([user, length, options]) =>
      results.ratings.forUser(user ?? (await results.ratings.searchUsers(''))[0]!.id, length, options),
  });

  private readonly findUsers = async (query: string) =>
    (await results.ratings.searchUsers(query)).map(({ id, ratings }) => ({
      value: id,
      label: id,
      detail: plural(ratings, wordsOf(this.run).item),
    }));

  private show({ detail }: CustomEvent<string>): void {
    this.user = detail;
    this.historyLength = FIRST_HISTORY;
  }

  override render() {
    const { implicit } = this.run.inspection!;
    const words = wordsOf(this.run);
    return html`
      <div class="finder">
        <f-search label="Find a ${words.user}" .find=${this.findUsers} @pick=${this.show}></f-search> ${this.controls}
      </div>
      ${answer(
        this.page,
        ({ user, ratings, history, recommendations }) =>
          html`<div class="columns">
            <section>
              ${recommendationList(`Top ${lengthOf(this.options)} for ${words.user} ${user}`, recommendations, this.run, 'Recommendations')}
            </section>
            <section>
              <header class="heading">
                <h3>What they ${implicit ? words.chose : 'rated'}</h3>
                <small>${plural(ratings, words.item)}, highest first</small>
              </header>
              <ul class="list" aria-label="History">
                ${history.map((item) => listRow(itemName(item), '', html`<span class="figure quiet">${formatCount(item.value)}</span>`))}
              </ul>
              ${history.length < ratings ? html`<button class="link" @click=${() => (this.historyLength += MORE_HISTORY)}>Show more</button>` : nothing}
            </section>
          </div>`,
      )}
    `;
  }
}
