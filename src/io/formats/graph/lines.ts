import { fieldTooLong, LONGEST_LINE } from '../../limits.ts';
import type { GraphParser } from './builder.ts';

/** A parser that is given each line that is not blank, without its padding, and the line's number. */
export function byLine(read: (text: string, line: number) => void, end: () => void): GraphParser {
  let pending = '';
  let line = 0;
  function write(piece: string): void {
    const lines = piece.split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop()!;
    for (const padded of lines) {
      const text = padded.trim();
      line++;
      if (text) read(text, line);
    }
    if (pending.length > LONGEST_LINE) throw fieldTooLong(line + 1);
  }
  return {
    write,
    end() {
      write('\n');
      end();
    },
  };
}
