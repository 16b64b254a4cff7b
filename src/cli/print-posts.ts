import { formatCount, formatScore, percent, plural, quote } from '../core/text.ts';
import { valueLabel } from '../filter/describe.ts';
import type { PostsResult } from '../index.ts';
import type { Share } from '../posts/sentiment/shares.ts';
import {
  describeGrades,
  describeSample,
  describeShares,
  describeTest,
  formatInterval,
  sentimentVerdict,
  sharesVerdict,
} from '../posts/sentiment/verdicts.ts';
import { describeEdit } from '../posts/topics/edit.ts';
import { account, deviceLine, table, times } from './print.ts';

const LONGEST_TEXT = 140;
const CONTEXT = 45;
const LISTED_GROUPS = 10;
const LISTED_VALUES = 40;
const LISTED_WORDS = 30;

const short = (text: string) => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text);

const withInterval = ({ share, interval }: Share) => `${percent(share)} (${formatInterval(interval)})`;

function sentimentLines({ sentiment, posts: total }: PostsResult): string[] {
  if (!sentiment) return [];
  const { classes, confusion, notScored, shares, sharesFrom, sample } = sentiment;
  const rows = classes.map(({ name, posts, words }, at) => [
    name,
    formatCount(posts),
    shares[at] ? withInterval(shares[at]) : '',
    words.join(', '),
  ]);
  const matrix =
    confusion &&
    table([
      ['Label \\ verdict', ...classes.map(({ name }) => name)],
      ...confusion.map((row, at) => [classes[at]!.name, ...row.map(formatCount)]),
    ]);
  return [
    sharesVerdict(shares, classes, sharesFrom === 'sample' ? total : total - notScored, sharesFrom),
    ...sentimentVerdict(sentiment),
    ...(sample ? describeSample(sample) : []),
    ...table([
      ['Sentiment', 'Posts', 'Share', 'Words that drive it'],
      ...rows,
      ['not scored', formatCount(notScored), '', ''],
    ]),
    describeShares(sentiment, sharesFrom),
    ...(matrix ? ['', ...matrix] : []),
    '',
  ];
}

function comparisonLines({ by, classes, sentiment }: PostsResult): string[] {
  if (!by) return [];
  const named = sentiment ? classes.map(({ name }) => name) : [];
  const rows = by
    .slice(0, LISTED_VALUES)
    .map(({ value, count, shares, topics, words }) => [
      valueLabel(value),
      formatCount(count),
      ...named.map((_, at) => (shares[at] ? withInterval(shares[at]) : '')),
      topics[0]?.name ?? '',
      words.slice(0, 5).join(', '),
    ]);
  const more =
    by.length > rows.length ? [`And ${formatCount(by.length - rows.length)} more, which --json and --out give.`] : [];
  return [...table([['Value', 'Posts', ...named, 'Largest topic', 'Words that set it apart'], ...rows]), ...more, ''];
}

function relevanceLines({ relevance }: PostsResult): string[] {
  if (!relevance) return [];
  const words = relevance.words.map(({ word }) => word).join(', ');
  return [
    describeTest(relevance),
    ...(words ? [`Most significant: ${words}`] : []),
    ...(relevance.grade ? [describeGrades(relevance.grade)] : []),
    '',
  ];
}

function groupLines({ groups, withoutTopic, topicEdits = [] }: PostsResult): string[] {
  if (!groups?.length) return [];
  const lines = groups
    .slice(0, LISTED_GROUPS)
    .flatMap(({ group, name, posts, trend, digest }) => [
      `${group}. ${name} (${plural(posts, 'post')}${trend && trend.direction !== 'steady' ? `, ${trend.direction}` : ''})`,
      ...digest.slice(0, 2).map(({ text }) => `     ${short(text)}`),
    ]);
  return [
    `${plural(groups.length, 'topic')}${groups.length > LISTED_GROUPS ? ', of which the largest are' : ''}:`,
    ...lines,
    `No clear topic: ${plural(withoutTopic!, 'post')}.`,
    ...topicEdits.map((edit) => `${describeEdit(edit)}.`),
    '',
  ];
}

function wordLines({ word: found }: PostsResult): string[] {
  if (!found) return [];
  const { word, uses, posts, companions, contexts } = found;
  return [
    `${quote(word)} has ${plural(uses, 'use')} in ${plural(posts, 'post')}.`,
    ...(companions.length > 0 ? [`It goes with: ${companions.map((own) => own.word).join(', ')}.`] : []),
    ...contexts.map(
      (own) => `${own.before.slice(-CONTEXT).padStart(CONTEXT)}[${own.word}]${own.after.slice(0, CONTEXT)}`,
    ),
    '',
  ];
}

function authorLines({ influential, author, like }: PostsResult): string[] {
  const leaders = influential?.map(({ id, posts, mentions, influence }) => [
    id,
    formatScore(influence!),
    formatCount(posts),
    formatCount(mentions),
  ]);
  const similar = author?.similar.map(({ id, similarity, words }) => [id, similarity.toFixed(2), words.join(', ')]);
  const alike = like?.map(({ id, similarity, text }) => [id, similarity.toFixed(2), short(text)]);
  return [
    leaders && table([['Account', 'Influence', 'Posts', 'Mentioned'], ...leaders]),
    similar?.length === 0
      ? [`No author is like ${author!.id}, who has ${plural(author!.posts, 'post')} here.`]
      : similar && table([[`Like ${author!.id}`, 'Similarity', 'Shared words'], ...similar]),
    alike && table([['Like that post', 'Similarity', 'Text'], ...alike]),
  ].flatMap((lines) => (lines ? [...lines, ''] : []));
}

function pseudonymLines({ hiddenWords: words }: PostsResult): string[] {
  if (!words) return [];
  const listed = words.slice(0, LISTED_WORDS).map(({ word, uses }) => `${word} (${formatCount(uses)})`);
  const more =
    words.length > listed.length ? `, and ${formatCount(words.length - listed.length)} more that --json lists` : '';
  const hidden = [
    `Names that are also words were hidden too: ${listed.join(', ')}${more}.`,
    'To keep those that are only words here, add --release WORD,WORD.',
  ];
  return ['Accounts were replaced by pseudonyms before the analysis.', ...(words.length > 0 ? hidden : [])];
}

export function printPosts(result: PostsResult): string[] {
  const { posts, authors, span, gaps } = result;
  return [
    `${plural(posts, 'post')}${authors > 0 ? ` by ${plural(authors, 'author')}` : ''}${span ? `, ${span.map((time) => time?.slice(0, 10)).join(' to ')}` : ''}.`,
    ...gaps,
    ...pseudonymLines(result),
    '',
    ...sentimentLines(result),
    ...comparisonLines(result),
    ...relevanceLines(result),
    ...groupLines(result),
    ...wordLines(result),
    ...authorLines(result),
    `Time: ${times(result.ms)}`,
    deviceLine(result.device),
    ...account(result),
  ];
}
