import { sequence } from '../../core/columns.ts';
import { InputError, naming } from '../../core/errors.ts';
import { MOST_BYTES, tooManyBytes } from '../limits.ts';
import type { ReadOptions } from '../options.ts';
import { isAlike, type Opened, openMember, type Preview } from '../preview.ts';
import { LARGE_BYTES, type TextFile } from '../streams/text.ts';
import type { Member } from './list.ts';

async function* skipLines(pieces: AsyncIterable<string>, count: number): AsyncGenerator<string> {
  for await (const piece of pieces) {
    let start = 0;
    for (let end; count > 0 && (end = piece.indexOf('\n', start)) >= 0; count--) start = end + 1;
    if (count === 0) yield piece.slice(start);
  }
}

/** JSON's fields are found by name, and a rare one may be in only some of the parts. */
function sharesFields({ plan: first }: Preview, { plan: other }: Preview): boolean {
  if (!first?.json || !other?.json) return false;
  const names = new Set(first.header);
  return other.header!.filter((name) => names.has(name)).length > Math.min(names.size, other.width) / 2;
}

/** Opens members that have the same columns as one table: the first, then the rows under each other's header. */
export async function openSeries(
  [first, ...rest]: Member[],
  options: ReadOptions,
  everyColumn = false,
): Promise<Opened> {
  const total = rest.reduce((sum, { size }) => sum + size, first!.size);
  if (total > MOST_BYTES) throw tooManyBytes();
  const opened = await openMember(first!, options);
  const { text, preview } = opened;
  const select = (part: TextFile) =>
    preview.plan &&
    (everyColumn
      ? part.select?.([...sequence(preview.plan.width)])
      : part.select?.(preview.needed, preview.plan.roles.time));
  select(text);
  if (rest.length === 0) return opened;

  let current = { text, size: first!.size, before: 0 };
  async function* pieces(): AsyncGenerator<string> {
    let last = '';
    for await (const piece of text.pieces) yield ((last = piece || last), piece);
    for (const member of rest) {
      const next = await naming(member.name, () => openMember(member, options));
      current = { text: next.text, size: member.size, before: current.before + current.size };
      if (!isAlike(preview, next.preview) && !sharesFields(preview, next.preview))
        throw new InputError(
          `${member.name} does not have the columns of ${first!.name}, so they cannot be read as one table.`,
        );
      select(next.text);
      if (!last.endsWith('\n')) yield (last = '\n');
      for await (const piece of skipLines(next.text.pieces, next.preview.plan!.firstLine - 1))
        yield ((last = piece || last), piece);
    }
  }
  const whole: TextFile = {
    ...text,
    large: text.large || total > LARGE_BYTES,
    pieces: pieces(),
    again: undefined,
    fractionRead: () => (current.before + current.size * current.text.fractionRead()) / total,
    close: () => current.text.close(),
  };
  return { text: whole, preview };
}
