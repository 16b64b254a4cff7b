import type { Item } from '../../recommend/catalogue.ts';

export const itemName = ({ id, title }: Item) => title ?? (/^\d+$/.test(id) ? `Item ${id}` : id);
