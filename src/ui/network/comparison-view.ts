import { html, nothing } from 'lit';
import { formatScore, percent, plural } from '../../core/text.ts';
import { shorten, textWidth } from '../../draw/labels.ts';
import { valueLabel } from '../../filter/describe.ts';
import type { NetworkResults } from '../../jobs/network/results.ts';
import { scoreTitle } from '../../network/measures/measure.ts';
import type { ComparedGroup } from '../../network/mixing.ts';
import type { View } from '../../network/view.ts';
import { figure } from '../parts/figure.ts';
import { type Column, table } from '../parts/table.ts';
import type { Run } from '../run.ts';
import { answered, NO_NODES } from './names.ts';

type Compared = Awaited<ReturnType<NetworkResults['compare']>>;

const DRAWN_GROUPS = 10;
const LISTED_GROUPS = 30;
/** Nearer to 0 than this, assortativity is not worth a word. */
const SLIGHT = 0.1;
const STRONG = 0.4;

const firstOf = (count: number, shown: number, isOrdered: boolean) =>
  count > shown ? ` These are the ${isOrdered ? 'first' : 'largest'} ${shown} of ${plural(count, 'group')}.` : '';

/** A number says nothing without its column. */
const groupName = (column: string, value: string) =>
  `${/\p{L}/u.test(value) ? '' : `${column} `}${shorten(valueLabel(value))}`;

/** Short names for an axis, of which no two are the same. */
function axisNames(values: string[], width: number) {
  const names = values.map((value) => shorten(valueLabel(value), width < 500 ? 12 : 26));
  return { nameAt: (at: number) => names[at]!, margin: 18 + Math.max(...names.map(textWidth)) };
}

function homophilyFigure(run: Run, { column, by, assortativity, agreement, isOrdered }: Compared) {
  const linked = by.filter(({ homophily }) => homophily !== undefined);
  const groups = linked.slice(0, DRAWN_GROUPS);
  const tendency =
    Math.abs(assortativity!) < SLIGHT
      ? `Links take little notice of ${column}`
      : assortativity! < 0
        ? `Nodes link to another ${column} more than by chance`
        : `Nodes link to their own ${column} ${assortativity! > STRONG ? 'far ' : ''}more than by chance`;
  const agrees = agreement
    ? ` Agreement with the communities: NMI ${agreement.nmi.toFixed(2)}, adjusted Rand index ${agreement.ari.toFixed(2)}.`
    : '';
  const y = (_: unknown, at: number) => at;
  const title = (group: ComparedGroup) =>
    `${valueLabel(group.value)}: ${percent(group.homophily!)} inside, ${percent(group.expected!)} by chance`;
  return figure(run, {
    name: `homophily-by-${column}`,
    title: tendency,
    subtitle: `Assortativity ${assortativity!.toFixed(3)}.${agrees}`,
    x: 'Links that stay inside the group',
    y: null,
    legend: [
      { label: 'This network', color: 'var(--accent)' },
      { label: 'By chance', color: 'var(--text)', line: true },
    ],
    method: `Each link counts once, whatever its weight. Each of the measures is near 0 by chance, and at most 1.${firstOf(linked.length, DRAWN_GROUPS, isOrdered)}`,
    drawing(Plot, width) {
      const { nameAt, margin } = axisNames(
        groups.map(({ value }) => value),
        width,
      );
      return {
        height: 56 + 28 * groups.length,
        marginTop: 6,
        marginLeft: margin,
        x: { domain: [0, 1], ticks: 5, tickFormat: '%', grid: true },
        y: { type: 'band', tickFormat: nameAt, tickSize: 0, padding: 0.3 },
        marks: [
          Plot.barX(groups, { x: 'homophily', y, fill: 'var(--accent)', tip: true, title }),
          Plot.tickX(groups, { x: 'expected', y, stroke: 'var(--text)', strokeWidth: 2, inset: -3 }),
        ],
      };
    },
  });
}

function mixingFigure(run: Run, { column, mixing, isOrdered }: Compared) {
  const { directed } = run.network!;
  const values = mixing!.values.slice(0, DRAWN_GROUPS);
  const cells = values.flatMap((_, from) => values.map((__, to) => ({ from, to, links: mixing!.links[from]![to]! })));
  const most = cells.reduce((best, cell) => (cell.links > best.links ? cell : best));
  const [from, to] = [most.from, most.to].map((at) => groupName(column, values[at]!));
  const where =
    most.from === most.to ? `inside ${from}` : directed ? `from ${from} to ${to}` : `between ${from} and ${to}`;
  const share = ({ links }: (typeof cells)[number]) => Math.sqrt(links / most.links);
  return figure(run, {
    name: `mixing-by-${column}`,
    title: `The most links run ${where}`,
    subtitle: `Links between the groups of ${column}`,
    x: directed ? `To ${column}` : column,
    y: directed ? `From ${column}` : null,
    method: `The mixing matrix. Each link counts once, whatever its weight.${firstOf(mixing!.values.length, DRAWN_GROUPS, isOrdered)}`,
    drawing(Plot, width) {
      const { nameAt, margin } = axisNames(values, width);
      const isCrowded = margin > (width - margin) / values.length;
      const place = { x: 'to', y: 'from' };
      const format = new Intl.NumberFormat('en', { notation: width / values.length < 60 ? 'compact' : 'standard' })
        .format;
      return {
        height: 70 + 34 * values.length + (isCrowded ? 0.6 * margin : 0),
        marginLeft: margin,
        marginBottom: 42 + (isCrowded ? 0.6 * margin : 0),
        x: { type: 'band', tickFormat: nameAt, tickSize: 0, tickRotate: isCrowded ? -35 : 0, padding: 0.04 },
        y: { type: 'band', tickFormat: nameAt, tickSize: 0, padding: 0.06 },
        opacity: { type: 'identity' },
        marks: [
          Plot.cell(cells, { ...place, fill: 'var(--accent)', fillOpacity: (cell) => 0.04 + 0.5 * share(cell), rx: 3 }),
          Plot.text(cells, { ...place, text: ({ links }) => format(links), fill: 'var(--text)' }),
        ],
      };
    },
  });
}

function scoreTable(run: Run, { column, by, isOrdered }: Compared, { size }: View) {
  const { rankings, lead } = run.network!;
  const leading = size ?? lead!.measure;
  const scores = answered(rankings).sort((a, b) => +(b.id === leading) - +(a.id === leading));
  const rows = by.slice(0, LISTED_GROUPS);
  const best = rows.reduce((a, b) => (b.scores[leading]! > a.scores[leading]! ? b : a));
  const links: Column<ComparedGroup> = { name: 'Link rows', value: (group) => group.links! };
  return table(run, {
    name: `scores-by-${column}`,
    title: `The mean ${scoreTitle(scores[0]!)} is highest for ${groupName(column, best.value)}`,
    method: `The mean score of each group's nodes.${firstOf(by.length, LISTED_GROUPS, isOrdered)}`,
    label: 'Scores by group',
    rows,
    columns: [
      { name: column, value: ({ value }) => valueLabel(value) },
      { name: 'Nodes', value: ({ count }) => count },
      ...(best.links === undefined ? [] : [links]),
      ...scores.map((score): Column<ComparedGroup> => ({
        name: scoreTitle(score),
        value: (group) => group.scores[score.id] ?? '',
        show: (group) => formatScore(group.scores[score.id] ?? 0),
      })),
    ],
    all: async () => by,
  });
}

/** Whom each group links to, and how central its nodes are. */
export function groupComparisonView(run: Run, compared: Compared, view: View = {}) {
  if (compared.by.length === 0) return NO_NODES;
  const mixes = compared.assortativity !== undefined;
  return html`${mixes ? [homophilyFigure(run, compared), mixingFigure(run, compared)] : nothing}
  ${scoreTable(run, compared, view)}`;
}
