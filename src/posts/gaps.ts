import { NONE } from '../core/columns.ts';
import { formatCount, plural } from '../core/text.ts';
import type { PostQuery } from './query.ts';
import { LANGUAGES, languageName } from './sentiment/built-in/languages.ts';
import { adjustmentsOf } from './sentiment/model.ts';
import { isEnglish } from './sentiment/ready-made.ts';

function describeForeign({ study, all }: PostQuery): string | false {
  const { sentiment, posts, corpus, labels } = study;
  if (!sentiment || sentiment.final || adjustmentsOf(sentiment).some((own) => own.judgesUnscored)) return false;
  if (labels.classes[0]!.grade === undefined) return false;
  const isLexicon = sentiment.method === 'lexicon';
  const isKnown = (post: number) =>
    isLexicon ? isEnglish(study, post) : corpus.reading!.language[posts.text.indices[post]!]! < LANGUAGES.length;
  const foreign = all.filter((post) => labels.classOf[post] === NONE && !isKnown(post)).length;
  const known = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    (isLexicon ? ['en'] : LANGUAGES).map(languageName),
  );
  return (
    foreign > 0 &&
    `Not scored, as they seem not to be in ${known}: ${formatCount(foreign)} of ${plural(posts.count, 'post')}.`
  );
}

/** What cannot be done with this file, and why. */
export function describeGaps(query: PostQuery): string[] {
  const { posts, labels, relevance, grades, groups, sentiment, accounts, learnt } = query.study;
  const authors = posts.author?.dictionary.size ?? 0;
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
    describeForeign(query),
    relevance?.significant.length === 0 &&
      'No word is used by enough authors to be significant, so no post is relevant or has a grade.',
    !!relevance?.significant.length && !grades && 'Too few relevant posts have a label or a score to fit grades.',
    groups?.count === 0 && 'No two posts share a word, so there are no topics.',
  ];
  return gaps.filter((gap) => typeof gap === 'string');
}
