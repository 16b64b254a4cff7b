// The results in plain words, for the page and the command line alike.
import { formatCount, plural } from '../../core/text.ts';
import type { PostsSummary } from '../summary.ts';

type Relevance = NonNullable<PostsSummary['relevance']>;

const share = (value: number) => `${(100 * value).toFixed(1)}%`;

const LEXICON_LIMITS =
  'It knows only English and misses sarcasm, slang and complaints in polite words. A post with none of its words is not scored.';

/** A headline, then what it rests on. */
export function sentimentVerdict(sentiment: NonNullable<PostsSummary['sentiment']>): string[] {
  return [...describeModel(sentiment), ...describeAdjustment(sentiment)];
}

export function describeAdjustment({ adjustedBy, accuracy }: NonNullable<PostsSummary['sentiment']>): string[] {
  if (!adjustedBy) return [];
  const untested = accuracy === undefined ? '' : ' The accuracy is that of the model before this.';
  return [
    `It was adjusted by ${plural(adjustedBy, 'label')} set in the page. Those change the verdicts of posts that are much like them, and the others are held in place.${untested}`,
  ];
}

function describeModel(sentiment: NonNullable<PostsSummary['sentiment']>): string[] {
  const { method, accuracy, interval, tested, coverage, baseline, trainedOn, lexicon } = sentiment;
  const lexiconIs = `Sentiment comes from the VADER word list. ${LEXICON_LIMITS}`;
  if (accuracy === undefined)
    return method === 'svm'
      ? ['The model could not be tested.', 'No post in the test has a word that it has learnt.']
      : ['Not tested: there are too few labels to compare with.', lexiconIs];
  const range = `The true figure is likely ${interval!.map(share).join(' to ')}. Always giving the most common label would be right on ${share(baseline!)}.`;
  const unscored = coverage! < 1 ? ` ${share(1 - coverage!)} of the labelled posts in the test got no verdict.` : '';
  if (method === 'lexicon')
    return [
      `Right on ${share(accuracy)} of the ${plural(tested!, 'post')} that it scores.`,
      range + unscored,
      lexiconIs,
    ];
  const rival = lexicon
    ? ` The word list alone is right on ${share(lexicon.accuracy)} of the ${share(lexicon.coverage)} that it can score.`
    : '';
  return [
    `Right on ${share(accuracy)} of ${plural(tested!, 'post')} that it did not learn from.`,
    range + unscored,
    `The model (a linear SVM) learnt from ${plural(trainedOn, 'labelled post')}.${rival}`,
  ];
}

export function describeTest(
  { blocks, treatments, statistic, p, significant, relevantPosts }: Relevance,
  posts: number,
): string {
  const chance = p < 1e-4 ? 'p < 0.0001' : `p = ${p.toPrecision(2)}`;
  return `Friedman test of ${plural(treatments, 'word')} across ${plural(blocks, blocks === posts ? 'post' : 'author')}: χ² = ${formatCount(Number(statistic.toFixed(1)))}, ${chance}. ${plural(significant, 'word')} stand above chance, and ${formatCount(relevantPosts)} of ${plural(posts, 'post')} hold one.`;
}

export function describeGrades({ from, fitted, bands, mae }: NonNullable<Relevance['grade']>): string {
  const made = `Each relevant post has a grade from 0 (negative) to 4 (positive), by factorizing the ${from === 'labels' ? 'labels' : "word list's scores"} over authors and words.`;
  if (!fitted) return made;
  return `${made} On posts that it did not learn from, it misses by ${mae!.toFixed(2)} on average. It gives the right label for ${share(fitted.accuracy)} if the line between labels is learnt too, and for ${share(bands!)} with the lines at 2 and 4 that the method's paper uses.`;
}
