import { z } from 'zod';
import { plural, quote } from '../../core/text.ts';

/** A topic's name or number when the edit is made. */
const topic = z.union([z.string(), z.int()]);

/** A change that the user makes to the topics. They apply in order. */
export const topicEdit = z.discriminatedUnion('kind', [
  /** An empty name gives back the one from its words. */
  z.strictObject({ kind: z.literal('rename'), topic, name: z.string() }),
  z.strictObject({ kind: z.literal('merge'), topic, into: topic }),
  z.strictObject({ kind: z.literal('split'), topic }),
  /** The posts with these texts, and their repeats. Without `to`, they have no topic. */
  z.strictObject({ kind: z.literal('move'), texts: z.array(z.string()), to: topic.optional() }),
  z.strictObject({ kind: z.literal('ignore'), words: z.array(z.string()) }),
]);

export type TopicEdit = z.output<typeof topicEdit>;

export const NO_TOPIC = 'no clear topic';

const called = (name: string | number) => (typeof name === 'number' ? `topic ${name}` : quote(name));

export function describeEdit(edit: TopicEdit): string {
  switch (edit.kind) {
    case 'rename':
      return edit.name
        ? `Renamed ${called(edit.topic)} to ${quote(edit.name)}`
        : `Reset the name ${called(edit.topic)}`;
    case 'merge':
      return `Merged ${called(edit.topic)} into ${called(edit.into)}`;
    case 'split':
      return `Split ${called(edit.topic)} in two`;
    case 'move':
      return `Moved the posts with ${plural(edit.texts.length, 'text')} to ${edit.to === undefined ? NO_TOPIC : called(edit.to)}`;
    case 'ignore':
      return `Ignored ${edit.words.map(quote).join(', ')}`;
  }
}
