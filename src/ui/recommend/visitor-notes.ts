import { formatCount } from '../../data/text.ts';
import type { Item } from '../../recommend/catalogue.ts';
import type { Notes } from '../projects/kept-project.ts';
import { session } from '../session.ts';
import { itemName } from './item-name.ts';

const MOST_NAMED = 10;

/** The items that the visitor has looked up or rated, as the worker's ratings have them. */
export async function visitorItems({ added = [], stars = [] }: Notes): Promise<Item[]> {
  const ids = new Set([...added.map(({ id }) => id), ...stars.map(([id]) => id)]);
  return ids.size > 0 ? session.ratings.findItems([...ids]) : [];
}

/** After a new reading, keeps by id what the visitor chose among the items `now`, and names those of `before` that are gone. */
export function carryVisitor({ stars }: Notes, before: Item[], now: Item[]): { notes: Notes; text?: string } {
  const known = new Set(now.map(({ id }) => id));
  const gone = before.filter(({ id }) => !known.has(id)).map(itemName);
  const more = gone.length > MOST_NAMED ? `, and ${formatCount(gone.length - MOST_NAMED)} more` : '';
  return {
    notes: { stars: stars?.filter(([id]) => known.has(id)), added: now.length > 0 ? now : undefined },
    text:
      gone.length > 0
        ? `Not in the file as it is now read, and so taken off your own list: ${gone.slice(0, MOST_NAMED).join(', ')}${more}.`
        : undefined,
  };
}
