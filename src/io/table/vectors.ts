/** A shorter list of reals is a place or a few scores, and no embedding. */
export const SHORTEST_VECTOR = 8;

/** The entries of a list as JSON, NumPy or PostgreSQL write it, or as a JSON or Parquet list becomes a cell. */
export const entriesOfVector = (cell: string) => cell.match(/[^\s,;|[\](){}]+/g) ?? [];

export const isVector = (cell: string) =>
  /^[[({]?\s*-?[\d.][\d\s.,;|eE+-]{14,}[\])}]?$/.test(cell) &&
  /\.\d/.test(cell) &&
  entriesOfVector(cell).filter((entry) => Number.isFinite(+entry)).length >= SHORTEST_VECTOR;
