import { sampleOrders } from '../../src/recommend/shop/sample.ts';

/** The synthetic orders of the start screen, as text and as plain rows to count from. */
export const ORDERS = await sampleOrders().text();
const [names, ...cells] = ORDERS.split('\n').map((line) => line.split(','));
export const LINES = cells.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));

export const toOrders = (lines) => [names, ...lines.map(Object.values)].join('\n');
export const distinct = (lines, column) => new Set(lines.map((line) => line[column]).filter(Boolean));
export const sales = (lines) => lines.filter(({ quantity }) => quantity > 0);
export const revenueOf = (lines) =>
  Math.round(100 * lines.reduce((total, { quantity, price }) => total + quantity * price, 0)) / 100;
