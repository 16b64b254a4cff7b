import { html, nothing } from 'lit';
import { formatCount, plural } from '../../core/text.ts';
import { describeAdjustment, describeShares, describeTest } from '../../posts/sentiment/verdicts.ts';
import { selectionOf } from '../filter/selecting.ts';
import type { Chapter, Flag } from '../report/chapter.ts';
import type { Run } from '../run.ts';
import { results } from '../session.ts';
import { authorsTable } from './author-panel.ts';
import { outcomeView } from './check-view.ts';
import { comparisonView } from './comparison.ts';
import { countsMethod, timelineFigure, topicsFigure, wordsFigure } from './figures.ts';
import { BUILT_IN_CREDIT, sentimentView } from './method-views.ts';
import { NO_POSTS, sharesView, verdictOf } from './overview.ts';
import type { TopicEdit } from '../../posts/topics/edit.ts';
import { moodFigure, overTimeFigure, trendsTable } from './topics/figures.ts';
import { describeTopics } from './topics/method.ts';
import type { Scene } from './scene.ts';

const LISTED_TOPICS = 12;
const QUOTED_TOPICS = 6;
const QUOTES = 2;
const LONGEST_QUOTE = 300;

function describeJudging({ sentiment, settings }: Scene['found']): string {
  const { method, isSaved, trainedOn, adjustedBy = 0 } = sentiment!;
  const labelled = plural(trainedOn - adjustedBy, 'labelled post');
  if (isSaved)
    return `Sentiment was judged by a saved linear classifier, which had learnt from ${labelled} of another file.`;
  return {
    svm: `Sentiment was learnt from ${labelled} by a linear support vector machine (C = ${settings.cost}) on words, word pairs, runs of letters and the scores of Frobenius's built-in model, and tested on a held-out fifth, with repeats and reposts on one side only.`,
    'built-in': `Sentiment was judged by Frobenius's built-in model, a calibrated linear support vector machine. ${BUILT_IN_CREDIT} Posts in a language that it does not read, or with no word that it knows, were not scored.`,
    lexicon:
      'Sentiment was scored with the lexicon and rules of VADER (Hutto and Gilbert, 2014), with scores within 0.05 of zero as neutral. Posts in other languages than English, or with no word of the lexicon, were not scored.',
  }[method];
}

function methodsOf({ run, found, overview }: Scene): string {
  const { posts, authors, span, reposts, sentiment, relevance, influential, pseudonyms } = found;
  const { merged, rejected } = run.inspection!.rows;
  const period = span?.[0] ? `, from ${span[0].slice(0, 10)} to ${span[1]!.slice(0, 10)} (UTC)` : '';
  return [
    `The data were ${plural(posts, 'post')}${authors ? ` by ${plural(authors, 'author')}` : ''}${period}, after merging ${formatCount(merged)} repeated and rejecting ${formatCount(rejected)} unusable rows.`,
    pseudonyms &&
      'Before any analysis, the names of accounts were replaced by pseudonyms, and links and e-mail addresses were removed.',
    reposts > 0 &&
      `Of these, ${formatCount(reposts)} were reposts (starting “RT @name”), which count as posts in volume and sentiment, and as mentions of that name.`,
    describeJudging(found),
    ...describeAdjustment(sentiment!),
    `Of the ${plural(overview.posts, 'post')} reported on, ${formatCount(overview.moods.at(-1)!)} have no sentiment.`,
    overview.basis === 'sample' &&
      'Shares were corrected by the labels of a random sample, with a regression estimator of prediction-powered inference (Angelopoulos and others, 2023). Their 95% intervals are for the share among the posts of this file.',
    describeTest(relevance!),
    ...describeTopics(found),
    influential &&
      "An account's influence is its PageRank in the network of mentions and replies, where 1 is the average.",
  ]
    .filter(Boolean)
    .join(' ');
}

async function quotesOf({ run, overview }: Scene) {
  async function quote({ group, name, posts }: Scene['overview']['topics'][number]) {
    const digest = (await results.posts.exploring.digest(group, selectionOf(run))).slice(0, QUOTES);
    return html`<div class="topic stack">
      <h3>${name} <small>${plural(posts, 'post')}</small></h3>
      ${digest.map(({ text }) => html`<blockquote dir="auto">${text.slice(0, LONGEST_QUOTE)}</blockquote>`)}
    </div>`;
  }
  return Promise.all(overview.topics.slice(0, QUOTED_TOPICS).map(quote));
}

/** A move would quote its posts, so it has no flag. */
function editFlags(edit: TopicEdit): Flag[] {
  if (edit.kind === 'move') return [];
  if (edit.kind === 'ignore') return [['edit', `ignore:${edit.words.join(',')}`]];
  const value = edit.kind === 'split' ? '' : `=${edit.kind === 'merge' ? edit.into : edit.name}`;
  return [['edit', `${edit.kind}:${edit.topic}${value}`]];
}

const section = (title: string, content: unknown) =>
  content
    ? html`<section class="stack">
        <h2>${title}</h2>
        ${content}
      </section>`
    : nothing;

export async function chapter(run: Run): Promise<Chapter> {
  const selection = selectionOf(run);
  const { by } = selection;
  const found = run.posts!;
  const overview = await results.posts.overview(selection);
  const scene = { run, found, overview };
  const { timeline, topics, words, basis } = overview;
  const { outcome } = await results.posts.check();
  const compared = by === undefined ? undefined : await results.posts.compared({ ...selection, by });
  const accounts = found.influential && (await results.posts.accounts(selection));
  const overTime = topics.length > 0 ? await results.posts.exploring.overTime(selection) : undefined;
  // A quoted post can be searched for, so a pseudonymised report has none.
  const quotes = found.pseudonyms ? nothing : await quotesOf(scene);
  const volume = html`${sharesView(scene)}
    <p class="footnote">
      ${basis === 'sample' ? describeShares(found.sentiment!, basis) : countsMethod(scene)} ${found.gaps.join(' ')}
      ${found.pseudonyms ? 'Accounts have pseudonyms in this report, and no post is quoted.' : nothing}
    </p>
    ${timeline && timelineFigure(scene, timeline)} ${words.length > 0 ? wordsFigure(scene, 'word') : nothing}`;
  const findings = [
    section('Volume, sentiment and words', overview.posts > 0 ? volume : NO_POSTS),
    section(`Compared by ${by}`, compared?.groups.length && comparisonView(scene, compared)),
    section(
      'The largest topics',
      topics.length > 0 && html`${topicsFigure(scene, LISTED_TOPICS)} ${quotes} ${moodFigure(scene)}`,
    ),
    section(
      'Topics over time',
      overTime && html`${trendsTable(scene, overTime)} ${overTimeFigure(scene, overTime, true, LISTED_TOPICS)}`,
    ),
    section('The most influential accounts', accounts?.length && authorsTable(scene, accounts)),
    section('Sentiment', html`${outcome && outcomeView(scene, outcome)} ${sentimentView(scene)}`),
  ];
  const { labelledAtRandom, classifier, ownClasses } = run.request;
  const { topicEdits = [] } = found;
  const flags: Flag[] = [
    ...topicEdits.flatMap(editFlags),
    ...(labelledAtRandom ? [['labelled-at-random'] as Flag] : []),
    ...(classifier ? [['classifier', found.pseudonyms ? 'classifier.json.gz' : classifier.name] as Flag] : []),
  ];
  const isLabelled = found.corrected || ownClasses || (outcome && !labelledAtRandom);
  return {
    verdict: verdictOf(scene),
    findings,
    methods: methodsOf(scene),
    settings: found.settings,
    seed: found.seed,
    flags,
    caveat:
      [
        isLabelled && 'Labels that were corrected in the page are in the project file, not in the command.',
        topicEdits.some(({ kind }) => kind === 'move') &&
          'Posts that were moved to another topic are moved only in the project file.',
      ]
        .filter(Boolean)
        .join(' ') || undefined,
  };
}
