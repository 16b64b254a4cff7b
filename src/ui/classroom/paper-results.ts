import { html } from 'lit';
import { byMeasure, formatRow, type PaperColumn, type PaperTable } from '../../classroom/papers/table.ts';
import type { Drawing } from '../parts/chart.ts';
import { chartView } from './parts/curves.ts';

/** For the first column of a role, and the second. Dashes tell them apart without colour. */
const PENS = {
  claimed: [{ stroke: 'var(--highlight)', dash: 7 }],
  measured: [
    { stroke: 'var(--accent)', dash: 0 },
    { stroke: 'var(--good)', dash: 0 },
  ],
  baseline: [
    { stroke: 'var(--muted)', dash: 2 },
    { stroke: 'var(--text)', dash: 4 },
  ],
};

function pensOf(columns: PaperColumn[]) {
  return columns.map((column) => {
    const place = columns.filter(({ role }) => role === column.role).indexOf(column);
    return { ...column, ...PENS[column.role!][place]! };
  });
}

type Pen = ReturnType<typeof pensOf>[number];

const paintOf = ({ stroke, dash }: Pen) =>
  dash ? `repeating-linear-gradient(90deg, ${stroke} 0 ${dash}px, transparent 0 ${dash + 2}px)` : stroke;

const pointsOf = ({ rows, axis }: PaperTable, { key }: Pen) =>
  rows.filter((row) => row[key] !== null).map((row) => [row[axis], row[key]]);

const tickFormatOf = ({ unit }: Pen) => (unit === 'share' ? '.0%' : undefined);

/** Lines along a number, such as the size of the sample. */
function lines(table: PaperTable, pens: Pen[], label: string): Drawing {
  return (plot, width) => ({
    x: { label, ticks: width / 100, labelAnchor: 'center', labelArrow: 'none' },
    y: { grid: true, ticks: 4, nice: true, zero: true, label: null, tickFormat: tickFormatOf(pens[0]!) },
    marks: pens.toReversed().flatMap((pen) => {
      const points = pointsOf(table, pen);
      const { stroke, dash } = pen;
      // Two lone claims say nothing of what lies between them.
      const isLine = points.length > 2;
      return [
        plot.line(isLine ? points : [], { stroke, strokeWidth: 2.5, strokeDasharray: dash ? `${dash},5` : undefined }),
        plot.dot(isLine && pen.role === 'baseline' ? [] : points, { fill: stroke, r: isLine ? 3.5 : 6 }),
      ];
    }),
  });
}

/** A dot for each named method, and a line through the baseline's. */
function dots(table: PaperTable, pens: Pen[]): Drawing {
  const across = { x: '1', y: '0' };
  return (plot) => ({
    marginLeft: 8 * Math.max(...table.rows.map((row) => String(row[table.axis]).length)),
    marginBottom: 28,
    x: { grid: true, ticks: 3, nice: true, inset: 10, label: null, tickFormat: tickFormatOf(pens[0]!) },
    y: { type: 'point', domain: table.rows.map((row) => row[table.axis]), label: null, tickSize: 0 },
    marks: pens.map((pen) =>
      pen.role === 'baseline'
        ? plot.ruleX(pointsOf(table, pen).slice(0, 1), {
            x: '1',
            stroke: pen.stroke,
            strokeWidth: 2.5,
            strokeDasharray: `${pen.dash},3`,
          })
        : plot.dot(pointsOf(table, pen), { ...across, fill: pen.stroke, r: 6 }),
    ),
  });
}

/** A chart for each measure. */
export function chartsView(table: PaperTable) {
  const axis = table.columns.find(({ key }) => key === table.axis)!;
  const charts = byMeasure(table.columns.filter(({ measure }) => measure)).map((columns) => {
    const pens = pensOf(columns);
    const legend = pens.map((pen) => {
      const isMissing = pen.role === 'claimed' && pointsOf(table, pen).length === 0;
      return { label: pen.title, reading: isMissing ? 'no figure' : '', paint: paintOf(pen) };
    });
    return chartView(
      columns[0]!.measure!,
      legend,
      axis.unit === 'name' ? dots(table, pens) : lines(table, pens, axis.title),
    );
  });
  return html`<div class="paper-charts">${charts}</div>`;
}

/** Each measure's columns stand under one heading. */
export function tableView({ columns, rows, series }: PaperTable) {
  const groups = byMeasure(columns);
  const styleOf = (column: PaperColumn) =>
    `${column.role ?? column.unit} ${column.measure && groups.some(([first]) => first === column) ? 'first' : ''}`;
  const heading = ([first, ...rest]: PaperColumn[]) =>
    first!.measure
      ? html`<th class="first" scope="colgroup" colspan=${1 + rest.length}>${first!.measure}</th>`
      : html`<td colspan=${1 + rest.length}></td>`;
  const cell = (text: string, at: number) =>
    at <= +!!series
      ? html`<th scope="row" class=${styleOf(columns[at]!)}>${text}</th>`
      : html`<td class=${styleOf(columns[at]!)}>${text}</td>`;
  return html`<div class="sideways" role="region" aria-label="Claimed and measured figures" tabindex="0">
    <table class="paper-table">
      <thead>
        <tr>
          ${groups.map(heading)}
        </tr>
        <tr>
          ${columns.map((column) => html`<th scope="col" class=${styleOf(column)}>${column.title}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row, at) =>
            html`<tr class=${series && row[series] !== rows[at - 1]?.[series] ? 'first' : ''}>
              ${formatRow(columns, row).map(cell)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}
