import { type Readings, readNumber } from './cells.ts';

const LEVELS: [words: string, value: number][] = [
  ['false,no,down,dislike,👎', 0],
  ['true,yes,up,like,👍', 1],
  ['strongly disagree', 1],
  ['disagree', 2],
  ['neutral,neither agree nor disagree', 3],
  ['agree', 4],
  ['strongly agree', 5],
];
const WORDS = new Map(LEVELS.flatMap(([words, value]) => words.split(',').map((word) => [word, value])));
/** "4 stars", "4.0 out of 5", "4/5", "80%", "1 - Poor", "5 (best)". */
const NUMBER_WITH_LABEL = /^(-?\d+(?:[.,]\d+)?)\s*(?:%$|\/\s*(?:5|10|20|100)$|stars?$|out of |[-–=:(]\s*\p{L}\D*$)/iu;

/** A rating as a number, or in the words that forms and shops write. */
export function readRating(cell: string, into: Readings): boolean {
  if (readNumber(cell, into)) return true;
  const text = cell.trim().toLowerCase();
  const value = /^★+☆*$/.test(text) ? text.lastIndexOf('★') + 1 : WORDS.get(text);
  return readNumber(value === undefined ? (NUMBER_WITH_LABEL.exec(text)?.[1] ?? '') : String(value), into);
}
