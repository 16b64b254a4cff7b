import { categoryColor } from '../../draw/palette.ts';

/** From most negative to most positive. Orange and blue stay apart under colour blindness. */
const FEELING_COLORS = ['#d9562b', '#f0a069', '#9aa3b8', '#74a8ea', '#2f6fd6'];

export const NOT_SCORED = 'not scored';

export interface Mood {
  name: string;
  color: string;
}

/** The classes with their colours, and last "not scored". */
export function moodsOf(classes: { name: string; grade?: number }[], unscoredColor: string): Mood[] {
  const named = classes.map(({ name, grade }, at) => ({
    name,
    color: grade === undefined ? categoryColor(at) : FEELING_COLORS[Math.round(grade)]!,
  }));
  return [...named, { name: NOT_SCORED, color: unscoredColor }];
}
