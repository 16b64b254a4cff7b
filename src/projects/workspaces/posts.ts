import type { Hiding } from '../../posts/privacy/pseudonymise.ts';
import type { HiddenWord } from '../../posts/privacy/pseudonyms.ts';
import type { PostFilter } from '../../posts/query.ts';
import type { Corrected } from '../../posts/sentiment/corrections.ts';
import type { ClassName } from '../../posts/sentiment/labels.ts';
import type { Study } from '../../posts/study.ts';
import { fields, flag, number, range, text } from '../schemas/fields.ts';

export interface PostsRecipe extends Hiding {
  classes?: ClassName[];
}

export interface PostsChoices {
  filter?: PostFilter;
  showsMentions?: boolean;
  /** Format 1 masked each export by this choice. It stays until the posts have been pseudonymised. */
  pseudonymise?: boolean;
}

export interface PostsWork extends Corrected {
  study: Omit<Study, 'posts'>;
  /** If the names were replaced: those that are also words, and the file's name without any. */
  pseudonyms?: { words: HiddenWord[]; fileName: string };
}

export const storedPostsRecipe = fields<PostsRecipe>({
  pseudonymise: flag.optional(),
  release: text.array().optional(),
  classes: fields<ClassName>({ label: text, name: text }).array().optional(),
});

const filter = fields<PostFilter>({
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
  showsMentions: flag.optional(),
  pseudonymise: flag.optional(),
});
