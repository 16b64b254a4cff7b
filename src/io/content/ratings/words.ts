const PLAIN = {
  user: 'user',
  item: 'item',
  pick: 'pick',
  chose: 'chose',
  chosen: 'chosen',
  popular: 'most popular items',
};

export type Words = typeof PLAIN;

const SHOP: Words = {
  user: 'customer',
  item: 'product',
  pick: 'purchase',
  chose: 'bought',
  chosen: 'bought',
  popular: 'best sellers',
};

/** What the owner of a file calls the things in it. */
export function wordsFor({ purchases, anonymous }: { purchases?: boolean; anonymous?: boolean }): Words {
  return { ...(purchases ? SHOP : PLAIN), ...(anonymous && { user: 'basket' }) };
}

/** What one row of the file is. */
export const rowNoun = ({ purchases, implicit }: { purchases?: boolean; implicit: boolean }) =>
  purchases ? 'order line' : implicit ? 'row' : 'rating';
