import type { Hiding } from '../../posts/privacy/pseudonymise.ts';
import type { HiddenWord } from '../../posts/privacy/pseudonyms.ts';
import { z } from 'zod';
import type { Corrected } from '../../posts/sentiment/corrections.ts';
import type { ClassName } from '../../posts/sentiment/labels.ts';
import type { Study } from '../../posts/study.ts';
import { type TopicEdit, topicEdit } from '../../posts/topics/edit.ts';
import type { Groups } from '../../posts/topics/groups.ts';
import { fields, flag, number, range, text } from '../schemas/fields.ts';

export interface PostsRecipe extends Hiding {
  classes?: ClassName[];
  /** Classes that the user has made up, in place of the file's labels or the three feelings. */
  ownClasses?: string[];
  /** The file's labels are a random sample of its posts. */
  labelledAtRandom?: boolean;
  /** A saved classifier, which judges the posts. */
  classifier?: File;
  topicEdits?: TopicEdit[];
}

/** What projects had before conditions on columns. It is turned into those when one is opened. */
export interface OldPostFilter {
  search?: string;
  /** A class, or the number of classes for "not scored". */
  mood?: number;
  /** From 1. */
  group?: number;
  word?: string;
  author?: string;
  period?: number;
  relevant?: boolean;
  confused?: [label: number, verdict: number];
  like?: number;
}

export interface PostsChoices {
  filter?: OldPostFilter;
  /** The list of posts shows this one, and then those most like it. */
  likePost?: number;
  /** The account that the view of authors shows. */
  author?: string;
  /** The word that is shown in its contexts. */
  word?: string;
  showsMentions?: boolean;
  /** Format 1 masked each export by this choice. It stays until the posts have been pseudonymised. */
  pseudonymise?: boolean;
}

export interface PostsWork extends Corrected {
  study: Omit<Study, 'posts'>;
  /** Those of the corrections that are of proposed posts. */
  blind?: Corrected;
  /** The user's answers on the random sample. */
  checks?: Corrected;
  /** What the sample is drawn by, where the posts have lost their lines. */
  tickets?: Uint32Array;
  /** If the study's topics are edited: the edits that applied, and the topics before them. */
  edited?: { edits: TopicEdit[]; found: Groups };
  /** The posts of each area that was drawn on the map. */
  areas?: Uint32Array[];
  /** If the names were replaced: those that are also words, and the file's name without any. */
  pseudonyms?: { words: HiddenWord[]; fileName: string };
}

export const storedPostsRecipe = fields<PostsRecipe>({
  pseudonymise: flag.optional(),
  release: text.array().optional(),
  classes: fields<ClassName>({ label: text, name: text }).array().optional(),
  ownClasses: text.array().optional(),
  labelledAtRandom: flag.optional(),
  topicEdits: topicEdit.array().optional(),
  classifier: z.instanceof(File).optional(),
});

const filter = fields<OldPostFilter>({
  search: text.optional(),
  mood: number.optional(),
  group: number.optional(),
  word: text.optional(),
  author: text.optional(),
  period: number.optional(),
  relevant: flag.optional(),
  confused: range.optional(),
  like: number.optional(),
});

export const storedPostsChoices = fields<PostsChoices>({
  filter: filter.optional(),
  likePost: number.optional(),
  author: text.optional(),
  word: text.optional(),
  showsMentions: flag.optional(),
  pseudonymise: flag.optional(),
});
