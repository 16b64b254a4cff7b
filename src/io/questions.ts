import { InputError } from '../core/errors.ts';
import type { Answer, Note, ReadOptions } from './options.ts';

export type Question = Note & { answers: Answer[] };

/** Work stops here until the user has chosen. Each answer holds the options that give it. */
export class QuestionError extends InputError {
  constructor(readonly question: Question) {
    super(`${question.text} Pass ${question.answers.map(({ read }) => JSON.stringify(read)).join(' or ')}.`);
  }
}

/** The first thing that a file leaves open. One is asked at a time, since its answer may settle the others. */
export const openQuestion = (notes: Note[] = []) => notes.find((note): note is Question => !!note.answers);

/** The options with an answer added. Columns that were chosen earlier stay. */
export function answered(options: ReadOptions, { read }: Answer): ReadOptions {
  return { ...options, ...read, ...(read.columns && { columns: { ...options.columns, ...read.columns } }) };
}
