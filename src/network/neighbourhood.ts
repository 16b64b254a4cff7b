// A node's neighbourhood is a condition like any other, on a column that exists for as long as a condition names it.
const PREFIX = 'steps from ';

export const stepsColumn = (node: string) => PREFIX + node;

/** The id or label of the node that a column counts steps from, if it is such a column. */
export const anchorOf = (column: string) => (column.startsWith(PREFIX) ? column.slice(PREFIX.length) : undefined);
