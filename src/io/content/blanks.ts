import { plural, quote } from '../../core/text.ts';
import type { Note } from '../options.ts';

/** Gives 1 to each row with no weight or no quantity, as the graph formats do. */
export function fillBlanks(values: Float32Array, name: string, notes: Note[]): void {
  let blanks = 0;
  for (let row = 0; row < values.length; row++) {
    if (!Number.isNaN(values[row])) continue;
    values[row] = 1;
    blanks++;
  }
  const text = `${quote(name)} is blank in ${plural(blanks, 'row')}, and is read as 1 there.`;
  if (blanks > 0) notes.push({ text, option: 'columns', unsure: true });
}
