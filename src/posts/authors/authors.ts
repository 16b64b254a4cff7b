import { NONE, passing, shortest, tally } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import type { PostQuery } from '../query.ts';
import type { Study } from '../study.ts';
import { type Accounts, findAccounts, forEachAddress, handleOf } from './accounts.ts';

export interface AuthorRow {
  id: string;
  posts: number;
  /** How many posts by others mention or answer them. */
  mentions: number;
  /** The mean is 1. It comes from all the posts that were analysed. */
  influence?: number;
}

/** Who addresses whom in some of a study's posts. */
export const accountsIn = (study: Study, posts: Uint32Array): Accounts =>
  posts.length === study.posts.count ? study.accounts : findAccounts(study, posts);

/** The accounts that write or are addressed in some posts, and the function that describes any account by those posts. */
export function authorsIn(study: Study, posts: Uint32Array) {
  const { influence } = study;
  const { names } = study.accounts;
  const { indices } = study.posts.author!;
  const written = tally(
    posts.map((post) => indices[post]!).filter((index) => index !== NONE),
    names.length,
  );
  const mentions = new Uint32Array(names.length);
  forEachAddress(study, posts, (_, account) => mentions[account]!++);
  const isAll = posts.length === study.posts.count;
  return {
    present: passing(names.length, (account) => isAll || written[account]! + mentions[account]! > 0),
    rowOf: (account: number): AuthorRow => ({
      id: names[account]!,
      posts: written[account]!,
      mentions: mentions[account]!,
      influence: influence && shortest(influence[account]!),
    }),
  };
}

function findAccount({ posts, accounts }: Study, name: string): number {
  if (!posts.author) throw new InputError('The file has no column of authors.');
  const exact = posts.author.dictionary.indexOf(name);
  const account = exact >= 0 ? exact : accounts.numbers.get(handleOf(name));
  if (account !== undefined) return account;
  throw new InputError(
    `There is no author ${quote(name)}. Names in the file look like ${accounts.names.slice(0, 3).map(quote).join(', ')}.`,
  );
}

/** An account's part in some posts, and the authors most like it. One that is only mentioned is like no one. */
export function describeAuthor(query: PostQuery, name: string, wanted: number, posts = query.all) {
  const { study } = query;
  const account = findAccount(study, name);
  const row = authorsIn(study, posts).rowOf(account);
  const own = posts.filter((post) => study.posts.author!.indices[post] === account);
  const similar = row.posts > 0 ? query.likeness.of(account, wanted) : [];
  return {
    ...row,
    /** Its value in the column of mentions, if any post has it. */
    mention: row.mentions > 0 ? `@${handleOf(row.id)}` : undefined,
    moods: query.countMoods(own),
    words: query.topWords(own, wanted).words.map(({ word }) => word),
    similar: similar.map(({ author, similarity, words }) => ({
      id: study.accounts.names[author]!,
      similarity: shortest(similarity),
      words,
    })),
  };
}
