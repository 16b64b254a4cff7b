import { html } from 'lit';
import { formatCount, plural } from '../../core/text.ts';
import type { Choices } from '../../projects/project.ts';
import type { Item, SimilarItem } from '../../recommend/catalogue.ts';
import type { ListOptions, Recommendation } from '../../recommend/recommender.ts';
import { listRow } from '../parts/lists.ts';
import type { Match } from '../parts/search.ts';
import { results } from '../session.ts';
import { itemName } from './item-name.ts';
import { type Run, wordsOf } from './run.ts';

/** Whether the model's scores only order items. */
export const ranksOnly = ({ evaluation }: Run) => evaluation?.metrics.rmse === null;

export function itemDetail({ ratings, mean }: Item, run: Run): string {
  return run.inspection!.implicit
    ? plural(ratings, wordsOf(run).user)
    : `${plural(ratings, 'rating')}, average ${mean.toFixed(1)}`;
}

export function itemFinder(run: Run): (query: string) => Promise<Match<Item>[]> {
  return async (query) =>
    (await results.ratings.searchItems(query)).map((item) => ({
      value: item,
      label: itemName(item),
      detail: itemDetail(item, run),
    }));
}

/** Five stars span the file's scale, whatever it is. Among picks, any number of them is one pick. */
export function starsToRatings(stars: NonNullable<Choices['stars']>, { inspection }: Run): Map<string, number> {
  const { min, max, implicit } = inspection!;
  const isStars = max === 5 && min >= 0 && min <= 1;
  return new Map(
    stars.map(([id, given]) => {
      const count = implicit ? 1 : given;
      return [id, isStars ? count : Math.min(max, min + ((max - min) * (count - 1)) / 4)];
    }),
  );
}

const LENGTH_WORDS: Record<number, string> = { 3: 'three', 5: 'five', 10: 'ten' };
/** The length of lists, for a heading. */
export const lengthOf = ({ top = 10 }: ListOptions) => LENGTH_WORDS[top] ?? formatCount(top);

export const figure = (text: string) => html`<span class="figure">${text}</span>`;

function expectation({ score, rating, interval }: Recommendation) {
  if (rating === undefined) return figure(score.toFixed(2));
  const range = interval && html`<small>${interval.map((end) => end.toFixed(1)).join(' to ')}</small>`;
  return html`<div class="figures">${figure(rating.toFixed(1))}${range}</div>`;
}

export function recommendationList(title: string, recommendations: Recommendation[], run: Run, label: string) {
  const verb = run.inspection!.implicit ? wordsOf(run).chose : 'liked';
  const reason = (item: Recommendation) =>
    item.because ? `Because you ${verb} ${itemName(item.because)}` : `On its overall record: ${itemDetail(item, run)}`;
  const meaning = ranksOnly(run)
    ? 'Match: higher is likelier'
    : recommendations[0]?.interval
      ? 'Predicted rating, and its 90% range'
      : 'Predicted rating';
  return html`<header class="heading">
      <h3>${title}</h3>
      <small>${meaning}</small>
    </header>
    ${
      recommendations.length > 0
        ? html`<ol class="list ranked" aria-label=${label}>
            ${recommendations.map((item) => listRow(html`<b>${itemName(item)}</b>`, reason(item), expectation(item)))}
          </ol>`
        : html`<p class="empty">Nothing is left to recommend: every item is already had, or filtered out.</p>`
    }`;
}

export function similarList(items: SimilarItem[], run: Run, label: string, name: (item: Item) => unknown = itemName) {
  return html`<ol class="list ranked" aria-label=${label}>
    ${items.map((item) => listRow(name(item), itemDetail(item, run), figure(item.similarity.toFixed(2))))}
  </ol>`;
}
