import Papa from 'papaparse';
import { isInputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import type { ReadOptions } from '../options.ts';
import { type Guess, guessPlan } from '../roles/guess.ts';
import { normalize, suits } from '../roles/names.ts';
import { CELLS, DELIMITERS, type Plan } from '../roles/plan.ts';
import { splitJson } from '../roles/sample.ts';
import type { TextFile } from '../streams/text.ts';
import { NO_VALUE } from '../table/cells.ts';
import { type Block, cutBlocks, takeBlock } from './delimited/blocks.ts';
import { toCell } from './delimited/grid.ts';
import { forEachRecord, isBlank, isComment } from './delimited/records.ts';

/** They follow the sheet's own columns, which so keep their numbers. */
const ADDED = ['question', 'text'];
/** A heading that asks something, is a sentence, or is a question's code such as Q4. */
const QUESTION = /[?？]|^(\S+ ){3}\S|^(what|why|how|q\d+)(?![a-z])/i;
/** Words, of which Chinese and Japanese have about one to two letters. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|\p{L}+/gu;
/** Answers that are ticked are short and few. Written ones are long, or else mostly differ. */
const LONG_WORDS = 5;
const SHORT_WORDS = 2.5;

/** The rows under the header. One that cannot be split has its text as its only cell. */
function rowsOf(block: Block, plan: Plan): string[][] {
  const rows: string[][] = [];
  const keep = (cells: string[], line: number) =>
    line >= plan.firstLine && !isBlank(cells) && !isComment(cells, plan) && rows.push(cells);
  forEachRecord(block, plan, { record: keep, broken: (text, line) => keep([text], line) });
  return rows;
}

const saysSomething = (cell = '') => !NO_VALUE.test(cell.trim());

function isWritten(answers: string[]): boolean {
  const words = answers.reduce((sum, answer) => sum + (answer.match(WORD)?.length ?? 0), 0) / answers.length;
  return words >= LONG_WORDS || (words >= SHORT_WORDS && new Set(answers).size > Math.max(5, answers.length / 2));
}

/** The columns of written answers. One called "Comments" counts only beside a question. */
function openQuestions(header: string[], rows: string[][]): number[] {
  const columns = [...header.keys()].filter(
    (at) =>
      (QUESTION.test(header[at]!) || suits(header[at]!, 'text')) &&
      isWritten(rows.map((row) => row[at]!).filter(saysSomething)),
  );
  return columns.some((at) => QUESTION.test(header[at]!)) ? columns : [];
}

/** A sheet with several open questions, as a table with a row for each answer. */
function stackAnswers(file: TextFile, guessed: Plan): TextFile | undefined {
  const { kind, header, width, json } = guessed;
  if (kind !== 'posts' || !header?.some((name) => QUESTION.test(name)) || header.map(normalize).includes('text'))
    return undefined;
  const plan = { ...guessed, json: json && splitJson(file.sample).json };
  const start = takeBlock(`${file.sample}\n`, 1, plan, true).block;
  const questions = openQuestions(header, rowsOf(start, plan));
  if (questions.length < 2) return undefined;

  const delimiter = json ? CELLS : plan.delimiter.replace(/ $/, '');
  const toLine = (cells: string[]) =>
    `${delimiter === CELLS ? cells.map(toCell).join(CELLS) : Papa.unparse([cells], { delimiter })}\n`;
  function stack(cells: string[]): string[] {
    const own = Array.from({ length: width }, (_, at) => cells[at] ?? '');
    // With no text, a row that does not fit the columns is rejected and so accounted for.
    if (cells.length === 1 || !isBlank(cells.slice(width))) return [toLine([...own, '', ''])];
    return questions.filter((at) => own[at]!.trim()).map((at) => toLine([...own, header![at]!, own[at]!]));
  }
  const stackBlock = (block: Block) => rowsOf(block, plan).flatMap(stack).join('');
  async function* pieces(): AsyncGenerator<string> {
    for await (const block of cutBlocks(file.pieces, plan)) yield stackBlock(block);
  }
  const asked = questions.map((at) => quote(header[at]!)).join(', ');
  const text = `Each answer to these ${questions.length} questions is a post: ${asked}. To read one question alone, choose it as the text column.`;
  return {
    ...file,
    lines: json ? 'cells' : file.lines,
    header: [...Array.from({ length: width }, (_, at) => header[at] ?? ''), ...ADDED],
    notes: [...(file.notes ?? []), { text }],
    sample: stackBlock(start),
    pieces: pieces(),
    rows: undefined,
    select: undefined,
    again: undefined,
  };
}

/** A table and how to read it. A survey's answers are stacked, unless one of its own columns is chosen as the text. */
export function guessTable(file: TextFile, options: ReadOptions): { text: TextFile; guess: Guess } {
  function stacked({ plan }: Guess) {
    const text = stackAnswers(file, plan);
    const names = Object.keys(DELIMITERS) as (keyof typeof DELIMITERS)[];
    const delimiter = names.find((name) => plan.delimiter.startsWith(DELIMITERS[name]));
    const columns = { ...options.columns, text: options.columns?.text ?? 'text' };
    return text && { text, guess: guessPlan(text, { ...options, as: 'posts', delimiter, columns }) };
  }
  let guess: Guess;
  try {
    guess = guessPlan(file, options);
  } catch (error) {
    // The columns chosen may be those that stacking adds.
    const table =
      isInputError(error) && options.columns && stacked(guessPlan(file, { ...options, columns: undefined }));
    if (table && table.guess.plan.roles.text === table.guess.plan.width - 1) return table;
    throw error;
  }
  return (options.columns?.text === undefined && stacked(guess)) || { text: file, guess };
}
