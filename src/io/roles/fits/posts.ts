import { memoized } from '../../../core/memoized.ts';
import { maySuit } from '../names.ts';
import { type Profile, PROSE, shareOf } from '../profile.ts';
import { clock, type Fit, lateness, NEVER, type Scoring, time, when } from './fit.ts';

/** Few values that are numbers or words of feeling. A few names are authors. */
const holdsLabels = ({ distinct, numbers, values }: Profile) =>
  distinct > 0 && distinct <= 5 && (!!numbers || values.some((cell) => /^(neg|pos|neu|spam$|true$|yes$)/i.test(cell)));

/** A spreadsheet turns long ids into 1.23457E+18, which identifies nothing. */
const isRounded = memoized(
  ({ cells }: Profile) => shareOf(cells, (cell) => /^\d[.,]?\d{0,9}e\+\d+$/i.test(cell)) > 0.5,
);

/** A text has words, and is seldom the same twice. */
const text: Fit = (column) => {
  const { type, words, fill, distinct, cells } = column;
  // Writing bears out a name such as "comment_text", which only has a familiar word in it.
  const byName = 4 * Math.max(column.named('text'), when(column.named('text') > 0 && words >= PROSE, 0.7));
  if (type === 'blank') return byName > 0 ? byName / 8 : NEVER;
  if (type !== 'text') return NEVER;
  const isNamed = column.suits('text');
  // Of unfamiliar names the longest writing is likeliest. Among familiar ones length says nothing.
  const asWriting = words >= (isNamed ? 3 : PROSE) ? 4.5 + when(!isNamed, Math.min(words, 50) / 100) : 0.3 * words;
  const variety = distinct > Math.min(cells.length / 2, 20) ? 1 : 0.5;
  return (byName * (words < 1.5 ? 0.7 : 1) + variety * asWriting) * (0.4 + 0.6 * fill) - lateness(column) / 100;
};

const author: Fit = (column) => {
  const { type, words, distinct, cells, fill } = column;
  if (type === 'date' || type === 'clock' || type === 'money' || words >= PROSE) return NEVER;
  const byName = column.named('author');
  // Deleted accounts leave many blanks.
  if (byName > 0)
    return (
      2 * byName - when(fill < 0.3, 0.5 * (1 - fill)) - when(type === 'number' && distinct <= 2 && cells.length > 20, 1)
    );
  return column.isNameless && column.isText && words < 1.1 ? 0.4 + (0.5 * distinct) / cells.length : NEVER;
};

const label: Fit = (column) => {
  const byName = column.named('label');
  if (column.type === 'date' || column.words >= PROSE) return NEVER;
  if (byName > 0) return 1.5 * byName - 0.4 * (1 - column.fill) - when(column.isUnique && column.distinct > 50, 1);
  // A review's stars say how it feels. A score counts other people's votes.
  if (column.suits('rating')) return holdsLabels(column) && !/score/i.test(column.name) ? 1 : NEVER;
  if (!column.isNameless || column.type === 'blank') return NEVER;
  return holdsLabels(column) ? 1 - lateness(column) / 10 : column.distinct <= 5 ? 0.2 : NEVER;
};

const id: Fit = (column) => {
  if (isRounded(column)) return NEVER;
  if (column.named('id') > 0) return 1 + column.named('id') - 0.5 * (1 - column.fill);
  return column.isNameless && column.numbers && column.isUnique ? 1 - lateness(column) / 10 : NEVER;
};

export const posts: Scoring = {
  telling: { text, author, label },
  further: {
    id,
    time,
    clock,
    reply: (column) => column.named('reply') || NEVER,
    vector: (column) => (column.type === 'vector' ? 1 - lateness(column) : NEVER),
    language: (column) => column.named('language') || NEVER,
  },
  whole({ text: said }, { columns }) {
    if (!said || (said.words < 3 && !said.suits('text'))) return -20;
    // Messages have senders and receivers, which would otherwise outweigh what was written.
    const hasSender = columns.some((column) => column.suits('author') && maySuit(column.name, 'source'));
    return when(hasSender && said.suits('text'), 4);
  },
};
