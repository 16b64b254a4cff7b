import { InputError } from '../../core/errors.ts';
import { checkpoint } from '../../core/job.ts';
import { keyOf } from '../../core/key.ts';
import { describeSettings } from '../../core/options.ts';
import { quote } from '../../core/text.ts';
import type { PostsData } from '../../io/content/file-data.ts';
import { findPseudonyms, pseudonymise } from '../../posts/privacy/pseudonymise.ts';
import { samplePosts } from '../../posts/sample.ts';
import { carryOver, type Corrected } from '../../posts/sentiment/corrections.ts';
import { labelKey, readLabels } from '../../posts/sentiment/labels.ts';
import { checkStudy, learn, postSettings, type StudyPlan, studyPosts } from '../../posts/study.ts';
import type { Recipe } from '../../projects/project.ts';
import { storedPosts, storedPostsWork } from '../../projects/schemas/posts.ts';
import type { PostsWork } from '../../projects/workspaces/posts.ts';
import type { JobContext } from '../context.ts';
import { defineJob, type JobDescriptor } from '../descriptor.ts';
import { countShared } from './further-files.ts';
import { PostsResults } from './results.ts';

const hidingOf = ({ pseudonymise = false, release = [] }: Recipe) => keyOf([pseudonymise, pseudonymise && release]);

/** Whether only the labels can have changed since some results. */
function differsInLabels(recipe: Recipe, own: PostsData, plan: StudyPlan, context: JobContext, earlier: PostsResults) {
  return (
    earlier.rows.own === own &&
    !(context.test || context.other) &&
    earlier.compute.choice === context.compute.choice &&
    keyOf(earlier.work.study.plan) === keyOf(plan) &&
    keyOf(earlier.recipe.classes) === keyOf(recipe.classes) &&
    hidingOf(earlier.recipe) === hidingOf(recipe)
  );
}

/** Gives the earlier corrections as they apply to these rows. The user may go on correcting during a run, so it is asked again at the end. */
async function correctionsFor(own: PostsData, recipe: Recipe, earlier?: PostsResults): Promise<() => Corrected> {
  if (!earlier) return () => ({ corrections: new Map() });
  const before = { own: earlier.rows.own, ...(await readLabels(earlier.rows.own, earlier.recipe.classes)) };
  const now = { own, ...(await readLabels(own, recipe.classes)) };
  return () => carryOver(earlier.work, before, now);
}

/** Replaces names if asked, and then finds sentiment, relevant posts, topics and influence. Corrections hold for as long as the file does. */
const descriptor: JobDescriptor<PostsData, PostsWork, PostsResults> = {
  id: 'posts',
  reads: 'posts',
  stored: { data: storedPosts, work: storedPostsWork },
  check: ({ analysis }, only) => void checkStudy({ ...analysis, only }),

  async run(recipe, { own }, context, earlier) {
    const { engine, compute, job, only } = context;
    const plan = checkStudy({ ...recipe.analysis, only });
    const tools = { compute, map: engine.map, job, seed: plan.seed };
    const corrected = await correctionsFor(own, recipe, earlier);
    await checkpoint(job);

    if (earlier && differsInLabels(recipe, own, plan, context, earlier)) {
      const study = await learn(
        earlier.query.study,
        { ...corrected(), labels: await readLabels(earlier.rows.data, recipe.classes) },
        tools,
      );
      return new PostsResults(recipe, earlier.rows, { ...earlier.work, study, ...corrected() }, context);
    }
    const further = [context.test, context.other].filter((rows) => rows !== undefined);
    const mask = await findPseudonyms([own, ...further], recipe, plan.seed, job);
    const data = await pseudonymise(own, mask, job);
    const test = context.test && (await pseudonymise(context.test, mask, job));
    if (test && countShared(test, data) > test.count / 2)
      throw new InputError('Most posts of the test file are in the first file too, so they would not test anything.');
    const labels = await readLabels(data, recipe.classes);
    for (const { label } of recipe.classes ?? []) {
      if (labels.classes.every((known) => labelKey(known.label) !== labelKey(label)))
        context.skip(`No post has the label ${quote(label)}.`, 'The name for it is not used.');
    }
    const study = await studyPosts(data, plan, tools, { ...corrected(), labels, test });
    const pseudonyms = mask && { words: mask.words, fileName: mask.fileName(recipe.file.name) };
    const work = { study, pseudonyms, ...corrected() };
    return new PostsResults(recipe, { own, data, joined: [] }, work, context, { mask, test });
  },

  open: (recipe, rows, work, context) => new PostsResults(recipe, rows, work, context),
};

export const postsJob = defineJob(descriptor, {
  describeSettings: () => describeSettings(postSettings),
  sampleFiles: () => [samplePosts()],
});
