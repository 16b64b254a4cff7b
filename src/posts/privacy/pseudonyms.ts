import { decodeHTMLStrict } from 'entities/decode';
import { COMMON, commonnessOf, UNKNOWN } from '../../algorithms/text/commonness.ts';
import {
  ADDRESS,
  HANDLE_FORM,
  LINK,
  LINK_FORM,
  NAME,
  REDDIT_FORM,
  STAND_IN_FORM,
} from '../../algorithms/text/tokens.ts';
import { NONE } from '../../core/columns.ts';
import { inTurns, type Job } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import type { PostsContent } from '../../io/content/posts.ts';
import { handleOf, Roster } from '../authors/accounts.ts';
import { labelKey } from '../sentiment/labels.ts';
import { findBareNames } from './bare-names.ts';
import { type Name, NameIndex } from './name-index.ts';
import { spell } from './spelling.ts';

/** A name that is also a dictionary word. */
export interface HiddenWord {
  word: string;
  /** How often it was hidden, in distinct texts. */
  uses: number;
}

export interface PseudonymOptions {
  seed: number;
  /** Words to leave where they have no @. */
  release?: string[];
}

/** Each form looks behind for the start of its run, or a long run would be scanned again from each of its letters. */
const MARKED = new RegExp(
  [
    `(?<standIn>${STAND_IN_FORM.source})`,
    `(?<link>${LINK_FORM.source}|(?<![\\w-]|[\\w-]\\.)[\\w-]+(?:\\.[\\w-]+)*\\.[a-z]{2,}/\\S*)`,
    `(?<address>(?<![@\\p{L}\\p{N}_.+-])[\\p{L}\\p{N}_.+-]+@[\\w-]+(?:\\.[\\w-]+)+)`,
    HANDLE_FORM.source,
    REDDIT_FORM.source,
  ].join('|'),
  'giu',
);
const NEXT_PART = /[ .'’-]?[\p{L}\p{N}\p{M}_]+/uy;
const MOST_PARTS = 4;

/** A stretch of a text: plain, or a mention, or what stands for a link. */
type Stretch = { plain: string } | { prefix: string; account: number } | { standIn: string };

/** Replaces every account of some files by user_1, user_2, …, wherever it stands. Links and e-mail addresses go too. */
export class Pseudonyms {
  private readonly roster: Roster;
  private readonly authors = new Set<number>();
  private readonly released: Set<string>;
  private readonly hidden = new Map<string, HiddenWord>();
  private readonly labels = new Map<string, string>();
  /** The first file's accounts are numbered in a seeded order, whichever files follow it. */
  private order!: Uint32Array;
  private index!: NameIndex;

  private constructor(
    private readonly first: PostsContent,
    release: string[],
  ) {
    this.roster = new Roster(first.author?.dictionary.ids ?? []);
    this.released = new Set(release.map((word) => spell(word).letters));
  }

  static async of(files: PostsContent[], { seed, release = [] }: PseudonymOptions, job: Job): Promise<Pseudonyms> {
    const made = new Pseudonyms(files[0]!, release);
    const { roster } = made;
    for (const { author, reply, text } of files) {
      for (const name of author?.dictionary.ids ?? []) made.authors.add(made.accountOf(name));
      await inTurns(text.dictionary.size, job, (at) => made.split(text.dictionary.ids[at]!));
      for (const name of reply?.dictionary.ids ?? []) roster.accountOf(name);
      made.order ??= new Random(seed, 'pseudonyms').permutation(roster.names.length);
    }
    const names = roster.names.map((name) => (/^https?:/.test(name) ? handleOf(name) : name));
    made.index = new NameIndex(names, (account) => made.authors.has(account));
    return made;
  }

  /** The dictionary words that `post` has hidden so far, the most used first. */
  get words(): HiddenWord[] {
    return Array.from(this.hidden.values(), (word) => ({ ...word })).sort((a, b) => b.uses - a.uses);
  }

  /** For a cell that names an account. */
  name(name: string): string {
    return this.pseudonym(this.accountOf(name));
  }

  /** The pseudonym of an account that the user asks about, if there is one of that name. */
  find(name: string): string | undefined {
    return this.roster.find(name) === undefined ? undefined : this.name(name);
  }

  /** For the text of a post. */
  post(text: string): string {
    return this.rewrite(text, () => false, this.hidden);
  }

  /** For anything else that the user wrote. */
  text(text: string): string {
    return this.rewrite(text, () => false);
  }

  /** Labels that hold names stay apart, or "joy" and "love" could become one class. */
  label(label: string): string {
    const masked = this.text(label);
    if (masked === label) return label;
    const key = labelKey(label);
    if (!this.labels.has(key)) this.labels.set(key, `${masked} (${this.labels.size + 1})`);
    return this.labels.get(key)!;
  }

  /** A file's name cannot have angle brackets on Windows, and its endings name no one. */
  fileName(name: string): string {
    const [, stem, endings] = /^(.*?)((?:\.(?:[ct]sv|txt|jsonl?|js|xlsx|parquet|gz|zip))*)$/is.exec(name)!;
    return this.text(stem!).replace(/[<>]/g, '') + endings;
  }

  /** For the product's own sentences and a file's header, whose dictionary words name no one. */
  remark(text: string): string {
    return this.rewrite(text, ({ commonness }) => commonness !== UNKNOWN);
  }

  /** Authors who differ only in case stay apart, as they do without pseudonyms. */
  private accountOf(name: string): number {
    const author = this.first.author?.dictionary.indexOf(name) ?? -1;
    return author >= 0 ? author : this.roster.accountOf(name);
  }

  private pseudonym(account: number): string {
    return `user_${1 + (this.order[account] ?? account)}`;
  }

  /** Where a mention ends: after all of a known name such as `@mary.jane`, or of an unknown one such as `@john.smith`. */
  private endOfMention(text: string, start: number, shortEnd: number): number {
    let end = shortEnd;
    const isAuthor = this.authors.has(this.roster.find(text.slice(start, shortEnd)) ?? NONE);
    NEXT_PART.lastIndex = shortEnd;
    for (let parts = 0, part; parts < MOST_PARTS && (part = NEXT_PART.exec(text)); parts++) {
      const [written] = part;
      const isTail = /^\p{M}/u.test(written) || (/^[.-][a-z]/.test(written) && commonnessOf(written.slice(1)) < COMMON);
      const isKnown = this.roster.find(text.slice(start, NEXT_PART.lastIndex)) !== undefined;
      if (isKnown || (isTail && !isAuthor && part.index === end)) end = NEXT_PART.lastIndex;
    }
    return end;
  }

  /** Whoever is mentioned joins the roster. */
  private split(written: string): Stretch[] {
    const text = (written.includes('&') ? decodeHTMLStrict(written) : written).replaceAll('＠', '@');
    const stretches: Stretch[] = [];
    let done = 0;
    MARKED.lastIndex = /[@/<]|www/i.test(text) ? 0 : text.length;
    for (let match; (match = MARKED.exec(text)); MARKED.lastIndex = done) {
      const { standIn, link, address } = match.groups!;
      stretches.push({ plain: text.slice(done, match.index) });
      done = MARKED.lastIndex;
      if (standIn ?? link ?? address) stretches.push({ standIn: standIn ?? (link ? LINK : ADDRESS) });
      else {
        const [prefix] = /^(@|\/?u\/)/i.exec(match[0])!;
        const start = match.index + prefix.length;
        done = this.endOfMention(text, start, done);
        stretches.push({ prefix, account: this.roster.accountOf(text.slice(start, done)) });
      }
    }
    return [...stretches, { plain: text.slice(done) }];
  }

  private rewrite(text: string, isKept: (name: Name) => boolean, counts?: Map<string, HiddenWord>): string {
    const isReleased = (name: Name) => this.released.has(name.key) || isKept(name);
    let masked = '';
    for (const stretch of this.split(text)) {
      if ('standIn' in stretch) masked += stretch.standIn;
      else if ('account' in stretch) masked += stretch.prefix + this.pseudonym(stretch.account);
      else {
        const { plain } = stretch;
        let done = 0;
        for (const { name, from, to, word } of findBareNames(plain, this.index, isReleased)) {
          // A digit that follows would become part of the number.
          const parting = /\d/.test(plain[to] ?? '') ? '_' : '';
          // "I user_7 you" would tell whose pseudonym that is.
          const isUnattributed = name.account === NONE || word !== undefined;
          masked += plain.slice(done, from) + (isUnattributed ? NAME : this.pseudonym(name.account) + parting);
          done = to;
          if (word && counts) counts.set(name.key, { word, uses: 1 + (counts.get(name.key)?.uses ?? 0) });
        }
        masked += plain.slice(done);
      }
    }
    return masked;
  }
}
