import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Choices } from '../../projects/project.ts';
import type { Item } from '../../recommend/catalogue.ts';
import { itemName } from '../../recommend/lists/wording.ts';
import { icon } from '../parts/icons.ts';
import { answer, listRow } from '../parts/lists.ts';
import { results } from '../session.ts';
import { listControls } from './list-controls.ts';
import { ListPanel } from './list-panel.ts';
import { itemFinder, lengthOf, recommendationList, starsToRatings } from './lists.ts';
import { wordsOf } from './run.ts';
import '../parts/search.ts';

const SUGGESTED = 12;
const STARS = [1, 2, 3, 4, 5];
/** A tick is kept as five stars, so that it is still a liking if the file is then read as ratings. */
const TICK = 5;

/** A visitor rates a few items, and their list follows at once. */
@customElement('f-visitor-panel')
export class VisitorPanel extends ListPanel {
  private readonly suggested = new Task(this, {
    args: () => [this.choices.selection, this.run] as const,
    task: ([selection]) => results.ratings.searchItems('', SUGGESTED, selection),
  });

  private readonly list = new Task(this, {
    args: () => [this.choices.stars, ...this.shown] as const,
    task: ([stars = [], lists, selection, run]) =>
      results.ratings.forVisitor(starsToRatings(stars, run), { lists, selection }),
  });

  private get stars(): Map<string, number> {
    return new Map(this.run.project.choices.stars?.map(([id, count]) => [id, count]));
  }

  private choose(changes: Choices): void {
    this.workspace.choose(changes);
  }

  /** The title is kept, to name the item if a later reading lacks it. */
  private rate({ id, title }: Item, count?: number): void {
    const stars = new Map(this.run.project.choices.stars?.map((given) => [given[0], given]));
    if (count) stars.set(id, title === undefined ? [id, count] : [id, count, title]);
    else stars.delete(id);
    this.choose({ stars: [...stars.values()] });
  }

  private add({ detail: item }: CustomEvent<Item>): void {
    const { added = [] } = this.run.project.choices;
    this.choose({ added: [item, ...added.filter(({ id }) => id !== item.id)] });
    if (this.run.inspection!.implicit) this.rate(item, TICK);
  }

  private renderControl(item: Item) {
    const given = this.stars.get(item.id);
    if (this.run.inspection!.implicit) {
      return html`<input
        type="checkbox"
        aria-label=${itemName(item)}
        .checked=${live(!!given)}
        @change=${() => this.rate(item, given ? undefined : TICK)}
      />`;
    }
    return html`<div class="stars" role="radiogroup" aria-label=${itemName(item)}>
        ${STARS.map(
          (count) =>
            html`<label class=${count <= (given ?? 0) ? 'lit' : ''}>
              <input
                class="unseen"
                type="radio"
                name="stars-${item.id}"
                aria-label="${count} of 5"
                .checked=${live(count === given)}
                @change=${() => this.rate(item, count)}
              />${icon('star')}
            </label>`,
        )}
      </div>
      <button
        class="link clear"
        aria-label="Clear ${itemName(item)}"
        ?disabled=${!given}
        @click=${() => this.rate(item)}
      >
        ${icon('close')}
      </button>`;
  }

  override render() {
    const { run, stars } = this;
    const { added = [] } = this.run.project.choices;
    const items = [...added, ...(this.suggested.value ?? []).filter(({ id }) => !added.some((item) => item.id === id))];
    const { implicit } = run.inspection!;
    const length = lengthOf(this.choices.lists ?? {});
    const title = stars.size > 0 ? `Your top ${length}` : `Top ${length} for a stranger`;
    const best = this.list.value?.[0];
    const pick = stars.size > 0 && best ? `Your top pick: ${itemName(best)}` : nothing;
    return html`
      <div class="finder">
        <f-search
          label=${implicit ? `Find ${wordsOf(run).anItem} you would choose` : 'Find an item to rate'}
          .find=${itemFinder(run)}
          @pick=${this.add}
        ></f-search>
        ${listControls(this, 'visitor')}
      </div>
      <div class="pair even">
        <section class="card">
          <header class="heading">
            <h3>${implicit ? 'Tick a few you would choose' : 'Rate a few you know'}</h3>
            ${stars.size > 0 ? html`<button class="link" @click=${() => this.choose({ stars: [] })}>Start again</button>` : nothing}
          </header>
          <ul class="list" aria-label="Items to rate">
            ${repeat(
              items,
              ({ id }) => id,
              (item) => listRow(itemName(item), '', this.renderControl(item)),
            )}
          </ul>
          <p class="note top-pick" role="status">${pick}</p>
        </section>
        ${answer(this.list, (list) => recommendationList(run, title, list, 'Your recommendations', true))}
      </div>
    `;
  }
}
