// The recipe's edits, applied to a study's topics.
import { largestAt, NONE } from '../../core/columns.ts';
import { isInputError } from '../../core/errors.ts';
import { keyOf } from '../../core/key.ts';
import { formatCondition, parseCondition } from '../../filter/condition.ts';
import type { Tools } from '../../posts/context.ts';
import type { Pseudonyms } from '../../posts/privacy/pseudonyms.ts';
import type { PostQuery } from '../../posts/query.ts';
import type { Study } from '../../posts/study.ts';
import type { TopicEdit } from '../../posts/topics/edit.ts';
import { applyEdit, type Edited } from '../../posts/topics/editing.ts';
import type { PostsWork } from '../../projects/workspaces/posts.ts';

export type EditedWork = Pick<PostsWork, 'study' | 'edited'>;

/** Why each edit that was left out does not apply. */
export type Refusals = Map<TopicEdit, string>;

/** What the user typed could be an account's name, and would be in every export. */
function namesSomeone(edit: TopicEdit, mask?: Pseudonyms): boolean {
  const typed = edit.kind === 'rename' ? [edit.name] : edit.kind === 'ignore' ? edit.words : [];
  return !!mask && typed.some((text) => mask.text(text) !== text);
}

/** Edits that follow those already made go on from them. Any others start again from the topics as they were found. */
export async function withEdits(
  study: Study,
  earlier: PostsWork['edited'],
  wanted: TopicEdit[],
  { mask, ...tools }: Tools & { mask?: Pseudonyms },
): Promise<EditedWork & { refused: Refusals }> {
  const refused: Refusals = new Map();
  if (!study.groups)
    return { study, refused: new Map(wanted.map((edit) => [edit, 'Editing needs the step "groups".'])) };
  const { found = study.groups, edits: made = [] } = earlier ?? {};
  const follows = keyOf(made) === keyOf(wanted.slice(0, made.length));
  let edited: Edited = follows ? { groups: study.groups, edits: made } : { groups: found, edits: [] };
  for (const edit of wanted.slice(edited.edits.length)) {
    try {
      if (namesSomeone(edit, mask)) refused.set(edit, 'An edit of the topics has the name of an account in it.');
      else edited = await applyEdit(study, edited, edit, tools);
    } catch (error) {
      if (!isInputError(error)) throw error;
      refused.set(edit, error.message);
    }
  }
  const { groups, edits } = edited;
  return { study: { ...study, groups }, edited: edits.length > 0 ? { found, edits } : undefined, refused };
}

/** For each name of a topic or a theme that an edit has ended, the one that most of its posts now have. */
export function successors(before: PostQuery, after: PostQuery): Map<string, string> {
  const groupOf = after.study.groups?.groupOf ?? [];
  const counts = before.cards.map(() => new Uint32Array(after.cards.length));
  before.study.groups?.groupOf.forEach((topic, message) => {
    if (topic !== NONE && groupOf[message] !== NONE) counts[topic]![groupOf[message]!]!++;
  });
  const present = new Set(after.cards.flatMap(({ name, theme }) => [name, theme]));
  const pairs = before.cards.flatMap((card, topic) => {
    const heir = after.cards[largestAt(counts[topic]!)];
    return (['name', 'theme'] as const).map((key) => [card[key], heir?.[key]]);
  });
  return new Map(
    pairs.filter((pair): pair is [string, string] => !present.has(pair[0]) && pair.every(Boolean)).reverse(),
  );
}

/** A condition on one of some columns follows its values to their new names. */
export function followNames(condition: string, columns: (string | undefined)[], names?: Map<string, string>): string {
  const own = parseCondition(condition);
  if (!columns.includes(own.column) || !own.values.some((value) => names?.has(value))) return condition;
  return formatCondition({ ...own, values: [...new Set(own.values.map((value) => names!.get(value) ?? value))] });
}
