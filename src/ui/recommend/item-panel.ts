import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { percent, plural } from '../../core/text.ts';
import type { Item, SimilarItem } from '../../recommend/catalogue.ts';
import type { Companion } from '../../recommend/recommender.ts';
import { answer, listRow } from '../parts/lists.ts';
import { results } from '../session.ts';
import { itemName } from './item-name.ts';
import { ListPanel } from './list-panel.ts';
import { figure, itemFinder, similarList } from './lists.ts';
import { wordsOf } from './run.ts';
import '../parts/search.ts';
import './item-map.ts';

/** The items most like a chosen one and those that go with it, above the map of all. */
@customElement('f-item-panel')
export class ItemPanel extends ListPanel {
  @state() private item?: string;

  private readonly page = new Task(this, {
    args: () => [this.item, this.options, this.run] as const,
    task: async ([item, options]) =>
      results.ratings.forItem(item ?? (await results.ratings.searchItems('', 1))[0]!.id, options),
  });

  private readonly map = new Task(this, { args: () => [this.run], task: () => results.ratings.itemMap() });

  private show({ detail }: CustomEvent<Item>): void {
    this.item = detail.id;
  }

  private renderLists({ item, similar, together }: { item: Item; similar: SimilarItem[]; together: Companion[] }) {
    const link = (other: Item) =>
      html`<button class="link plain" @click=${() => (this.item = other.id)}>${itemName(other)}</button>`;
    const { implicit, orders, purchases } = this.run.inspection!;
    const words = wordsOf(this.run);
    const verb = implicit ? words.chosen : 'rated';
    const basket = orders ? 'order' : words.user;
    const companion = (other: Companion) =>
      listRow(
        link(other),
        `${plural(other.both, basket)}, ${other.lift.toFixed(1)} times as many as by chance`,
        figure(percent(other.share)),
      );
    const alike = html`<section>
      <header class="heading">
        <h3>Similar to ${itemName(item)}</h3>
        <small>Similarity, up to 1</small>
      </header>
      ${similar.length > 0 ? similarList(similar, this.run, 'Similar items', link) : html`<p class="empty">${this.hasFactors ? 'The filters leave nothing.' : 'This model does not measure similarity. For that, choose Implicit ALS under Advanced.'}</p>`}
    </section>`;
    const company = html`<section>
      <header class="heading">
        <h3>Often ${verb} with ${itemName(item)}</h3>
        <small>Share of its ${basket}s</small>
      </header>
      ${
        together.length > 0
          ? html`<ol class="list ranked" aria-label="Often together">
              ${together.map(companion)}
            </ol>`
          : html`<p class="empty">Its ${basket}s have nothing else that can be listed.</p>`
      }
    </section>`;
    return html`<div class="columns">${purchases ? [company, alike] : [alike, company]}</div>`;
  }

  private get hasFactors(): boolean {
    return this.run.offers!.tables.includes('similar-items');
  }

  override render() {
    const { run, page, hasFactors } = this;
    return html`
      <div class="finder">
        <f-search label="Find ${wordsOf(run).anItem}" .find=${itemFinder(run)} @pick=${this.show}></f-search>
        ${this.controls}
      </div>
      ${answer(page, (found) => this.renderLists(found))}
      ${
        hasFactors
          ? html`<section class="divided">
              <header class="heading">
                <h3>Map of ${wordsOf(run).item}s</h3>
                <small>Those that the same people like lie close</small>
              </header>
              ${answer(
                this.map,
                (points) =>
                  points.length === 0
                    ? html`<p class="empty">There are too few items to draw a map.</p>`
                    : html`<f-item-map
                        .run=${run}
                        .points=${points}
                        .selected=${page.value?.item.id}
                        .related=${page.value?.similar}
                        @pick=${this.show}
                      ></f-item-map>`,
                'Drawing the map…',
              )}
            </section>`
          : nothing
      }
    `;
  }
}
