import { decodeHTMLStrict } from 'entities/decode';
import { buildIndex, findNeighbours, type Index } from '../algorithms/text/neighbours.ts';
import { isHashtag } from '../algorithms/text/tokens.ts';
import { vectorOf } from '../compute/factors.ts';
import type { Matrix } from '../compute/kernels.ts';
import { gather, NONE, orderDescending, sequence, topOf } from '../core/columns.ts';
import { AuthorLikeness } from './f-fmcr/similar-authors.ts';
import { postRow, type PostRow } from './rows.ts';
import { sentimentOf } from './sentiment/sentiment.ts';
import type { Study } from './study.ts';
import { type Card, describeTopics } from './topics/cards.ts';
import { dot, embeddingsOf } from './topics/vector-space.ts';

const ALIKE = 30;
const POSTINGS_FOR_ONE = 1_000_000;

/** Answers questions about a finished study. What they need is built when first asked for. */
export class PostQuery {
  readonly all: Uint32Array;
  private builtIndex?: Index;
  private builtLikeness?: AuthorLikeness;
  private builtCards?: Card[];
  private builtEmbeddings?: Matrix;
  private builtNames?: string[];
  private readonly holders: Uint32Array;
  private readonly lastHolder: Uint32Array;

  constructor(readonly study: Study) {
    this.all = sequence(study.posts.count);
    this.holders = new Uint32Array(study.corpus.vocabulary.size);
    this.lastHolder = new Uint32Array(study.corpus.vocabulary.size).fill(NONE);
  }

  /** Each topic's name, words and theme. */
  get cards(): Card[] {
    return (this.builtCards ??= this.study.groups ? describeTopics(this.study, this.study.groups) : []);
  }

  get topicNames(): string[] {
    return (this.builtNames ??= this.cards.map(({ name }) => name));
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

  /** The posts most like one, by the cosine of their embeddings or else their mutual weights. Its repeats are left out. */
  like(post: number, wanted = ALIKE): { post: number; similarity: number }[] {
    const { vectors, terms, messageOf, firstPost } = this.study.groups!;
    const first = messageOf[post]!;
    if (this.study.posts.vector) {
      const matrix = (this.builtEmbeddings ??= embeddingsOf(this.study.posts, firstPost));
      const cosines = Array.from(firstPost, (_, other) =>
        other === first ? 0 : dot(vectorOf(matrix, first), vectorOf(matrix, other)),
      );
      return topOf(cosines, wanted)
        .filter((other) => cosines[other]! > 0)
        .map((other) => ({ post: firstPost[other]!, similarity: cosines[other]! }));
    }
    const index = (this.builtIndex ??= buildIndex(vectors, terms.length));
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
