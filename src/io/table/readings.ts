import { append } from '../../core/columns.ts';
import { plural, quote } from '../../core/text.ts';
import type { Answer, Note, ReadOptions } from '../options.ts';
import { type Plan, type Role, ROLE_TYPES } from '../roles/plan.ts';
import type { ReadColumn } from './collectors.ts';
import { likelierOrder } from './dates.ts';

type Said = Pick<ReadOptions, 'dates' | 'decimal'>;

interface Decision {
  second: boolean;
  note?: Note;
}

function decideDates({ first, second, example }: ReadColumn, evidence: boolean | undefined, { dates }: Said): Decision {
  if (dates || evidence !== undefined) return { second: dates ? dates === 'month-first' : evidence! };
  const likelier = likelierOrder(first as Float64Array, second as Float64Array);
  if (likelier) {
    const text = `Dates such as ${quote(example!)} are read ${likelier.replace('-', ' ')}, which gives the steadier series.`;
    return { second: likelier === 'month-first', note: { text, option: 'dates' } };
  }
  const answers: Answer[] = [
    { label: 'Day first', read: { dates: 'day-first' } },
    { label: 'Month first', read: { dates: 'month-first' } },
  ];
  const text = `Is ${quote(example!)} day first or month first? Every date fits both.`;
  return { second: false, note: { text, option: 'dates', unsure: true, answers } };
}

function decideDecimal(example: string, evidence: boolean | undefined, guess: boolean, options: Said): Decision {
  if (options.decimal || evidence !== undefined)
    return { second: options.decimal ? options.decimal === 'comma' : evidence! };
  const mark = guess ? 'comma' : 'point';
  const text = `Does ${quote(example)} have decimals or thousands? Every number fits both. The ${mark} is read as the decimal mark.`;
  return { second: guess, note: { text, option: 'decimal', unsure: true } };
}

/** Adds a block's readings to those of the blocks before it. */
export function appendReadings(column: ReadColumn | undefined, part: ReadColumn, expectedRows: number): ReadColumn {
  const twofold = column?.second ?? part.second;
  return {
    second: twofold && append(column?.second ?? column?.first.slice(), part.second ?? part.first, expectedRows),
    first: append(column?.first, part.first, expectedRows),
    evidence: part.evidence.map((count, kind) => count + (column?.evidence[kind] ?? 0)) as ReadColumn['evidence'],
    example: column?.example ?? part.example,
  };
}

/** The reading that a column's unambiguous cells call for. */
export function chooseReading(
  role: Role,
  column: ReadColumn,
  plan: Pick<Plan, 'delimiter'>,
  options: Said,
  notes: Note[],
) {
  const { first, second, example } = column;
  const [onlyFirst, onlySecond, both, neither] = column.evidence;
  if (neither > 0)
    notes.push({
      text: `The ${role === 'clock' ? 'time of day' : 'time'} could not be read in ${plural(neither, 'row')}, kept without it.`,
    });
  if (!second || !example) return first;
  const evidence = onlyFirst === onlySecond ? undefined : onlySecond > onlyFirst;
  // A mark that every cell has is a fixed number of decimals. Otherwise semicolons hint at a decimal comma.
  const guess = both >= first.length ? example.includes(',') : plan.delimiter.startsWith(';');
  const decision =
    ROLE_TYPES[role] === 'time'
      ? decideDates(column, evidence, options)
      : decideDecimal(example, evidence, guess, options);
  if (decision.note) notes.push(decision.note);
  return decision.second ? second : first;
}
