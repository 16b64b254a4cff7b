import type { Choices } from './project.ts';

/** Posts and their mention network share a project, and each has its own selection. */
export function showing(choices: Choices, showsMentions: boolean): Choices {
  const { selection, hiddenSelection } = choices;
  const swapped = showsMentions !== !!choices.showsMentions && {
    selection: hiddenSelection,
    hiddenSelection: selection,
  };
  return { ...choices, ...swapped, showsMentions };
}
