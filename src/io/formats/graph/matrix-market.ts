import { InputError } from '../../../core/errors.ts';
import { formatCount } from '../../../core/text.ts';
import { defineFormat } from '../format.ts';
import type { GraphBuilder, GraphParser } from './builder.ts';
import { byLine } from './lines.ts';

/** Entry (i, j) is a link from i to j. A matrix that is not square links its rows to its columns. */
function parser(graph: GraphBuilder): GraphParser {
  let banner = '';
  let size: { rows: number; columns: number; entries: number; dense: boolean; symmetric: boolean } | undefined;
  let entries = 0;
  let row = 1;
  let column = 1;
  const name = (side: 'row' | 'column', index: number) =>
    size!.rows === size!.columns ? `${index}` : `${side} ${index}`;

  function readSize([rows = NaN, columns = NaN, listed = NaN]: number[], line: number): void {
    if (/complex|hermitian|skew/.test(banner)) {
      throw new InputError(
        'A complex or skew-symmetric matrix is not a network. Expected real, integer or pattern entries.',
      );
    }
    const dense = banner.includes('array');
    const symmetric = banner.includes('symmetric');
    const all = symmetric ? (rows * (rows + 1)) / 2 : rows * columns;
    size = { rows, columns, entries: dense ? all : listed, dense, symmetric };
    if (![rows, columns, size.entries].every((count) => Number.isInteger(count) && count >= 0)) {
      throw new InputError(`Line ${line} should give the numbers of rows, columns and entries.`);
    }
    graph.expect(rows === columns ? rows : rows + columns, size.entries);
    graph.directed = symmetric || rows !== columns ? false : undefined;
    for (let at = 1; at <= rows; at++) graph.node(name('row', at), line);
    for (let at = 1; at <= columns; at++) graph.node(name('column', at), line);
  }

  function readEntry(text: string, line: number): void {
    const { rows, columns, dense, symmetric } = size!;
    const cells = text.split(/\s+/);
    const [i, j, weight] = dense ? [row, column, cells[0]] : [Number(cells[0]), Number(cells[1]), cells[2]];
    entries++;
    // A dense matrix is listed column by column, and a symmetric one from the diagonal down.
    if (dense && ++row > rows) row = symmetric ? ++column : (column++, 1);
    if (dense && Number(weight) === 0) return;
    if (!Number.isInteger(i) || !Number.isInteger(j) || i < 1 || i > rows || j < 1 || j > columns) {
      return graph.reject(line, 'the entry is outside the matrix', text);
    }
    graph.link({ line, source: name('row', i), target: name('column', j), weight, directed: graph.directed ?? true });
  }

  return byLine(
    (text, line) => {
      if (text[0] === '%') banner ||= text.toLowerCase();
      else if (size) readEntry(text, line);
      else readSize(text.split(/\s+/).map(Number), line);
    },
    () => {
      if (size && entries >= size.entries) return;
      const counts = size
        ? `it declares ${formatCount(size.entries)} entries and has ${formatCount(entries)}`
        : 'it has no sizes';
      throw new InputError(`The file is cut off: ${counts}. Save or download it again.`);
    },
  );
}

export const matrixMarket = defineFormat({ name: 'Matrix Market', mark: /^\s*%%? ?MatrixMarket\b/i, parser });
