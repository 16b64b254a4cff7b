import { formatCount, quote } from '../../core/text.ts';
import type { Choices } from '../../projects/project.ts';
import { allowedItems, type ItemFilter } from '../../recommend/lists/filter.ts';
import { Recommender } from '../../recommend/recommender.ts';
import { passes } from '../applicable.ts';
import type { Skip } from '../context.ts';

const MOST_NAMED = 10;

/** The choices without the filters, stars and items that these rows lack. */
export function applicableChoices({ data, catalogue }: Recommender, choices: Choices, skip: Skip): Choices {
  const { lists, stars, added } = choices;
  const holds = (filter: ItemFilter, outcome: string) => passes(() => allowedItems(data, filter), skip, outcome);
  const isKnown = (id: string) => data.items.indexOf(id) >= 0;
  const titles = new Map([
    ...(stars ?? []).map(([id, , title]) => [id, title] as const),
    ...(added ?? []).map(({ id, title }) => [id, title] as const),
  ]);
  const gone = [...titles].filter(([id]) => !isKnown(id)).map(([id, title]) => title ?? id);
  const more = gone.length > MOST_NAMED ? `, and ${formatCount(gone.length - MOST_NAMED)} more` : '';
  if (gone.length > 0)
    skip(
      `Not in the file as it is now read: ${gone.slice(0, MOST_NAMED).join(', ')}${more}.`,
      'Your own list goes on without them.',
    );
  return {
    ...choices,
    lists: lists && {
      ...lists,
      where: lists.where?.filter((condition) =>
        holds({ where: [condition] }, `The filter ${quote(condition)} is removed.`),
      ),
      exclude: holds({ exclude: lists.exclude }, 'The lists no longer leave them out.') ? lists.exclude : undefined,
    },
    stars: stars?.filter(([id]) => isKnown(id)),
    added: added?.filter(({ id }) => isKnown(id)).map(({ id }) => catalogue.item(data.items.indexOf(id))),
  };
}
