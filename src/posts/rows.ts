import { NONE, shortest } from '../core/columns.ts';
import { cellOf } from '../io/content/posts.ts';
import type { Collection } from './context.ts';
import type { Reason } from './sentiment/classifier.ts';
import { adjustmentsOf, explain, type SentimentModel } from './sentiment/model.ts';
import { chancesOf, feelingOf } from './sentiment/ready-made.ts';
import { sentimentOf } from './sentiment/sentiment.ts';
import type { Study } from './study.ts';

/** One post as plain data. */
export interface PostRow {
  /** Its place among the posts, from 0. */
  post: number;
  /** The file's id, or else its place from 1. */
  id: string;
  text: string;
  author?: string;
  /** ISO 8601, in UTC. */
  time?: string;
  /** Its class: the label if it has one, and otherwise the verdict. Absent if it is not scored. */
  mood?: number;
  label?: string;
  /** What the model said without seeing the label. */
  verdict?: string;
  /** The lexicon's score, from −1 to 1. */
  lexicon?: number;
  /** The built-in model's probabilities of negative, neutral and positive, if the verdicts are its own. */
  probabilities?: number[];
  /** Absent if it is not scored. */
  grade?: number;
  relevant?: boolean;
  /** From 1. */
  group?: number;
}

const known = (value = NaN) => (Number.isNaN(value) ? undefined : shortest(Number(value.toFixed(4))));

export const isoTime = (seconds = NaN) =>
  Math.abs(seconds) < 8e12 ? new Date(Math.round(1000 * seconds)).toISOString().replace('.000', '') : undefined;

export const isBuiltIn = (model?: SentimentModel) => model?.method === 'built-in' && adjustmentsOf(model).length === 0;

export function groupOfPost({ groups }: Study, post: number): number {
  return groups ? groups.groupOf[groups.messageOf[post]!]! : NONE;
}

export function plainRow({ posts }: Collection, post: number): PostRow {
  const id = cellOf(posts.id, post) ?? String(post + 1);
  return {
    post,
    id,
    text: cellOf(posts.text, post)!,
    author: cellOf(posts.author, post),
    time: isoTime(posts.time?.[post]),
  };
}

export function postRow(study: Study, post: number): PostRow {
  const { labels, sentiment, grades, relevance } = study;
  const label = labels.classes[labels.classOf[post]!]?.label;
  const group = groupOfPost(study, post);
  const mood = sentiment ? sentimentOf(sentiment, post) : labels.classOf[post]!;
  return {
    ...plainRow(study, post),
    mood: mood === NONE ? undefined : mood,
    label,
    verdict: labels.classes[sentiment?.verdicts[post] ?? NONE]?.label,
    lexicon: known(feelingOf(study, post)),
    probabilities: isBuiltIn(sentiment) ? chancesOf(study, post)?.map((chance) => known(chance)!) : undefined,
    grade: sentiment && mood === NONE ? undefined : known(grades?.values[post]),
    relevant: relevance && relevance.isRelevant[post] === 1,
    group: group === NONE ? undefined : group + 1,
  };
}

/** What each word of a post adds to its verdict. A labelled one was judged by the model that was tested. */
export async function reasonsFor(study: Study, post: number): Promise<Reason[]> {
  const { sentiment } = study;
  if (!sentiment) return [];
  const { classOf, tested, verdicts } = sentiment;
  const model =
    classOf[post] === NONE ? sentiment : { ...sentiment, final: tested ?? sentiment.final, adjustment: undefined };
  return explain(model, study, post, verdicts[post]!);
}

/** The few words that count most for a verdict. */
export function strongest(reasons: Reason[], count = 4, leastShare = 0.25): string[] {
  const totals = new Map<string, number>();
  for (const { word, weight } of reasons) totals.set(word, (totals.get(word) ?? 0) + weight);
  const ranked = [...totals]
    .filter(([word, weight]) => weight > 0 && !/^(\.+|[,"$%*]|the|an?|to|of|and|in|on|at|is|for)$/.test(word))
    .sort((a, b) => b[1] - a[1]);
  return ranked
    .filter(([, weight]) => weight > leastShare * ranked[0]![1])
    .slice(0, count)
    .map(([word]) => word);
}
