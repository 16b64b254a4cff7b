import type { Account } from '../api/engine.ts';
import type { Filtered } from '../api/filtering.ts';
import type { DeviceInfo } from '../compute/compute.ts';
import { formatCount, plural } from '../core/text.ts';
import { describeCount } from '../filter/describe.ts';
import type { Inspection } from '../index.ts';
import { describeColumns, KIND_LABELS, NO_DELIMITER, ONE_COLUMN } from '../io/roles/plan.ts';
import { toFlag, withFlags } from './answers.ts';

/** Control characters in a user's file would otherwise be obeyed by the terminal. */
export const printable = (text: string) => text.replace(/\p{Cc}/gu, ' ');

export function table(rows: string[][]): string[] {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]!))
      .join('  ')
      .trimEnd(),
  );
}

const FLAG_NAMES: Record<string, string> = {
  columns: 'column',
  directed: 'directed, --undirected',
  twoMode: 'two-mode, --no-two-mode',
  header: 'no-header',
};

export function deviceLine({ backend, name, reason }: DeviceInfo): string {
  return `Device: ${backend.toUpperCase()}, ${name}.${reason ? ` ${reason}` : ''}`;
}

export const times = (ms: object) =>
  Object.entries(ms)
    .map(([stage, taken]) => `${stage} ${(taken / 1000).toFixed(2)} s`)
    .join(', ');

function filterLine({ description, computed, selected }: Filtered): string {
  const counts = (selected ?? computed)!.map(describeCount).join(', ');
  return `Filter: ${description} It leaves ${counts}.`;
}

export function account({
  rows,
  rejections,
  columns,
  format,
  notes,
  filter,
  written,
  removed = [],
}: Account): string[] {
  const counts = Object.entries(rows).map(([name, count]) => `${formatCount(count)} ${name}`);
  const flag = (option?: string) => (option ? ` (--${FLAG_NAMES[option] ?? toFlag(option)})` : '');
  return [
    ...(format.layout ? [`Columns: ${describeColumns(columns, format.header) || 'one for each item or node'}`] : []),
    `Rows: ${counts.join(', ')}`,
    ...(filter ? [filterLine(filter)] : []),
    ...rejections.map(
      ({ count, reason, line }) => `Rejected ${plural(count, 'row')}, first on line ${line}: ${reason}`,
    ),
    ...notes.map(
      ({ text, option, unsure, answers }) =>
        `${unsure ? 'Check' : 'Note'}: ${answers ? withFlags({ text, answers }) : text + flag(option)}`,
    ),
    ...written.map((path) => `Wrote ${path}`),
    ...removed.map((path) => `Removed ${path}, which was an earlier run's`),
  ];
}

function contents(found: Inspection): string {
  if (found.kind === 'posts') return `${plural(found.posts, 'post')}, ${plural(found.authors, 'author')}`;
  if (found.kind === 'network') return `${plural(found.nodes, 'node')}, ${plural(found.edges, 'edge')}`;
  if (found.kind === 'nodes') return plural(found.nodes, 'node');
  if (found.kind === 'items') return plural(found.items, 'item');
  return `${plural(found.users, 'user')}, ${plural(found.items, 'item')}, values ${found.min} to ${found.max}, mean ${found.mean.toFixed(4)}`;
}

export function printInspection(found: Inspection & Account): string[] {
  const { name, encoding, delimiter, header } = found.format;
  return [
    `Holds ${KIND_LABELS[found.kind]}: ${contents(found)}`,
    `Format: ${name === 'Excel' || name === 'Parquet' ? '' : `${encoding}, `}${name === 'table' ? `${delimiter === NO_DELIMITER || delimiter === ONE_COLUMN ? 'one column' : `separated by ${JSON.stringify(delimiter)}`}, ${header ? 'with a' : 'no'} header` : name}`,
    ...(found.period ? [`Period: ${found.period.from.slice(0, 10)} to ${found.period.to.slice(0, 10)}`] : []),
    ...account(found),
  ];
}
