import { plural } from '../core/text.ts';
import { wordsFor } from '../io/content/ratings/words.ts';
import type { Findings } from '../session/request.ts';

/** How much a file holds, such as "100,000 ratings". Empty until it has been read. */
export function sizesOf({ inspection: found }: Findings): string[] {
  if (found?.kind === 'posts')
    return [plural(found.posts, 'post'), ...(found.authors ? [plural(found.authors, 'author')] : [])];
  if (found?.kind === 'network')
    return [plural(found.nodes, 'node'), plural(found.edges, found.weighted ? 'weighted link' : 'link')];
  if (found?.kind !== 'ratings') return [];
  const { pick, user, item } = wordsFor(found);
  return [
    found.purchases
      ? plural(found.rows.kept + found.rows.merged, 'order line')
      : plural(found.rows.kept, found.implicit ? pick : 'rating'),
    ...(found.orders ? [plural(found.orders, 'order')] : []),
    ...(found.anonymous ? [] : [plural(found.users, user)]),
    plural(found.items, item),
  ];
}
