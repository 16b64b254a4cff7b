import { NONE, shortest, tally } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import type { PostQuery } from '../query.ts';
import type { Study } from '../study.ts';
import { handleOf } from './accounts.ts';

export interface AuthorRow {
  id: string;
  posts: number;
  /** How many posts by others mention or answer them. */
  mentions: number;
  /** The mean is 1. */
  influence?: number;
}

/** Gives the function that describes any account. */
export function authorRows({ posts, accounts, influence }: Study): (account: number) => AuthorRow {
  const written = tally(
    posts.author!.indices.filter((index) => index !== NONE),
    accounts.names.length,
  );
  const mentions = tally(accounts.target, accounts.names.length);
  return (account) => ({
    id: accounts.names[account]!,
    posts: written[account]!,
    mentions: mentions[account]!,
    influence: influence && shortest(influence[account]!),
  });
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

/** An account's posts in sum, and the authors most like it. One that is only mentioned has neither. */
export function describeAuthor(query: PostQuery, name: string, wanted: number) {
  const { study } = query;
  const account = findAccount(study, name);
  const row = authorRows(study)(account);
  const own = query.matching({ author: row.id });
  const similar = row.posts > 0 ? query.likeness.of(account, wanted) : [];
  return {
    ...row,
    moods: query.countMoods(own),
    words: query.topWords(own, wanted).words.map(({ word }) => word),
    similar: similar.map(({ author, similarity, words }) => ({
      id: study.accounts.names[author]!,
      similarity: shortest(similarity),
      words,
    })),
  };
}
