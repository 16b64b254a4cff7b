import { type Plan, PROFILED_ROWS } from '../roles/plan.ts';

/** Which rows of a block are wanted whole: so many from its start, and a few in which each of some columns is filled. */
export interface Draw {
  rows: number;
  filling: number[];
}

/** Neighbours are drawn together, since a file that is sorted by user shows only in them what a user's rows share. */
const RUN = 20;
const FILLED_ROWS = 60;
/** A format's own account of how far it has been read may be rough. */
const MOST_ROWS = 4 * PROFILED_ROWS;

/** Draws rows from all of a file as it is read, for its columns to be judged on more than its start. */
export class Drawing {
  readonly rows: string[][] = [];
  private readonly filled: Map<number, number>;
  private asked = 0;

  constructor({ unseen = [] }: Plan) {
    this.filled = new Map(unseen.map((column) => [column, 0]));
  }

  /** What to draw from the block of so many lines that ends at this share of the file. */
  next(lines: number, fraction: number): Draw {
    const due = Math.floor(PROFILED_ROWS * (0.25 + Math.min(1, fraction))) - this.asked;
    const rows = due < RUN ? 0 : Math.min(due, lines);
    this.asked += rows;
    return { rows, filling: [...this.filled].filter(([, count]) => count < FILLED_ROWS).map(([column]) => column) };
  }

  add(rows: string[][]): void {
    for (const cells of rows) {
      const fills = [...this.filled].filter(([column, count]) => cells[column] && count < FILLED_ROWS);
      for (const [column, count] of fills) this.filled.set(column, count + 1);
      if (fills.length > 0 || this.rows.length < MOST_ROWS) this.rows.push(cells);
    }
  }
}

/** Gives the function that sees each row of a block, and keeps those that a draw asks for, if it asks for any. */
export function drawer({ rows, filling }: Draw, drawn: string[][]) {
  if (rows === 0 && filling.length === 0) return undefined;
  const wanted = filling.map(() => RUN);
  return (cells: string[]): void => {
    let isWanted = rows-- > 0;
    for (let at = 0; at < filling.length; at++) if (cells[filling[at]!] && wanted[at]!-- > 0) isWanted = true;
    if (isWanted) drawn.push(cells.map((cell) => cell.trim()));
  };
}
