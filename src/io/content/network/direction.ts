import { formatCount, plural } from '../../../core/text.ts';
import type { Note, ReadOptions } from '../../options.ts';
import type { Stated } from '../../roles/plan.ts';

/** What the links show. `returned` counts those whose reverse is there too; `symmetric` is all, with equal weights. */
export interface Returns {
  links: number;
  returned: number;
  symmetric: boolean;
}

const REASONS = {
  format: 'the file says so',
  header: 'the header says so',
  matrix: 'the matrix is not symmetric',
  sides: 'each link joins two kinds of node',
};

function guess(
  { links, returned, symmetric }: Returns,
  stated?: Stated,
): [directed: boolean, why: string, unsure?: true] {
  if (stated?.by === 'format') return [stated.directed, REASONS.format];
  // Some collections call every file directed. With every link returned, the scores are the same either way.
  if (symmetric) return [false, links > 0 ? 'every link is listed both ways' : 'there are no links'];
  if (stated) return [stated.directed, REASONS[stated.by]];
  if (returned === links) return [true, 'the two ways of a link differ in weight'];
  // Now and then a pair is entered twice, once from each end.
  if (returned > 0 && returned < Math.min(links / 20, 2 + 2 * Math.log10(links)))
    return [false, `only ${formatCount(returned)} of ${plural(links, 'link')} are listed both ways`, true];
  if (returned > 0)
    return [true, `${formatCount(returned)} of ${plural(links, 'link')} are listed both ways, and the rest one way`];
  return [false, 'the file does not say, and lists no link both ways', true];
}

export function decideDirection(returns: Returns, stated: Stated | undefined, options: ReadOptions) {
  const [directed, why, unsure] =
    options.directed === undefined ? guess(returns, stated) : [options.directed, 'you chose so'];
  const note: Note = { text: `Read as ${directed ? '' : 'un'}directed, because ${why}.`, option: 'directed', unsure };
  return { directed, note };
}
