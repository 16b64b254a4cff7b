import { formatCount, formatScore, plural } from '../core/text.ts';
import type { PostsResult } from '../index.ts';
import { describeGrades, describeTest, sentimentVerdict } from '../posts/sentiment/verdicts.ts';
import { account, deviceLine, table, times } from './print.ts';

const LONGEST_TEXT = 140;
const LISTED_GROUPS = 10;
const LISTED_WORDS = 30;

const short = (text: string) => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text);

function sentimentLines({ sentiment }: PostsResult): string[] {
  if (!sentiment) return [];
  const { classes, confusion, notScored } = sentiment;
  const rows = classes.map(({ name, posts, words }) => [name, formatCount(posts), words.join(', ')]);
  const matrix =
    confusion &&
    table([
      ['Label \\ verdict', ...classes.map(({ name }) => name)],
      ...confusion.map((row, at) => [classes[at]!.name, ...row.map(formatCount)]),
    ]);
  return [
    ...sentimentVerdict(sentiment),
    ...table([['Sentiment', 'Posts', 'Words that drive it'], ...rows, ['not scored', formatCount(notScored), '']]),
    ...(matrix ? ['', ...matrix] : []),
    '',
  ];
}

function relevanceLines({ relevance, posts }: PostsResult): string[] {
  if (!relevance) return [];
  const words = relevance.words.map(({ word }) => word).join(', ');
  return [
    describeTest(relevance, posts),
    ...(words ? [`Most significant: ${words}`] : []),
    ...(relevance.grade ? [describeGrades(relevance.grade)] : []),
    '',
  ];
}

function groupLines({ groups }: PostsResult): string[] {
  if (!groups?.length) return [];
  const lines = groups
    .slice(0, LISTED_GROUPS)
    .flatMap(({ group, posts, words, digest }) => [
      `${group}. ${words.join(', ')} (${plural(posts, 'post')})`,
      ...digest.slice(0, 2).map(({ text }) => `     ${short(text)}`),
    ]);
  return [
    `${plural(groups.length, 'interest group')}${groups.length > LISTED_GROUPS ? ', of which the largest are' : ''}:`,
    ...lines,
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
    ...relevanceLines(result),
    ...groupLines(result),
    ...authorLines(result),
    `Time: ${times(result.ms)}`,
    deviceLine(result.device),
    ...account(result),
  ];
}
