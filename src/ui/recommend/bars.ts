import type { Drawing } from '../parts/chart.ts';

export interface NamedBar {
  name: string;
  value: number;
  /** With it, the value is a dot on its interval. */
  interval?: [low: number, high: number];
}

const ROW_HEIGHT = 26;
const LETTER_WIDTH = 6.4;

export const abbreviate = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format;
export const money = new Intl.NumberFormat('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 }).format;

/** One row for each name, labelled with its value. */
export function namedBars(bars: NamedBar[]): Drawing {
  return (Plot, width) => {
    const letters = Math.min(
      Math.max(...bars.map(({ name }) => name.length)),
      Math.floor((0.42 * width) / LETTER_WIDTH),
    );
    const label = (at: number, name = bars[at]!.name) =>
      name.length > letters ? `${name.slice(0, letters - 1)}…` : name;
    const y = (_: NamedBar, at: number) => at;
    const end = ({ value, interval }: NamedBar) => interval?.[1] ?? Math.max(0, value);
    const marks = bars.some(({ interval }) => interval)
      ? [
          Plot.ruleY(bars, { y, x1: ({ interval }) => interval?.[0], x2: end, stroke: 'var(--edge)', strokeWidth: 3 }),
          Plot.dot(bars, { y, x: 'value', r: 4.5, fill: 'var(--accent)' }),
        ]
      : [Plot.barX(bars, { y, x: 'value', fill: 'var(--accent)', rx: 2 })];
    return {
      height: 50 + ROW_HEIGHT * bars.length,
      marginTop: 8,
      marginLeft: 16 + LETTER_WIDTH * letters,
      marginRight: 44,
      x: { grid: true, ticks: width < 500 ? 3 : 6, tickFormat: abbreviate },
      y: { type: 'band', padding: 0.3, tickSize: 0, tickFormat: (at: number) => label(at) },
      marks: [
        ...marks,
        Plot.text(bars, { y, x: end, text: ({ value }) => abbreviate(value), dx: 6, textAnchor: 'start' }),
      ],
    };
  };
}
