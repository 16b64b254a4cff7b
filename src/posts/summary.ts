import { gather, NONE, sum, topOf } from '../core/columns.ts';
import { checkpoint, type Job } from '../core/job.ts';
import { accountsIn, authorsIn } from './authors/authors.ts';
import { describeGaps } from './gaps.ts';
import type { PostQuery } from './query.ts';
import { isoTime, reasonsFor, strongest } from './rows.ts';
import { LANGUAGES } from './sentiment/built-in/languages.ts';
import measured from './sentiment/built-in/measured.json' with { type: 'json' };
import type { Sample } from './sentiment/check.ts';
import { basisOf, sharesOf } from './sentiment/shares.ts';
import type { Study } from './study.ts';
import type { TopicEdit } from './topics/edit.ts';
import { vectorWidth } from './topics/vector-space.ts';
import { listGroups } from './topics/listing.ts';
import { repostLead } from './topics/messages.ts';

/** The posts that are looked at, and the random sample that corrects their shares. */
export interface Scope {
  posts: Uint32Array;
  sample?: Sample;
}

/** The verdicts from whose reasons each class's typical words are taken. */
const EXPLAINED_POSTS = 2000;

/** The languages that the built-in model found, commonest first, each with its scores on public test posts. */
function describeLanguages({ study, all }: PostQuery) {
  const counts = LANGUAGES.map(() => 0);
  for (const post of all) {
    const language = study.corpus.reading!.language[study.posts.text.indices[post]!]!;
    if (language < counts.length) counts[language]!++;
  }
  return LANGUAGES.map((code, at) => ({ ...measured.find(({ language }) => language === code)!, posts: counts[at]! }))
    .filter(({ posts }) => posts > 0)
    .sort((a, b) => b.posts - a.posts);
}

async function describeSentiment(query: PostQuery, top: number, { posts, sample }: Scope) {
  const { study } = query;
  const { method, score, lexiconScore, classes, verdicts, trainedOn, adjustment, inherited } = study.sentiment!;
  const judged = posts.filter((post) => verdicts[post] !== NONE);
  const reasons = classes.map((): Awaited<ReturnType<typeof reasonsFor>> => []);
  for (let at = 0, step = Math.ceil(judged.length / EXPLAINED_POSTS); at < judged.length; at += step) {
    reasons[verdicts[judged[at]!]!]!.push(
      ...(await reasonsFor(study, judged[at]!)).filter(
        ({ word }) => study.corpus.isContent[study.corpus.vocabulary.indexOf(word)],
      ),
    );
  }
  const counts = query.countMoods(posts);
  return {
    method,
    /** The model is a saved classifier. */
    isSaved: inherited && true,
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
    shares: sharesOf(query, posts, sample).shares,
    sharesFrom: basisOf(query, sample),
    sample: sample?.describe(posts),
    languages: method === 'built-in' ? describeLanguages(query) : undefined,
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
    /** The test is of all the posts that were analysed, whatever is selected. */
    posts: isRelevant.length,
    relevantPosts: sum(isRelevant),
    grade: grades && (grade as Omit<typeof grades, 'values' | 'authors'>),
  };
}

/** A study as plain data. Counts and lists are of the scope's posts, and tests of the models are of all. */
export async function summarizeStudy(
  query: PostQuery,
  top: number,
  scope: Scope = { posts: query.all },
  job: Job = {},
) {
  const { study } = query;
  const { labels, influence, groups, plan } = study;
  const { time, author, text } = study.posts;
  const { posts } = scope;
  const times =
    time &&
    gather(time, posts)
      .filter((own) => !Number.isNaN(own))
      .sort();
  await checkpoint(job);
  const sentiment = study.sentiment && (await describeSentiment(query, top, scope));
  await checkpoint(job);
  const listed = groups && listGroups(query, posts);
  await checkpoint(job);
  const accounts = influence && authorsIn(study, posts);
  return {
    posts: posts.length,
    authors: author ? new Set(gather(author.indices, posts).filter((index) => index !== NONE)).size : 0,
    reposts: posts.reduce((count, post) => count + +(repostLead(study.corpus, text.indices[post]!) > 0), 0),
    span: times?.length ? [isoTime(times[0]), isoTime(times.at(-1))] : undefined,
    gaps: describeGaps(query),
    classes: labels.classes,
    ...query.topWords(posts, top),
    sentiment,
    relevance: study.relevance && describeRelevance(study, top),
    groups: listed,
    /** How many posts have no clear topic. */
    withoutTopic: listed && posts.length - sum(listed.map((topic) => topic.posts)),
    /** The user's edits of the topics, which the job adds. */
    topicEdits: undefined as TopicEdit[] | undefined,
    /** The numbers in each of the user's embeddings, if there are any. */
    vectorWidth: vectorWidth(study.posts) || undefined,
    /** Of a large file: how many of its distinct messages formed the groups. */
    sampled: groups && groups.linked.length < groups.groupOf.length ? groups.linked.length : undefined,
    influential: accounts && topOf(influence, top, accounts.present).map(accounts.rowOf),
    mentions: accountsIn(study, posts).source.length,
    settings: plan.settings,
    seed: plan.seed,
  };
}

export type PostsSummary = Awaited<ReturnType<typeof summarizeStudy>>;
