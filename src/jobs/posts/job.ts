import { NONE } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { checkpoint } from '../../core/job.ts';
import { keyOf } from '../../core/key.ts';
import { describeSettings } from '../../core/options.ts';
import { quote } from '../../core/text.ts';
import type { PostsData } from '../../io/content/file-data.ts';
import { findPseudonyms, pseudonymise } from '../../posts/privacy/pseudonymise.ts';
import type { Pseudonyms } from '../../posts/privacy/pseudonyms.ts';
import { samplePosts } from '../../posts/sample.ts';
import { carryOver } from '../../posts/sentiment/corrections.ts';
import { classify, labelKey, type Labels, ownLabels, readLabels } from '../../posts/sentiment/labels.ts';
import { readClassifier } from '../../posts/sentiment/saved-classifier.ts';
import { checkStudy, learn, postSettings, type Study, type StudyPlan, studyPosts } from '../../posts/study.ts';
import { inputPath } from '../../projects/format.ts';
import type { Recipe } from '../../projects/project.ts';
import { storedPosts, storedPostsWork } from '../../projects/schemas/posts.ts';
import type { PostsWork } from '../../projects/workspaces/posts.ts';
import type { JobContext } from '../context.ts';
import { defineJob, type JobDescriptor } from '../descriptor.ts';
import { fileFields, roleFields } from './columns.ts';
import { countShared } from './further-files.ts';
import { pseudonymsFor, refuseNamingFilter } from './hiding.ts';
import { PostsResults } from './results.ts';
import { successors, withEdits } from './topic-edits.ts';

const hidingOf = ({ pseudonymise = false, release = [] }: Recipe) => keyOf([pseudonymise, pseudonymise && release]);

const classesOf = ({ classes, ownClasses, classifier }: Recipe) =>
  keyOf([classes, ownClasses, classifier && inputPath(classifier)]);

/** Whether only the labels and the topics' edits can have changed since some results. */
function differsInLabels(recipe: Recipe, own: PostsData, plan: StudyPlan, context: JobContext, earlier: PostsResults) {
  return (
    earlier.rows.own === own &&
    !(context.test || context.other) &&
    earlier.compute.choice === context.compute.choice &&
    keyOf(earlier.work.study.plan) === keyOf(plan) &&
    classesOf(earlier.recipe) === classesOf(recipe) &&
    hidingOf(earlier.recipe) === hidingOf(recipe)
  );
}

/** A saved classifier brings its own classes, and the user may make some up. Otherwise they are the file's. */
async function labelsFor(posts: PostsData, { classes, ownClasses, classifier }: Recipe): Promise<Labels> {
  if (!classifier) return ownClasses ? ownLabels(posts, ownClasses) : readLabels(posts, classes);
  const saved = await readClassifier(classifier);
  return { classes: saved.classes, classOf: classify(posts, saved.classes) };
}

/** Gives the user's earlier labels as they apply to these rows. They may go on labelling during a run, so it is asked again at the end. */
async function labellingFor(
  own: PostsData,
  recipe: Recipe,
  earlier?: PostsResults,
): Promise<() => Omit<PostsWork, 'study'>> {
  if (!earlier) return () => ({ corrections: new Map() });
  const before = { own: earlier.rows.own, ...(await labelsFor(earlier.rows.own, earlier.recipe)) };
  const now = { own, ...(await labelsFor(own, recipe)) };
  const { work } = earlier;
  return () => ({
    ...carryOver(work, before, now),
    blind: work.blind && carryOver(work.blind, before, now),
    checks: work.checks && carryOver(work.checks, before, now),
    tickets: own === before.own ? work.tickets : undefined,
  });
}

/** Replaces names if asked, and then finds sentiment, relevant posts, topics and influence. Corrections hold for as long as the file does. */
const descriptor: JobDescriptor<PostsData, PostsWork, PostsResults> = {
  id: 'posts',
  reads: 'posts',
  stored: { data: storedPosts, work: storedPostsWork },
  check: ({ analysis }, only) => void checkStudy({ ...analysis, only }),

  async columns(recipe, { own }, context) {
    const mask = await findPseudonyms([own], recipe, checkStudy({ ...recipe.analysis }).seed, context.job);
    const fields = mask
      ? roleFields(await pseudonymise(own, mask, context.job))
      : await fileFields(recipe, own, context);
    return [{ noun: 'post', length: own.count, fields }];
  },

  async narrow(recipe, { own: given }, { masks: [kept] }, { engine, job }) {
    const whole = given.lines ? given : await engine.readAs('posts', recipe.file, recipe.read, job);
    const own = await engine.readPart(recipe, whole, { lines: whole.lines!, kept: kept! }, job);
    return { own, data: own, joined: [] };
  },

  async run(recipe, { own, narrowed }, context, earlier) {
    const { engine, compute, job, only } = context;
    const plan = checkStudy({ ...recipe.analysis, only });
    const tools = { compute, map: engine.map, job, seed: plan.seed };
    const corrected = await labellingFor(own, recipe, earlier);
    const classifier = recipe.classifier && (await readClassifier(recipe.classifier));
    await checkpoint(job);

    const { topicEdits = [] } = recipe;
    async function edit(study: Study, before: PostsWork['edited'], mask?: Pseudonyms) {
      const { refused, ...work } = await withEdits(study, before, topicEdits, { ...tools, mask });
      for (const reason of new Set(refused.values())) context.skip(reason, 'That edit of the topics is left out.');
      return { work: { edited: undefined, ...work }, refused };
    }

    if (earlier && differsInLabels(recipe, own, plan, context, earlier)) {
      // An edit of the topics leaves the sentiment as it is.
      const isEdit = keyOf(topicEdits) !== keyOf(earlier.recipe.topicEdits ?? []);
      const teaching = { ...corrected(), labels: await labelsFor(earlier.rows.data, recipe), classifier };
      const study = isEdit ? earlier.query.study : await learn(earlier.query.study, teaching, tools);
      const mask =
        topicEdits.length > 0 ? await pseudonymsFor(recipe, { own, narrowed }, [], plan.seed, context) : undefined;
      const { work, refused } = await edit(study, earlier.work.edited, mask);
      const results = new PostsResults(recipe, earlier.rows, { ...earlier.work, ...work, ...corrected() }, context);
      return Object.assign(results, { refused, successors: successors(earlier.query, results.query) });
    }
    const further = [context.test, context.other].filter((rows) => rows !== undefined);
    const mask = await pseudonymsFor(recipe, { own, narrowed }, further, plan.seed, context);
    const data = await pseudonymise(own, mask, job);
    if (mask) refuseNamingFilter(recipe, data, mask);
    const test = context.test && (await pseudonymise(context.test, mask, job));
    if (test && countShared(test, data) > test.count / 2)
      throw new InputError('Most posts of the test file are in the first file too, so they would not test anything.');
    const labels = await labelsFor(data, recipe);
    if (recipe.labelledAtRandom && labels.classOf.every((label) => label === NONE))
      throw new InputError('No post has a label that can be used, so there is no random sample.');
    for (const { label } of recipe.classes ?? []) {
      if (labels.classes.every((known) => labelKey(known.label) !== labelKey(label)))
        context.skip(`No post has the label ${quote(label)}.`, 'The name for it is not used.');
    }
    const study = await studyPosts(data, plan, tools, { ...corrected(), labels, test, classifier });
    const pseudonyms = mask && { words: mask.words, fileName: mask.fileName(recipe.file.name) };
    const { work, refused } = await edit(study, undefined, mask);
    const rows = { own, data, joined: [], narrowed };
    const results = new PostsResults(recipe, rows, { ...work, pseudonyms, ...corrected() }, context, { mask, test });
    return Object.assign(results, { refused });
  },

  open: (recipe, rows, work, context) => new PostsResults(recipe, rows, work, context),
};

export const postsJob = defineJob(descriptor, {
  describeSettings: () => describeSettings(postSettings),
  sampleFiles: () => [samplePosts()],
});
