import { NONE, sequence, topOf } from '../core/columns.ts';
import { checkpoint, type Job } from '../core/job.ts';
import { formatCount, plural } from '../core/text.ts';
import { authorRows } from './authors/authors.ts';
import type { PostQuery } from './query.ts';
import { groupOfPost, isoTime, reasonsFor, strongest } from './rows.ts';
import { isEnglish } from './sentiment/sentiment.ts';
import type { Study } from './study.ts';
import { repostLead } from './topics/messages.ts';

/** The verdicts from whose reasons each class's typical words are taken. */
const EXPLAINED_POSTS = 2000;

/** What cannot be done with this file, and why. */
function describeGaps(study: Study): string[] {
  const { posts, labels, relevance, grades, groups, sentiment, accounts, learnt } = study;
  const authors = posts.author?.dictionary.size ?? 0;
  const foreign = sequence(posts.count).filter((post) => !isEnglish(study, post)).length;
  const gaps = [
    authors === 0 &&
      'There is no author column, so there are no influential or similar authors and no mention network.',
    authors === 1 && 'All posts have one author, so there are no similar authors.',
    accounts.source.length > 0 &&
      posts.author!.dictionary.ids.every((id) => /^\d+$/.test(id)) &&
      'The authors are numbers, so an @name in a text cannot be matched to its author.',
    !posts.time && 'There is no time column, so nothing is shown over time.',
    ...(sentiment?.notes ?? (labels.note ? [labels.note] : [])),
    learnt && `You corrected ${plural(learnt.size, 'label')}.`,
    !!sentiment?.score &&
      (learnt?.size ?? 0) > (sentiment.adjustment?.examples ?? 0) &&
      'Labels that were set after seeing the verdicts make the accuracy less of a fair test.',
    sentiment?.method === 'lexicon' &&
      !sentiment.adjustment?.judgesUnscored &&
      foreign > 0 &&
      `Not scored, as they seem not to be in English: ${formatCount(foreign)} of ${plural(posts.count, 'post')}.`,
    relevance?.significant.length === 0 &&
      'No word is used by enough authors to be significant, so no post is relevant or has a grade.',
    !!relevance?.significant.length &&
      !grades &&
      'Too few relevant posts have a label or a word of feeling to fit grades.',
    groups?.count === 0 && 'No two posts share a word, so there are no groups.',
  ];
  return gaps.filter((gap) => typeof gap === 'string');
}

async function describeSentiment(query: PostQuery, top: number) {
  const { study } = query;
  const { method, score, lexiconScore, classes, verdicts, trainedOn, adjustment } = study.sentiment!;
  const judged = sequence(verdicts.length).filter((post) => verdicts[post] !== NONE);
  const reasons = classes.map((): Awaited<ReturnType<typeof reasonsFor>> => []);
  for (let at = 0, step = Math.ceil(judged.length / EXPLAINED_POSTS); at < judged.length; at += step) {
    reasons[verdicts[judged[at]!]!]!.push(
      ...(await reasonsFor(study, judged[at]!)).filter(
        ({ word }) => study.corpus.isContent[study.corpus.vocabulary.indexOf(word)],
      ),
    );
  }
  const counts = query.countMoods(sequence(verdicts.length));
  return {
    method,
    ...score,
    trainedOn: trainedOn + (adjustment?.examples ?? 0),
    /** How many of those were the user's own labels, which adjusted the model. */
    adjustedBy: adjustment?.examples,
    lexicon: lexiconScore,
    classes: classes.map((category, at) => ({
      ...category,
      posts: counts[at]!,
      words: strongest(reasons[at]!, top, 0),
    })),
    notScored: counts.at(-1)!,
  };
}

function describeRelevance({ relevance, grades, corpus }: Study, top: number) {
  const { blocks, treatments, statistic, p, significant, z, isRelevant } = relevance!;
  const { values: _, authors: __, ...grade } = grades ?? {};
  return {
    blocks,
    treatments,
    statistic,
    p,
    significant: significant.length,
    words: Array.from(significant.subarray(0, top), (token, at) => ({
      word: corpus.vocabulary.ids[token]!,
      z: z[at]!,
    })),
    relevantPosts: isRelevant.reduce((count, is) => count + is, 0),
    grade: grades && (grade as Omit<typeof grades, 'values' | 'authors'>),
  };
}

export function listGroups(query: PostQuery) {
  const { study, cards } = query;
  const moods = cards.map(() => Array<number>(study.labels.classes.length + 1).fill(0));
  for (let post = 0; post < study.posts.count; post++) {
    const group = groupOfPost(study, post);
    if (group !== NONE) moods[group]![query.sentimentOf(post)]!++;
  }
  return cards.map(({ words, digest }, at) => ({
    group: at + 1,
    name: words.slice(0, 3).join(', '),
    words,
    posts: moods[at]!.reduce((a, b) => a + b),
    moods: moods[at]!,
    digest: digest.map((post) => query.row(post)),
  }));
}

/** A study as plain data. */
export async function summarizeStudy(query: PostQuery, top: number, job: Job = {}) {
  const { study } = query;
  const { posts, labels, accounts, influence, groups, plan } = study;
  const times = posts.time?.filter((time) => !Number.isNaN(time)).sort();
  await checkpoint(job);
  const sentiment = study.sentiment && (await describeSentiment(query, top));
  await checkpoint(job);
  const listed = groups && listGroups(query);
  await checkpoint(job);
  return {
    posts: posts.count,
    authors: posts.author?.dictionary.size ?? 0,
    reposts: posts.text.indices.reduce((count, text) => count + +(repostLead(study.corpus, text) > 0), 0),
    span: times && [isoTime(times[0]), isoTime(times.at(-1))],
    gaps: describeGaps(study),
    classes: labels.classes,
    ...query.topWords(sequence(posts.count), top),
    sentiment,
    relevance: study.relevance && describeRelevance(study, top),
    groups: listed,
    /** Of a large file: how many of its distinct messages formed the groups. */
    sampled: groups && groups.linked.length < groups.groupOf.length ? groups.linked.length : undefined,
    influential: influence && topOf(influence, top).map(authorRows(study)),
    mentions: accounts.source.length,
    settings: plan.settings,
    seed: plan.seed,
  };
}

export type PostsSummary = Awaited<ReturnType<typeof summarizeStudy>>;
