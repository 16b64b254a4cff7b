import { shortest, summarize } from '../core/columns.ts';
import { edgesOf } from '../core/graph.ts';
import type { FileData } from './content/file-data.ts';
import { countOrders, revenueOf } from './content/ratings/lines.ts';
import type { FormatName } from './formats/index.ts';
import type { Note } from './options.ts';
import type { Members } from './preview.ts';
import { CELLS, type Layout, type Role } from './roles/plan.ts';
import type { RejectionSummary, RowCounts } from './table/ledger.ts';
import { periodOf } from './table/period.ts';

export type Contents =
  | {
      kind: 'ratings';
      users: number;
      items: number;
      mean: number;
      min: number;
      max: number;
      implicit: boolean;
      /** The rows are a shop's sales. */
      purchases?: boolean;
      /** How many, if a column names them. */
      orders?: number;
      /** The file names no customers, so each basket stands for one. */
      anonymous?: boolean;
      /** Sales less returns, if a column has prices. */
      revenue?: number;
      missing?: number;
    }
  | { kind: 'posts'; posts: number; authors: number }
  | { kind: 'network'; nodes: number; edges: number; directed: boolean; weighted: boolean; attributes: string[] }
  | { kind: 'nodes'; nodes: number }
  | { kind: 'items'; items: number };

/** How a file was read. */
export interface Reading {
  rows: RowCounts;
  /** Each reason for rejecting rows, with its count and its first row. */
  rejections: RejectionSummary[];
  /** The column of each role, from 1. */
  columns: Partial<Record<Role, number>>;
  /** Only a table has a delimiter and a layout. */
  format: {
    name: 'table' | FormatName;
    encoding: string;
    delimiter?: string;
    layout?: Layout;
    header: string[] | null;
  };
  /** For a zip archive or a workbook. */
  members?: Members;
  notes: Note[];
}

/** What was found in a file, as plain data. It holds no timings, so two runs compare equal. */
export type Inspection = Contents &
  Reading & {
    /** The first and the last time, in ISO form, where the file has times. */
    period?: { from: string; to: string };
  };

function contents(data: FileData): Contents {
  if (data.kind === 'posts') return { kind: data.kind, posts: data.count, authors: data.author?.dictionary.size ?? 0 };
  if (data.kind === 'network') {
    const { kind, graph, attributes } = data;
    const { nodes, directed, outgoing } = graph;
    return {
      kind,
      nodes,
      edges: edgesOf(graph),
      directed,
      weighted: !!outgoing.weights,
      attributes: attributes.map(({ name }) => name),
    };
  }
  if (data.kind === 'nodes') return { kind: data.kind, nodes: data.nodes.size };
  if (data.kind === 'items') return { kind: data.kind, items: data.ids.size };
  const { kind, ratings, implicit, purchases, anonymous, lines, missing } = data;
  const { mean, min, max } = summarize(ratings.value);
  return {
    kind,
    users: ratings.users,
    items: ratings.items,
    mean: shortest(mean),
    min: shortest(min),
    max: shortest(max),
    implicit,
    purchases,
    orders: lines && (countOrders(lines) || undefined),
    anonymous,
    revenue: lines?.price && revenueOf(lines),
    missing,
  };
}

export function describeReading(data: FileData): Reading {
  const { format: name, origin, plan, encoding, notes, members } = data.preview;
  return {
    rows: data.rows,
    rejections: data.ledger.summarize(),
    columns: Object.fromEntries(Object.entries(plan?.roles ?? {}).map(([role, column]) => [role, column + 1])),
    format: {
      name: origin ?? name,
      encoding,
      delimiter: plan?.delimiter === CELLS ? undefined : plan?.delimiter,
      layout: plan?.layout,
      header: plan?.header ?? null,
    },
    members,
    notes,
  };
}

function describePeriod(data: FileData): Inspection['period'] {
  const times = data.kind === 'ratings' ? (data.lines ?? data.ratings).time : data.kind === 'posts' ? data.time : [];
  const period = data.kind === 'network' ? data.period : periodOf(times);
  const [from, to] = period?.map((seconds) => new Date(1000 * seconds).toJSON()) ?? [];
  return from && to ? { from, to } : undefined;
}

export function inspect(data: FileData): Inspection {
  return { ...contents(data), period: describePeriod(data), ...describeReading(data) };
}
