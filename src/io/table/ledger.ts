import { sequence } from '../../core/columns.ts';
import type { ExportTable } from '../export/csv.ts';
import { CELLS } from '../roles/plan.ts';

export interface Rejection {
  line: number;
  reason: string;
  /** The cell or row at fault. */
  value: string;
}

/** Always, read = kept + merged + rejected. Blank lines, comments, titles and the header are not rows. */
export interface RowCounts {
  read: number;
  kept: number;
  merged: number;
  rejected: number;
}

export interface RejectionSummary extends Rejection {
  count: number;
}

const LONGEST_VALUE = 200;

/** Every rejected row. It can hold millions, so it keeps columns and not an object for each. */
export class Ledger {
  private readonly lines: number[] = [];
  private readonly reasons: string[] = [];
  private readonly values: string[] = [];
  private readonly byReason = new Map<string, RejectionSummary>();

  static restore({ lines, reasons, values }: ReturnType<Ledger['stored']>): Ledger {
    const ledger = new Ledger();
    lines.forEach((line, at) => ledger.add(line, reasons[at]!, values[at]!));
    return ledger;
  }

  stored() {
    const { lines, reasons, values } = this;
    return { lines, reasons, values };
  }

  get size(): number {
    return this.lines.length;
  }

  add(line: number, reason: string, fullValue: string): void {
    const value = fullValue.slice(0, LONGEST_VALUE).replaceAll(CELLS, ',');
    let summary = this.byReason.get(reason);
    if (!summary) this.byReason.set(reason, (summary = { line, reason, value, count: 0 }));
    summary.count++;
    this.lines.push(line);
    this.reasons.push(summary.reason);
    this.values.push(value);
  }

  /** Gives the test of whether a line has a rejected row. */
  rejectsLine(): (line: number) => boolean {
    const marks = new Uint8Array(this.lines.reduce((last, line) => Math.max(last, line), 0) + 1);
    for (const line of this.lines) marks[line] = 1;
    return (line) => marks[line] === 1;
  }

  /** Each reason with its count and first row, the most frequent first. */
  summarize(): RejectionSummary[] {
    return [...this.byReason.values()].sort((a, b) => b.count - a.count);
  }

  count(kept: number, merged: number): RowCounts {
    return { read: kept + merged + this.size, kept, merged, rejected: this.size };
  }

  /** Every rejected row, in the order of the file. */
  table(): ExportTable {
    const { lines, reasons, values } = this;
    function* rows() {
      for (const at of sequence(lines.length).sort((a, b) => lines[a]! - lines[b]! || a - b)) {
        yield [lines[at]!, reasons[at]!, values[at]!];
      }
    }
    return { header: ['line', 'reason', 'value'], rows: rows() };
  }
}
