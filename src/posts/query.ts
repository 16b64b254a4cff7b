import { decodeHTMLStrict } from 'entities/decode';
import { buildIndex, findNeighbours, type Index } from '../algorithms/text/neighbours.ts';
import { isHashtag } from '../algorithms/text/tokens.ts';
import { gather, NONE, orderDescending, sequence } from '../core/columns.ts';
import { memoized } from '../core/memoized.ts';
import { AuthorLikeness } from './f-fmcr/similar-authors.ts';
import { postRow, type PostRow } from './rows.ts';
import { sentimentOf } from './sentiment/sentiment.ts';
import type { Study } from './study.ts';
import { describeTopics } from './topics/cards.ts';

const ALIKE = 30;
const POSTINGS_FOR_ONE = 1_000_000;
const NAMING_WORDS = 3;

const wordsOfTopics = memoized(describeTopics);

/** Answers questions about a finished study. What they need is built when first asked for. */
export class PostQuery {
  readonly all: Uint32Array;
  private builtIndex?: Index;
  private builtLikeness?: AuthorLikeness;
  private builtNames?: string[];
  private readonly holders: Uint32Array;
  private readonly lastHolder: Uint32Array;

  /** `renamed` has the user's names for topics, by their numbers from 1. */
  constructor(
    readonly study: Study,
    private readonly renamed = new Map<number, string>(),
  ) {
    this.all = sequence(study.posts.count);
    this.holders = new Uint32Array(study.corpus.vocabulary.size);
    this.lastHolder = new Uint32Array(study.corpus.vocabulary.size).fill(NONE);
  }

  /** The words that set each topic apart, most telling first. */
  get topicWords(): string[][] {
    return this.study.groups ? wordsOfTopics(this.study.groups) : [];
  }

  /** No two are the same. */
  get topicNames(): string[] {
    const taken = new Set<string>();
    return (this.builtNames ??= this.topicWords.map((words, at) => {
      const wanted = this.renamed.get(at + 1) ?? words.slice(0, NAMING_WORDS).join(', ');
      const name = wanted && !taken.has(wanted) ? wanted : `${wanted || 'topic'} (${at + 1})`;
      taken.add(name);
      return name;
    }));
  }

  /** An empty name gives back the one from its words. */
  rename(group: number, name: string): Map<number, string> {
    if (name) this.renamed.set(group, name);
    else this.renamed.delete(group);
    this.builtNames = undefined;
    return this.renamed;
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
    const counts = Array<number>(this.study.labels.classes.length + 1).fill(0);
    for (let at = 0; at < posts.length; at++) counts[this.sentimentOf(posts[at]!)]!++;
    return counts;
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

  /** Posts of a topic, the most typical first. */
  byCentrality(posts: Uint32Array): Uint32Array {
    const { centrality, messageOf } = this.study.groups!;
    return gather(posts, orderDescending(gather(centrality, gather(messageOf, posts))));
  }

  /** For each word and hashtag of some posts, how many of them hold it. */
  countHolders(posts: Uint32Array): Map<number, number> {
    const { holders, lastHolder } = this;
    const { tokens, isContent } = this.study.corpus;
    const { indices } = this.study.posts.text;
    const met: number[] = [];
    for (const post of posts) {
      for (let at = tokens.start[indices[post]!]!, end = tokens.start[indices[post]! + 1]!; at < end; at++) {
        const token = tokens.columns[at]!;
        if (!isContent[token] || lastHolder[token] === post) continue;
        if (holders[token]!++ === 0) met.push(token);
        lastHolder[token] = post;
      }
    }
    const counts = new Map(met.map((token) => [token, holders[token]!]));
    for (const token of met) {
      holders[token] = 0;
      lastHolder[token] = NONE;
    }
    return counts;
  }

  /** The words and the hashtags that most of some posts hold. */
  topWords(posts: Uint32Array, wanted: number) {
    const { ids } = this.study.corpus.vocabulary;
    const ranked = [...this.countHolders(posts)].sort(([a, first], [b, second]) => second - first || a - b);
    const top = (tagged: boolean) =>
      ranked
        .filter(([token]) => isHashtag(ids[token]!) === tagged)
        .slice(0, wanted)
        .map(([token, holders]) => ({ word: ids[token]!, posts: holders }));
    return { words: top(false), hashtags: top(true) };
  }

  /** A post for reading: Twitter writes & as `&amp;`. Exports keep the text as it was. */
  row(post: number): PostRow {
    const row = postRow(this.study, post);
    return { ...row, text: decodeHTMLStrict(row.text) };
  }
}
