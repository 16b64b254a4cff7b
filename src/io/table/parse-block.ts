import type { Block } from '../formats/delimited/blocks.ts';
import {
  blockHeading,
  forEachRecord,
  isBlank,
  isComment,
  repeatsHeader,
  startsLikeComment,
} from '../formats/delimited/records.ts';
import { type Plan, type Role, type Roles, rolesOf } from '../roles/plan.ts';
import { cleanText } from './cells.ts';
import { type CodedTexts, createCollector, type ReadColumn, TextCollector } from './collectors.ts';
import { type Draw, drawer } from './draw.ts';
import type { Rejection } from './ledger.ts';
import { spreader } from './spread.ts';

/** The user of a personal export, which has no user column. */
const SOLE_USER = 'me';

export interface BlockTask {
  block: Block;
  plan: Plan;
  /** In the `blocks` layout, the item whose rows run on from the block before. */
  heading: string;
  draw: Draw;
}

export interface ParsedBlock {
  /** The line of each row that was kept. */
  lines: Uint32Array;
  columns: Partial<Record<Role, CodedTexts | ReadColumn>>;
  /** The cells of the plan's `watched` columns. */
  watched: Map<number, CodedTexts>;
  drawn: string[][];
  rejected: Rejection[];
  /** In a matrix or a list of neighbours, the node of each record, which may have no links. */
  owners: string[];
}

/** Where each role's cell is in the rows that reach the collectors. A role that has no column is appended to them. */
function effectiveRoles({ kind, layout, roles, width }: Plan): Roles {
  if (layout === 'wide')
    return kind === 'network' ? { source: 0, target: 1, weight: 2 } : { user: 0, item: 1, rating: 2 };
  if (layout === 'lists')
    return kind === 'network'
      ? { source: 0, target: 1 }
      : { order: 0, item: 1, user: roles.user === undefined ? undefined : 2 };
  if (layout === 'blocks') return { ...roles, item: width };
  return kind === 'ratings' && roles.order === undefined ? { user: width, ...roles } : roles;
}

/** Turns one block of text into typed columns. Runs in a worker. */
export function parseBlock({ block, plan, heading, draw }: BlockTask): ParsedBlock {
  const { width, delimiter, wideItems } = plan;
  const isList = plan.layout === 'lists';
  const capacity = wideItems
    ? Math.min(block.lines * width, block.text.length)
    : isList || plan.separator
      ? block.text.length
      : block.lines;
  const columnOf = effectiveRoles(plan);
  const fields = rolesOf(plan.kind)
    .filter((role) => columnOf[role] !== undefined)
    .map((role) => ({ role, column: columnOf[role]!, collector: createCollector(role, plan, capacity) }));
  const watched = (plan.watched ?? []).map((column) => ({ column, collector: new TextCollector(capacity) }));
  const drawn: string[][] = [];
  const offer = drawer(draw, drawn);
  const lines = new Uint32Array(capacity);
  const rejected: Rejection[] = [];
  const owners: string[] = [];
  let appended = plan.layout === 'blocks' ? heading : SOLE_USER;
  let rows = 0;

  function collect(cells: string[], line: number): void {
    for (let at = 0; at < fields.length; at++) {
      const { column, collector } = fields[at]!;
      const value = column === width && !spread ? appended : (cells[column] ?? '');
      const reason = collector.put(rows, value);
      if (reason) return void ((isBlank(cells) && !plan.json) || rejected.push({ line, reason, value }));
    }
    for (let at = 0; at < watched.length; at++) watched[at]!.collector.put(rows, cells[watched[at]!.column] ?? '');
    lines[rows++] = line;
  }

  const spread = spreader(plan, collect);
  const reject = (cells: string[], line: number, reason: string) =>
    void rejected.push({ line, reason, value: cells.join(delimiter) });

  forEachRecord(block, plan, {
    record(cells, line) {
      // A post may start with a hashtag.
      const isMarked = startsLikeComment(cells[0]!);
      if (line < plan.firstLine || (isMarked && plan.roles.text !== 0 && isComment(cells, plan))) return;
      const item = plan.layout === 'blocks' ? blockHeading(cells) : undefined;
      if (item !== undefined) return void (appended = item);
      // In a file edited by hand, spaces stand in for a tab now and then.
      if (cells.length === 1 && delimiter === '\t' && /^[\d. -]+$/.test(cells[0]!))
        cells = cells[0]!.trim().split(/ +/);
      if (cells.length > width && !isList && !isBlank(cells.slice(width))) {
        if (!plan.endsWithText) return reject(cells, line, `more than ${width} fields`);
        cells.push(cells.splice(width - 1).join(delimiter));
      }
      if (repeatsHeader(cells, plan)) reject(cells, line, 'repeats the header');
      else if (plan.startsWithNumber && isMarked) reject(cells, line, 'commented out');
      else {
        offer?.(cells);
        if (spread) spread(cells, line);
        else collect(cells, line);
        if (plan.kind === 'network' && plan.layout !== 'rows' && plan.roles.source === 0)
          owners.push(cleanText(cells[0]!));
      }
    },
    broken(value, line) {
      if (line >= plan.firstLine)
        rejected.push({ line, reason: plan.json ? 'not valid JSON' : 'a quote is never closed', value });
    },
  });

  const columns = Object.fromEntries(fields.map(({ role, collector }) => [role, collector.finish(rows)]));
  return {
    lines: lines.subarray(0, rows),
    columns,
    watched: new Map(watched.map(({ column, collector }) => [column, collector.finish(rows)])),
    drawn,
    rejected,
    owners,
  };
}
