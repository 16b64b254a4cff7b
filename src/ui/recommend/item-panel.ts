import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { percent, plural } from '../../core/text.ts';
import { RatingsResults } from '../../jobs/ratings/results.ts';
import type { Item } from '../../recommend/catalogue.ts';
import type { MapPoint } from '../../recommend/lists/item-map.ts';
import { itemName } from '../../recommend/lists/wording.ts';
import type { Companion } from '../../recommend/recommender.ts';
import { answer, listRow } from '../parts/lists.ts';
import { results } from '../session.ts';
import { listControls } from './list-controls.ts';
import { ListPanel } from './list-panel.ts';
import { describeLists, ITEM_COLUMNS, itemFinder, prospectList, ranking, shownFigure, similarList } from './lists.ts';
import { wordsOf } from './run.ts';
import '../parts/search.ts';
import './item-map.ts';

type ItemPage = NonNullable<Awaited<ReturnType<RatingsResults['forItem']>>>;

/** The items most like a chosen one and those that go with it, above the map of all. */
@customElement('f-item-panel')
export class ItemPanel extends ListPanel {
  @state() private item?: string;

  private readonly page = new Task(this, {
    args: () => [this.item, ...this.shown] as const,
    task: async ([item, lists, selection]) => (await results.ratings.forItem(item, { lists, selection })) ?? null,
  });

  private readonly map = new Task(this, {
    args: () => [this.choices.selection, this.run] as const,
    task: ([selection]) => results.ratings.itemMap(selection),
  });

  private show({ detail }: CustomEvent<Item>): void {
    this.item = detail.id;
  }

  private renderLists({ item, similar, together, prospects }: ItemPage) {
    const { run } = this;
    const link = (other: Item) =>
      html`<button class="link plain" @click=${() => (this.item = other.id)}>${itemName(other)}</button>`;
    const { implicit, orders, purchases, anonymous } = run.inspection!;
    const words = wordsOf(run);
    const basket = orders ? 'order' : words.user;
    const alike = similarList(
      run,
      {
        name: 'similar',
        title: `Similar to ${itemName(item)}`,
        method: `The cosine of the model's factors. ${describeLists(run)}`,
        label: 'Similar items',
        rows: similar,
        empty: this.hasFactors
          ? 'The filters leave nothing.'
          : 'This model does not measure similarity. For that, choose Implicit ALS under Advanced.',
      },
      link,
    );
    const company = ranking<Companion>(run, {
      name: 'with-this',
      title: `Often ${implicit ? words.chosen : 'rated'} with ${itemName(item)}`,
      subtitle: `Share of its ${basket}s. What is common anyway ranks lower.`,
      method: `Counted from the ${basket}s. ${describeLists(run)}`,
      label: 'Often together',
      rows: together,
      row: (other) =>
        listRow(
          link(other),
          `${plural(other.both, basket)}, ${other.lift.toFixed(1)} times as many as by chance`,
          shownFigure(percent(other.share)),
        ),
      columns: [
        ...ITEM_COLUMNS,
        ...(['both', 'share', 'lift'] as const).map((name) => ({ name, value: (other: Companion) => other[name] })),
      ],
      empty: `Its ${basket}s have nothing else that can be listed.`,
    });
    const offer = {
      name: 'who-should-get-it',
      title: purchases ? `Who should get ${itemName(item)}?` : `Who would like ${itemName(item)}?`,
      label: 'Who should get it',
      rows: prospects,
      empty: `No ${words.user} is left for it.`,
    };
    const people = anonymous ? nothing : prospectList(run, offer, run.offers!.givesChances);
    return html`<div class="tiles">${purchases ? [company, people, alike] : [alike, company, people]}</div>`;
  }

  private renderMap(points: MapPoint[]) {
    const { run, page } = this;
    if (points.length === 0) return html`<p class="empty">There are too few ${wordsOf(run).item}s to draw a map.</p>`;
    return html`<f-item-map
      .run=${run}
      .points=${points}
      .selected=${page.value?.item.id}
      .related=${page.value?.similar}
      @pick=${this.show}
    ></f-item-map>`;
  }

  private get hasFactors(): boolean {
    return this.run.offers!.tables.includes('similar-items');
  }

  override render() {
    const { run, page, hasFactors } = this;
    const { item, anItem } = wordsOf(run);
    const none = html`<p class="empty">No ${item} passes the filter.</p>`;
    return html`
      <div class="finder">
        <f-search label="Find ${anItem}" .find=${itemFinder(run)} @pick=${this.show}></f-search>
        ${listControls(this, 'prospects')}
      </div>
      ${answer(page, (found) => (found ? this.renderLists(found) : none))}
      ${hasFactors ? answer(this.map, (points) => this.renderMap(points), 'Drawing the map…') : nothing}
    `;
  }
}
