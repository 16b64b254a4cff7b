// The results in plain words, for the page and the command line alike.
import { formatCount, percent, plural } from '../../core/text.ts';
import type { PostsSummary } from '../summary.ts';
import { languageName } from './built-in/languages.ts';
import type { Basis, Share } from './shares.ts';

type Relevance = NonNullable<PostsSummary['relevance']>;
type Summary = NonNullable<PostsSummary['sentiment']>;

const share = (value: number) => `${(100 * value).toFixed(1)}%`;
const list = (parts: string[]) => new Intl.ListFormat('en-GB').format(parts);
export const points = (margin: number) => `±${(100 * margin).toFixed(1)} points`;
/** Rounded outwards to whole points, so that it never claims more than it has. */
export const formatInterval = ([low, high]: [number, number]) =>
  `${Math.floor(100 * low + 1e-9)}% to ${Math.ceil(100 * high - 1e-9)}%`;

const MODELS = {
  svm: 'a linear SVM',
  'built-in': 'the built-in model',
  lexicon: 'the VADER word list',
};
const LIMITS = {
  svm: 'A post with no word that it has learnt is not scored.',
  'built-in':
    'It learnt from public tweets and Reddit comments, and misses sarcasm and complaints in polite words. A post in another language, or with no word that it knows, is not scored.',
  lexicon:
    'It knows only English and misses sarcasm, slang and complaints in polite words. A post with none of its words is not scored.',
};

/** The source line of counts by class, which no sample corrects. */
export function describeCounts({ method }: Pick<Summary, 'method'>, basis: Basis): string {
  return basis === 'labels'
    ? "Classes are the file's labels."
    : `Posts without a label are counted as ${MODELS[method]} reads them, errors included.`;
}

/** The source line of shares and their intervals. */
export function describeShares(sentiment: Pick<Summary, 'method'>, basis: Basis): string {
  if (basis === 'sample')
    return "The model's shares, corrected by a labelled random sample (prediction-powered inference), with 95% intervals.";
  const cover = basis === 'model' ? " They do not cover the model's errors." : '';
  return `${describeCounts(sentiment, basis)} The 95% intervals (Wilson) show what chance alone could do.${cover}`;
}

/** The answer in a sentence. */
export function sharesVerdict(shares: Share[], classes: { name: string }[], scored: number, basis: Basis): string {
  if (shares.length === 0) return 'No post has a verdict yet.';
  const [first, ...others] = shares
    .map((own, at) => ({ ...own, name: classes[at]!.name }))
    .sort((a, b) => b.share - a.share)
    .slice(0, 3)
    .filter((own) => own.share > 0);
  const lead = `${percent(first!.share)} of ${plural(scored, 'post')}`;
  const rest = others.map((own) => `${percent(own.share)} ${basis === 'model' ? 'as ' : ''}${own.name}`);
  if (basis === 'model') return `The model reads ${list([`${lead} as ${first!.name}`, ...rest])}.`;
  const range = basis === 'sample' ? ` (${formatInterval(first!.interval)})` : '';
  return `${basis === 'sample' ? 'About ' : ''}${list([`${lead} are ${first!.name}${range}`, ...rest])}.`;
}

/** A headline, then what it rests on. */
export function sentimentVerdict(sentiment: Summary): string[] {
  return [...describeModel(sentiment), ...describeAdjustment(sentiment)];
}

export function describeAdjustment({ adjustedBy, accuracy }: Summary): string[] {
  if (!adjustedBy) return [];
  const untested = accuracy === undefined ? '' : ' The accuracy is that of the model before this.';
  return [
    `It was adjusted by ${plural(adjustedBy, 'label')} set in the page. Those change the verdicts of posts that are much like them, and the others are held in place.${untested}`,
  ];
}

function describeSource({ method, isSaved, trainedOn, adjustedBy = 0, languages = [], lexicon }: Summary): string {
  if (isSaved)
    return `Sentiment comes from a saved classifier, which learnt from ${plural(trainedOn - adjustedBy, 'labelled post')} of another file.`;
  const rival = lexicon
    ? ` The word list alone is right on ${share(lexicon.accuracy)} of the ${share(lexicon.coverage)} that it can score.`
    : '';
  if (method === 'svm') return `The model (a linear SVM) learnt from ${plural(trainedOn, 'labelled post')}.${rival}`;
  const [main] = languages;
  const elsewhere = main
    ? ` On public ${languageName(main.language)} tweets it is right on ${percent(main.accuracy)}, with three classes.`
    : '';
  return `Sentiment comes from ${MODELS[method]}. ${LIMITS[method]}${elsewhere}`;
}

function describeModel(sentiment: Summary): string[] {
  const { method, isSaved, accuracy, interval, tested, coverage, baseline } = sentiment;
  const hasLearnt = method === 'svm' && !isSaved;
  if (accuracy === undefined)
    return hasLearnt
      ? ['The model could not be tested.', 'No post in the test has a word that it has learnt.']
      : ["Not tested on this file's labels: there are too few to compare with.", describeSource(sentiment)];
  const range = `The true figure is likely ${interval!.map(share).join(' to ')}. Always giving the most common label would be right on ${share(baseline!)}.`;
  const unscored = coverage! < 1 ? ` ${share(1 - coverage!)} of the labelled posts in the test got no verdict.` : '';
  const posts = plural(tested!, 'post');
  return [
    `Right on ${share(accuracy)} of ${hasLearnt ? `${posts} that it did not learn from` : `the ${posts} that it scores`}.`,
    range + unscored,
    describeSource(sentiment),
  ];
}

/** What a random sample has shown, and what a larger one would. */
export function describeSample({ checked, score, margin, marginOfLabels, withMore }: NonNullable<Summary['sample']>) {
  const more = withMore.filter(({ labels }) => labels > checked);
  return [
    score &&
      `On ${plural(score.tested, 'random post')} of this file, the model is right on ${percent(score.accuracy)} (likely ${formatInterval(score.interval)}).`,
    `With ${plural(checked, 'random label')}, the shares are known to ${points(margin)}. Those labels alone would give ${points(marginOfLabels)}.`,
    more.length > 0 &&
      `More would give ${list(more.map((own) => `${points(own.margin)} with ${formatCount(own.labels)}`))}.`,
  ].filter((sentence) => typeof sentence === 'string');
}

export function describeTest({
  blocks,
  treatments,
  statistic,
  p,
  significant,
  relevantPosts,
  posts,
}: Relevance): string {
  const chance = p < 1e-4 ? 'p < 0.0001' : `p = ${p.toPrecision(2)}`;
  return `Friedman test of ${plural(treatments, 'word')} across ${plural(blocks, blocks === posts ? 'post' : 'author')}: χ² = ${formatCount(Number(statistic.toFixed(1)))}, ${chance}. ${plural(significant, 'word')} stand above chance, and ${formatCount(relevantPosts)} of ${plural(posts, 'post')} hold one.`;
}

export function describeGrades({ from, fitted, bands, mae }: NonNullable<Relevance['grade']>): string {
  const made = `Each relevant post has a grade from 0 (negative) to 4 (positive), by factorizing the ${from === 'labels' ? 'labels' : `scores of ${MODELS[from]}`} over authors and words.`;
  if (!fitted) return made;
  return `${made} On posts that it did not learn from, it misses by ${mae!.toFixed(2)} on average. It gives the right label for ${share(fitted.accuracy)} if the line between labels is learnt too, and for ${share(bands!)} with the lines at 2 and 4 that the method's paper uses.`;
}
