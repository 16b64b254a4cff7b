import { html, nothing } from 'lit';
import type { Cell } from '../../io/export/csv.ts';
import type { TableFormat } from '../../io/export/tables.ts';
import type { Run } from '../run.ts';
import { type Caption, exhibit, type Export, filterOf } from './exhibit.ts';

export interface Column<Row> {
  name: string;
  /** What the exports hold. Numbers are set flush right. */
  value: (row: Row, at: number) => Cell;
  /** What the page shows, if not the value itself: a rounded number, a link, a bar. */
  show?: (row: Row, at: number) => unknown;
  /** What the page shows in place of the name, such as a button that sorts. */
  heading?: unknown;
  sorted?: 'ascending' | 'descending';
}

export interface Table<Row> extends Caption {
  /** The first names each row. */
  columns: Column<Row>[];
  rows: Row[];
  /** The table's name for those who cannot see it, if not its title. */
  label?: string;
  isMarked?: (row: Row, at: number) => boolean;
  /** What follows the rows, such as a pager. */
  after?: unknown;
  /** Where the page shows only some of the rows: all of them, in the same order, or else their finished file. */
  all?: (format: TableFormat) => Promise<Row[] | Blob>;
}

const formatNumber = new Intl.NumberFormat('en', { maximumFractionDigits: 3 }).format;

/** Programs read CSV, so it stays a plain table and has the filter as a column. Excel has the caption under the rows. */
async function toFile<Row>(run: Run, spec: Table<Row>, format: TableFormat): Promise<Blob> {
  const found = (await spec.all?.(format)) ?? spec.rows;
  if (found instanceof Blob) return found;
  const { tableFile } = await import('../../io/export/tables.ts');
  const filter = filterOf(run, spec);
  const header = spec.columns.map(({ name }) => name);
  const rows = found.map((row, at) => spec.columns.map(({ value }) => value(row, at)));
  if (format === 'xlsx') {
    const caption = [spec.title, spec.subtitle, spec.method, filter].flatMap((text) => (text ? [[text]] : []));
    return tableFile({ header, rows: [...rows, [], ...caption] }, format);
  }
  return tableFile(
    filter ? { header: [...header, 'filter'], rows: rows.map((row) => [...row, filter]) } : { header, rows },
  );
}

/** Also for rows that the page shows in another form, such as a list. */
export function tableExports<Row>(run: Run, spec: Table<Row>): Export[] {
  return [
    ['CSV', 'csv', () => toFile(run, spec, 'csv')],
    ['Excel', 'xlsx', () => toFile(run, spec, 'xlsx')],
  ];
}

/** A table with its finding, method and filter, which exports as it is shown. */
export function table<Row>(run: Run, spec: Table<Row>) {
  const { columns, rows, isMarked } = spec;
  const kinds = columns.map(({ value }) =>
    rows.some((row, at) => typeof value(row, at) === 'number') ? 'number' : '',
  );
  const heading = ({ name, heading, sorted }: Column<Row>, column: number) =>
    html`<th scope="col" class=${kinds[column]!} aria-sort=${sorted ?? nothing}>${heading ?? name}</th>`;
  const cells = (row: Row, at: number) =>
    columns.map(({ value, show }, column) => {
      const plain = value(row, at);
      const shown = show?.(row, at) ?? (typeof plain === 'number' ? formatNumber(plain) : plain);
      return column === 0
        ? html`<th scope="row" class=${kinds[column]!}>${shown}</th>`
        : html`<td class=${kinds[column]!}>${shown}</td>`;
    });
  const content = html`<div class="sideways" role="region" aria-label=${spec.label ?? spec.title} tabindex="0">
      <table>
        <thead>
          <tr>
            ${columns.map(heading)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(
            (row, at) =>
              html`<tr class=${isMarked?.(row, at) ? 'own' : ''}>
                ${cells(row, at)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${spec.after}`;
  return exhibit(run, spec, content, tableExports(run, spec));
}
