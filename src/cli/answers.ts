import type { Answer } from '../io/options.ts';
import { type Question, QuestionError } from '../io/questions.ts';

const forShell = (word: string) => (/^[\p{L}\p{N}_=.-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** The flag of a library option: `linksFrom` is `links-from`. */
export const toFlag = (option: string) => option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function flagsOf({ read: { columns = {}, ...others } }: Answer): string {
  const flags = [
    ...Object.entries(columns).map(([role, column]) => ['column', `${role}=${column}`]),
    ...Object.entries(others),
  ];
  return flags.map(([flag, value]) => `--${toFlag(flag!)} ${forShell(String(value))}`).join(' ');
}

/** A question with the flags that answer it. */
export const withFlags = ({ text, answers }: Question) => `${text} Choose ${answers.map(flagsOf).join(' or ')}.`;

/** An error's message, in which a question names flags and not the library's options. A file's name stays before it. */
export function messageOf(error: Error): string {
  let cause: unknown = error;
  while (cause instanceof Error && !(cause instanceof QuestionError)) cause = cause.cause;
  return cause instanceof QuestionError
    ? error.message.replace(cause.message, () => withFlags(cause.question))
    : error.message;
}
