import { html } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import { capitalize, formatCount, plural } from '../../core/text.ts';
import type { RowSelection } from '../../filter/selection.ts';
import type { Choices } from '../../projects/project.ts';
import type { Item, SimilarItem } from '../../recommend/catalogue.ts';
import { formatShare } from '../../recommend/evaluation/verdict.ts';
import { describeLeftOut, inForce, itemName, purchaseReason, userName } from '../../recommend/lists/wording.ts';
import type { ListOptions, Prospect, Recommendation } from '../../recommend/recommender.ts';
import { exhibit } from '../parts/exhibit.ts';
import { listRow } from '../parts/lists.ts';
import type { Match } from '../parts/search.ts';
import { type Column, type Table, tableExports } from '../parts/table.ts';
import { results } from '../session.ts';
import { money } from './bars.ts';
import { type Run, wordsOf } from './run.ts';

/** Whether the model's scores only order items. */
export const ranksOnly = ({ evaluation }: Run) => evaluation?.metrics.rmse === null;

export function itemDetail({ ratings, mean }: Item, run: Run): string {
  return run.inspection!.implicit
    ? plural(ratings, wordsOf(run).user)
    : `${plural(ratings, 'rating')}, average ${mean.toFixed(1)}`;
}

export function itemFinder(run: Run, selection?: RowSelection): (query: string) => Promise<Match<Item>[]> {
  return async (query) =>
    (await results.ratings.searchItems(query, undefined, selection)).map((item) => ({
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

export const shownFigure = (text: string) => html`<span class="figure">${text}</span>`;

export const ITEM_COLUMNS: Column<Item>[] = [
  { name: 'item', value: ({ id }) => id },
  { name: 'title', value: ({ title }) => title ?? '' },
];

interface Ranking<Row> extends Table<Row> {
  label: string;
  row: (row: Row) => unknown;
  /** What is said in place of no rows. */
  empty: string;
}

/** A numbered list that exports as a table. */
export function ranking<Row>(run: Run, spec: Ranking<Row>) {
  const { rows, label, row, empty, columns } = spec;
  const list = html`<ol class="list ranked" aria-label=${label}>
    ${rows.map(row)}
  </ol>`;
  const ranked = { ...spec, columns: [{ name: 'rank', value: (_: Row, at: number) => at + 1 }, ...columns] };
  return rows.length > 0
    ? exhibit(run, spec, list, tableExports(run, ranked))
    : exhibit(run, spec, html`<p class="empty">${empty}</p>`, []);
}

/** What the lists leave out, for their source lines. */
export function describeLists(run: Run): string {
  const { where = [], exclude = [], include } = run.project.choices.lists ?? {};
  const { item } = wordsOf(run);
  const sentences = [
    describeLeftOut(inForce(run.offers!.leftOut, include)),
    where.length > 0 && `Only ${item}s with ${where.join(' and ')} are listed.`,
    exclude.length > 0 && `You left out ${plural(exclude.length, item)}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

type Order = 'rating' | 'chance' | 'own' | 'match';

const ORDERS: Record<Order, string> = {
  rating: 'Ordered by predicted rating',
  chance: 'Ordered by the chance that it is bought within 30 days, if they order in that time',
  own: 'Ordered by their own count',
  match: 'Ordered by match, as a share of the best',
};

function orderOf(run: Run, list: Recommendation[], isPersonal: boolean): Order {
  const { givesChances } = run.offers!;
  if (list.every(({ score, rating }) => score === rating)) return 'rating';
  if (!givesChances && run.project.choices.lists?.lists === 'again' && list.every(({ bought }) => bought)) return 'own';
  return givesChances && !isPersonal ? 'chance' : 'match';
}

const meter = (share: number) =>
  html`<span class="match"
    ><i style=${styleMap({ '--share': Math.max(0, share) })}></i>${shownFigure(formatShare(share, 0))}</span
  >`;

export function recommendationList(
  run: Run,
  title: string,
  list: Recommendation[],
  label: string,
  isPersonal: boolean,
) {
  const { implicit, purchases } = run.inspection!;
  const order = orderOf(run, list, isPersonal);
  const verb = implicit ? wordsOf(run).chose : 'liked';
  const reason = (item: Recommendation) =>
    purchases || item.bought
      ? purchaseReason(item)
      : item.because
        ? `Because you ${verb} ${itemName(item.because)}`
        : itemDetail(item, run);
  const predicted = ({ rating, interval }: Recommendation) => {
    const range = interval ? ` (${interval.map((end) => end.toFixed(1)).join(' to ')})` : '';
    return rating === undefined ? '' : `Predicted rating ${rating.toFixed(1)}${range}`;
  };
  const figures = {
    rating: (score: number) => shownFigure(score.toFixed(1)),
    own: (score: number) => shownFigure(formatCount(score)),
    chance: meter,
    match: (score: number) => meter(score / Math.abs(list[0]!.score) || 0),
  };
  const detail = (item: Recommendation) =>
    [reason(item), item.price && `Price ${money(item.price)}`].filter(Boolean).join(' · ');
  const name = (item: Recommendation) => html`<b>${itemName(item)}</b><small>${detail(item)}</small>`;
  const ranges = list[0]?.interval ? 'Nine ratings in ten fall in the range in brackets.' : '';
  return ranking(run, {
    name: label === 'Recommendations' ? 'list' : 'your-list',
    title,
    subtitle: ORDERS[order],
    method: `Model: ${run.evaluation!.label}. ${ranges} ${describeLists(run)}`,
    label,
    rows: list,
    row: (item) => listRow(name(item), predicted(item), figures[order](item.score)),
    columns: [
      ...ITEM_COLUMNS,
      { name: 'score', value: ({ score }) => score },
      ranksOnly(run)
        ? { name: 'price', value: ({ price }) => price ?? '' }
        : { name: 'predicted_rating', value: ({ rating }) => rating! },
      { name: 'reason', value: reason },
    ],
    empty: 'Nothing is left to recommend: everything is already had, or filtered out.',
  });
}

export function similarList(
  run: Run,
  spec: Pick<Ranking<SimilarItem>, 'name' | 'title' | 'method' | 'label' | 'rows' | 'empty'>,
  name: (item: Item) => unknown = itemName,
) {
  return ranking<SimilarItem>(run, {
    ...spec,
    subtitle: 'Similarity, up to 1',
    row: (item) => listRow(name(item), itemDetail(item, run), shownFigure(item.similarity.toFixed(2))),
    columns: [...ITEM_COLUMNS, { name: 'similarity', value: ({ similarity }) => similarity }],
  });
}

/** Who should be offered an item. `chances` says that the scores are those of a purchase. */
export function prospectList(
  run: Run,
  spec: Pick<Ranking<Prospect>, 'name' | 'title' | 'label' | 'rows' | 'empty'>,
  chances = false,
) {
  const { user, item } = wordsOf(run);
  const byRating = !ranksOnly(run);
  const detail = (own: Prospect) =>
    own.rating === undefined ? (own.bought ? purchaseReason(own) : '') : `Predicted rating ${own.rating.toFixed(1)}`;
  const score = (own: number) =>
    chances ? meter(own) : shownFigure(byRating && own > 0 ? `+${own.toFixed(1)}` : own.toFixed(byRating ? 1 : 2));
  return ranking<Prospect>(run, {
    ...spec,
    subtitle: byRating
      ? `How much more they would like it than the usual ${item}`
      : ORDERS[chances ? 'chance' : 'match'].split(',')[0],
    method: `Model: ${run.evaluation!.label}.`,
    row: (own) => listRow(`${capitalize(user)} ${userName(own.id)}`, detail(own), score(own.score)),
    columns: [
      { name: 'user', value: ({ id }) => id },
      { name: 'score', value: (own) => own.score },
      { name: 'detail', value: detail },
    ],
  });
}
