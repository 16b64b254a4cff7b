import { isMention } from '../../algorithms/text/tokens.ts';
import { NONE, sequence } from '../../core/columns.ts';
import { rowOf } from '../../core/csr.ts';
import type { Collection } from '../context.ts';

/** Everyone who writes or is addressed, and who addresses whom. */
export interface Accounts {
  /** The authors in the file's order, then those who are only mentioned. */
  names: string[];
  /** By `handleOf` their names. */
  numbers: Map<string, number>;
  /** One entry for each post and each other account that it mentions or answers. */
  source: Uint32Array;
  target: Uint32Array;
}

/** "@Ann" and "ann" are one account. So is the address of a Mastodon profile that ends in /ann. */
export const handleOf = (name: string) =>
  name
    .replace(/^https?:.*\/|^@/, '')
    .replace(/^@/, '')
    .toLowerCase();

/** The authors in their order, and after them whoever else comes up. */
export class Roster {
  readonly names: string[];
  readonly numbers: Map<string, number>;

  constructor(authors: string[]) {
    this.names = [...authors];
    const numbers = (this.numbers = new Map(authors.map((name, at) => [handleOf(name), at] as const).reverse()));
    // People call dave@mas.to and erin.bsky.social by their first part, and the tokenizer ends "@mary.jane" there.
    const shortNames = new Map<string, number>();
    for (const [handle, account] of numbers) {
      const short = /^[\p{L}\p{N}_]+(?=[.@ -])/u.exec(handle)?.[0];
      if (short && !numbers.has(short)) shortNames.set(short, shortNames.has(short) ? NONE : account);
    }
    for (const [short, account] of shortNames) if (account !== NONE) numbers.set(short, account);
  }

  find(name: string): number | undefined {
    return this.numbers.get(handleOf(name));
  }

  /** Adds the account if it is new. */
  accountOf(name: string): number {
    if (this.find(name) === undefined) this.numbers.set(handleOf(name), this.names.push(name.replace(/^@/, '')) - 1);
    return this.find(name)!;
  }
}

/** Calls `visit` for each of some posts and each other account that it mentions or answers. Gives all the accounts. */
export function forEachAddress(
  { posts, corpus: { vocabulary, tokens } }: Collection,
  among: Uint32Array,
  visit: (post: number, account: number, name: string) => void,
): Roster {
  const { author, reply, text } = posts;
  const roster = new Roster(author?.dictionary.ids ?? []);
  const mentioned = Uint32Array.from(vocabulary.ids, (token) => (isMention(token) ? roster.accountOf(token) : NONE));
  const answered = reply?.dictionary.ids.map((name) => roster.accountOf(name));
  const addressed: number[] = [];
  among.forEach((post) => {
    addressed.length = 0;
    function address(account = NONE): void {
      if (account === NONE || account === author?.indices[post] || addressed.includes(account)) return;
      addressed.push(account);
      visit(post, account, roster.names[account]!);
    }
    address(answered?.[reply!.indices[post]!]);
    for (const token of rowOf(tokens, text.indices[post]!)) address(mentioned[token]);
  });
  return roster;
}

/** `among` limits who addresses whom to some posts. The accounts and their numbers stay those of all. */
export function findAccounts(collection: Collection, among = sequence(collection.posts.count)): Accounts {
  const source: number[] = [];
  const target: number[] = [];
  const { names, numbers } = forEachAddress(collection, among, (post, account) => {
    const writer = collection.posts.author?.indices[post] ?? NONE;
    if (writer === NONE) return;
    source.push(writer);
    target.push(account);
  });
  return { names, numbers, source: Uint32Array.from(source), target: Uint32Array.from(target) };
}
