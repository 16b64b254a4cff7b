import { decodeHTMLStrict } from 'entities/decode';
import { buildIndex, findNeighbours, type Index } from '../algorithms/text/neighbours.ts';
import { isHashtag } from '../algorithms/text/tokens.ts';
import { NONE, orderDescending, sequence, tally, topOf } from '../core/columns.ts';
import { rowOf } from '../core/csr.ts';
import { latest } from '../core/latest.ts';
import { fold } from '../core/search.ts';
import { AuthorLikeness } from './f-fmcr/similar-authors.ts';
import { groupOfPost, postRow, type PostRow } from './rows.ts';
import { sentimentOf } from './sentiment/sentiment.ts';
import type { Study } from './study.ts';
import { choosePeriods, periodsOf, type Timeline } from './timeline.ts';
import { type Card, describeCards } from './topics/cards.ts';

/** Which posts to show. All conditions must hold. */
export interface PostFilter {
  /** Words, or phrases in quotes, that the text or the author's name has, in any case. */
  search?: string;
  /** A class, or the number of classes for "not scored". */
  mood?: number;
  /** From 1. */
  group?: number;
  word?: string;
  author?: string;
  period?: number;
  relevant?: boolean;
  /** A cell of the confusion matrix. */
  confused?: [label: number, verdict: number];
  /** The posts most like this one, nearest first. */
  like?: number;
}

const ALIKE = 30;
const POSTINGS_FOR_ONE = 1_000_000;

/** Answers questions about a finished study. What they need is built when first asked for. */
export class PostQuery {
  private builtCards?: Card[];
  private builtIndex?: Index;
  private builtLikeness?: AuthorLikeness;
  private readonly periods?: Omit<Timeline, 'counts'> & { of: Uint32Array };

  constructor(readonly study: Study) {
    const { time } = study.posts;
    const periods = time && choosePeriods(time);
    this.periods = periods && { ...periods, of: periodsOf(time, periods) };
  }

  get cards(): Card[] {
    return (this.builtCards ??= this.study.groups ? describeCards(this.study.groups) : []);
  }

  get likeness(): AuthorLikeness {
    return (this.builtLikeness ??= new AuthorLikeness(this.study, this.study.grades?.authors));
  }

  /** A post's class, or the number of classes if it is not scored. */
  sentimentOf(post: number): number {
    const { sentiment, labels } = this.study;
    return Math.min(labels.classes.length, sentiment ? sentimentOf(sentiment, post) : labels.classOf[post]!);
  }

  countMoods(posts: Uint32Array): number[] {
    return [
      ...tally(
        posts.map((post) => this.sentimentOf(post)),
        this.study.labels.classes.length + 1,
      ),
    ];
  }

  /** The posts most like one, by the cosine of their mutual weights. Its repeats are left out. */
  like(post: number, wanted = ALIKE): { post: number; similarity: number }[] {
    const { vectors, terms, messageOf, firstPost } = this.study.groups!;
    const index = (this.builtIndex ??= buildIndex(vectors, terms.length));
    const first = messageOf[post]!;
    const { rows, cosines } = findNeighbours({
      index,
      queries: vectors,
      first,
      end: first + 1,
      isOwn: true,
      wanted,
      budget: POSTINGS_FOR_ONE,
    });
    return Array.from(rows, (message, at) => ({ post: firstPost[message]!, similarity: cosines[at]! })).filter(
      ({ similarity }) => similarity > 0,
    );
  }

  readonly matching = latest((filter: PostFilter): Uint32Array => {
    const { like, mood, group, word, author, period, relevant, confused, search } = filter;
    const { study } = this;
    const { posts, corpus, labels, sentiment, relevance } = study;
    const token = corpus.vocabulary.indexOf(word ?? '');
    const writer = posts.author?.dictionary.indexOf(author ?? '');
    const words = Array.from(
      fold(search ?? '').matchAll(/["“]([^"”]+)["”]?|[^\s"“”]+/g),
      ([word, phrase]) => phrase ?? word,
    );
    const tests: (false | undefined | ((post: number) => unknown))[] = [
      mood !== undefined && ((post) => this.sentimentOf(post) === mood),
      group !== undefined && ((post) => groupOfPost(study, post) === group - 1),
      author !== undefined && ((post) => posts.author?.indices[post] === writer),
      period !== undefined && ((post) => this.periods?.of[post] === period),
      relevant !== undefined && ((post) => relevance?.isRelevant[post] === +relevant),
      confused && ((post) => labels.classOf[post] === confused[0] && sentiment?.verdicts[post] === confused[1]),
      word !== undefined && ((post) => rowOf(corpus.tokens, posts.text.indices[post]!).includes(token)),
      words.length > 0 && ((post) => ((text) => words.every((part) => text.includes(part)))(this.searchable(post))),
    ];
    const all =
      like === undefined ? sequence(posts.count) : Uint32Array.of(like, ...this.like(like).map(({ post }) => post));
    const found = tests.reduce<Uint32Array>((kept, test) => (test ? kept.filter(test) : kept), all);
    if (group === undefined || like !== undefined) return found;
    const { centrality, messageOf } = study.groups!;
    return orderDescending(Array.from(found, (post) => centrality[messageOf[post]!]!)).map((at) => found[at]!);
  });

  /** The words and the hashtags that most of some posts hold. */
  topWords(posts: Uint32Array, wanted: number) {
    const { tokens, vocabulary, isContent } = this.study.corpus;
    const holders = new Uint32Array(vocabulary.size);
    const lastHolder = new Uint32Array(vocabulary.size).fill(NONE);
    for (const post of posts) {
      const text = this.study.posts.text.indices[post]!;
      for (let at = tokens.start[text]!; at < tokens.start[text + 1]!; at++) {
        const token = tokens.columns[at]!;
        if (lastHolder[token] !== post) holders[token]!++;
        lastHolder[token] = post;
      }
    }
    const used = sequence(vocabulary.size).filter((token) => holders[token] && isContent[token]);
    const top = (tagged: boolean) =>
      topOf(
        holders,
        wanted,
        used.filter((token) => isHashtag(vocabulary.ids[token]!) === tagged),
      ).map((token) => ({ word: vocabulary.ids[token]!, posts: holders[token]! }));
    return { words: top(false), hashtags: top(true) };
  }

  timeline(posts: Uint32Array): Timeline | undefined {
    if (!this.periods) return undefined;
    const { unit, bounds, of } = this.periods;
    const counts = bounds.slice(1).map(() => Array<number>(this.study.labels.classes.length + 1).fill(0));
    for (const post of posts) if (of[post] !== NONE) counts[of[post]!]![this.sentimentOf(post)]!++;
    return { unit, bounds, counts };
  }

  /** A post for reading: Twitter writes & as `&amp;`. Exports keep the text as it was. */
  row(post: number): PostRow {
    const row = postRow(this.study, post);
    return { ...row, text: decodeHTMLStrict(row.text) };
  }

  private searchable(post: number): string {
    const { text, author } = this.study.posts;
    return fold(`${text.dictionary.ids[text.indices[post]!]} @${author?.dictionary.ids[author.indices[post]!] ?? ''}`);
  }
}
