import { largestAt, sum } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { plural } from '../../core/text.ts';
import type { Tools } from '../../posts/context.ts';
import { samplePosts } from '../../posts/sample.ts';
import type { Category } from '../../posts/sentiment/labels.ts';
import type { ClassificationScore } from '../../posts/sentiment/sentiment.ts';
import { checkStudy, studyPosts } from '../../posts/study.ts';
import { growingSamples, type PostSample, requireLabels } from './growing-samples.ts';
import { definePaper } from './paper.ts';
import { formatFigure, sideBySide } from './table.ts';

/** The paper's tables 2, 3 and 4. The last row of table 2 says 1000, where the other two say 10000. */
const ACCURACY = [0.985, 0.9755, 0.9625, 0.96, 0.9525, 0.94, 0.9315, 0.902, 0.9155, 0.9315];
const MS = [1015, 1030, 1090, 1120, 1185, 1215, 1295, 1325, 1415, 1525];
const MAE = [0.02, 0.035, 0.0425, 0.0455, 0.0475, 0.049, 0.0325, 0.0355, 0.0395, 0.04];
const CLAIMS = ACCURACY.map((claimedAccuracy, at) => ({
  posts: 1000 * (at + 1),
  claimedAccuracy,
  claimedMs: MS[at]!,
  claimedMae: MAE[at]!,
}));

const TOP_GRADE = 4;

/** The mean miss, in grades, of always saying the commonest label. */
function commonestMiss({ confusion, tested }: ClassificationScore, classes: Category[]): number {
  const sizes = confusion.map(sum);
  const said = classes[largestAt(sizes)]!.grade!;
  return sum(sizes.map((size, label) => size * Math.abs(classes[label]!.grade! - said))) / tested;
}

async function measure({ posts, labels }: PostSample, { seed, ...tools }: Tools) {
  const plan = checkStudy({ only: ['relevance', 'sentiment'], seed });
  const { grades, sentiment, ms } = await studyPosts(posts, plan, tools, { labels });
  const score = grades?.fitted;
  return {
    graded: score?.coverage ?? 0,
    bandsAccuracy: grades?.bands,
    accuracy: score?.accuracy,
    svmAccuracy: sentiment!.score?.accuracy,
    baselineAccuracy: score?.baseline,
    mae: score && grades.mae! / TOP_GRADE,
    baselineMae: score && commonestMiss(score, labels.classes) / TOP_GRADE,
    ms: ms.tokenize! + ms.relevance! + ms.grade!,
    svmMs: ms.tokenize! + ms.sentiment!,
  };
}

export const fFmcr = definePaper({
  id: 'f-fmcr',
  title: 'F-FMCR',
  reads: 'posts',
  sample: () => [samplePosts(16_000)],
  axis: 'posts',
  columns: [
    { key: 'posts', title: 'Posts', unit: 'count' },
    { key: 'graded', title: 'Graded', unit: 'share' },
    ...sideBySide('Accuracy', 'share', [
      ['claimedAccuracy', 'Claimed', 'claimed'],
      ['accuracy', 'Fitted cut', 'measured'],
      ['bandsAccuracy', 'Paper’s bands', 'measured'],
      ['baselineAccuracy', 'Commonest label', 'baseline'],
      ['svmAccuracy', 'SVM', 'baseline'],
    ]),
    ...sideBySide('MAE', 'share', [
      ['claimedMae', 'Claimed', 'claimed'],
      ['mae', 'Measured', 'measured'],
      ['baselineMae', 'Commonest label', 'baseline'],
    ]),
    ...sideBySide('Time (ms)', 'ms', [
      ['claimedMs', 'Claimed', 'claimed'],
      ['ms', 'Measured', 'measured'],
      ['svmMs', 'SVM', 'baseline'],
    ]),
  ],

  async plan(posts, tools) {
    const labels = await requireLabels(posts);
    if (labels.classes[0]!.grade === undefined)
      throw new InputError('F-FMCR grades posts from negative to positive, and these labels are not feelings.');
    const { trials, notes } = await growingSamples(posts, labels, CLAIMS, tools.seed, (sample) =>
      measure(sample, tools),
    );
    const own = [
      'Only a post with a significant word is graded. Accuracy and MAE are those of the graded posts; the SVM is tested on all.',
      'MAE is the mean miss of a grade, as a share of the scale from 0 to 4.',
      'The claims are for Sentiment140, and their times for the authors’ machine.',
    ];
    return { trials, notes: [...notes, ...own] };
  },

  conclude(rows) {
    const last = rows.at(-1)!;
    const share = (key: string) => formatFigure(last[key], 'share');
    const size = plural(last.posts as number, 'post');
    if (last.accuracy === null) return [`Among ${size}, too few words were significant to grade a held-out post.`];
    return [
      `On ${size}, a fitted cut is right on ${share('accuracy')} of the graded held-out posts, and the paper’s bands on ${share('bandsAccuracy')}.`,
      `The commonest label scores ${share('baselineAccuracy')}, and a linear SVM ${share('svmAccuracy')}.`,
    ];
  },
});
