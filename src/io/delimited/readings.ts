import { concatenate, sum } from '../../data/columns.ts';
import { plural, quote } from '../../data/text.ts';
import type { Note, ReadOptions } from '../options.ts';
import { type Plan, type Role, ROLE_TYPES } from '../plan.ts';
import type { ReadColumn } from './collectors.ts';

interface Decision {
  second: boolean;
  note?: Note;
}

function decideDates(example: string, evidence: boolean | undefined, { dates }: ReadOptions): Decision {
  if (dates || evidence !== undefined) return { second: dates ? dates === 'month-first' : evidence! };
  const text = `Is ${quote(example)} day first or month first? Every date fits both. It is read as day first.`;
  return { second: false, note: { text, option: 'dates', unsure: true } };
}

function decideDecimal(example: string, evidence: boolean | undefined, guess: boolean, options: ReadOptions): Decision {
  if (options.decimal || evidence !== undefined)
    return { second: options.decimal ? options.decimal === 'comma' : evidence! };
  const mark = guess ? 'comma' : 'point';
  const text = `Does ${quote(example)} have decimals or thousands? Every number fits both. The ${mark} is read as the decimal mark.`;
  return { second: guess, note: { text, option: 'decimal', unsure: true } };
}

/** Joins a column's blocks in the reading that its unambiguous cells call for. */
export function resolveColumn(role: Role, parts: ReadColumn[], plan: Plan, options: ReadOptions, notes: Note[]) {
  const total = (kind: number) => sum(parts.map((part) => part.evidence[kind]!));
  const [onlyFirst, onlySecond, both, neither] = [total(0), total(1), total(2), total(3)];
  const example = parts.find((part) => part.example)?.example;
  let decision: Decision = { second: false };
  if (example) {
    const evidence = onlyFirst === onlySecond ? undefined : onlySecond > onlyFirst;
    // A mark that every cell has is a fixed number of decimals. Otherwise semicolons hint at a decimal comma.
    const everyCell = both >= sum(parts.map((part) => part.first.length));
    const guess = everyCell ? example.includes(',') : plan.delimiter.startsWith(';');
    decision =
      ROLE_TYPES[role] === 'time'
        ? decideDates(example, evidence, options)
        : decideDecimal(example, evidence, guess, options);
  }
  if (decision.note) notes.push(decision.note);
  if (neither > 0) notes.push({ text: `The time could not be read in ${plural(neither, 'row')}, kept without it.` });
  const [first, ...rest] = parts.map((part) => (decision.second && part.second) || part.first);
  return concatenate([first!, ...rest]);
}
