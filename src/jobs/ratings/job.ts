import { checkpoint } from '../../core/job.ts';
import { partOfRatings } from '../../io/content/ratings/part.ts';
import { guessSubject, joinTable } from '../../io/content/side-tables.ts';
import type { RatingsData } from '../../io/read.ts';
import { storedRatings, storedRatingsWork } from '../../projects/schemas/ratings.ts';
import type { RatingsWork } from '../../projects/workspaces/ratings.ts';
import { chooseModel, describeModels, firstChoice, optionsOf } from '../../recommend/choice.ts';
import { usualModels } from '../../recommend/evaluation/compare.ts';
import { evaluate } from '../../recommend/evaluation/evaluate.ts';
import { overview } from '../../recommend/overview.ts';
import { Recommender } from '../../recommend/recommender.ts';
import { sampleFiles } from '../../recommend/sample.ts';
import { defineJob, type JobDescriptor } from '../descriptor.ts';
import { ratingColumns, ROWS } from './columns.ts';
import { Preparation } from './preparation.ts';
import { RatingsResults } from './results.ts';

/** Tests a model on held-out rows, and then trains what was tested on all rows. Its steps are `test` and `train`. */
const descriptor: JobDescriptor<RatingsData, RatingsWork, RatingsResults> = {
  id: 'ratings',
  reads: 'ratings',
  stored: { data: storedRatings, work: storedRatingsWork },
  check: ({ model = {} }) => void chooseModel(model),

  async join(rows, { file, read, subject: given }, engine, job) {
    const table = await engine.readAs('items', file, read, job);
    const subject = given ?? guessSubject(rows, table, file.name);
    return { ...joinTable(rows, subject, table, file.name), subject, preview: table.preview };
  },

  columns: ratingColumns,

  async narrow(_, { own, data, joined }, selected) {
    const part = partOfRatings(data, selected.rows(ROWS));
    const titles = part.items.ids.map((id) => own.titles[own.items.indexOf(id)]);
    return {
      own: own === data ? part : { ...part, titles, described: own.described, preview: own.preview },
      data: part,
      joined,
    };
  },

  async run(recipe, rows, context, earlier) {
    const { compute, job, report, only, preliminary } = context;
    const { data } = rows;
    const wanted = chooseModel(recipe.model ?? {});
    await checkpoint(job);
    report?.({ overview: overview(data.ratings, data.implicit) });
    const preparation = earlier?.preparation.isOf(data, wanted.seed, recipe.split)
      ? earlier.preparation
      : new Preparation(data, wanted.seed, recipe.split);
    const first = preliminary ? firstChoice(wanted, preparation.experiment) : undefined;
    const choice = first ?? wanted;

    const tested =
      only?.includes('test') === false ? undefined : await evaluate(compute, preparation.experiment, choice, job);
    report?.({ evaluation: tested?.evaluation, device: compute.device });
    const selection = tested?.fitted ?? (await preparation.select(compute, choice, job));
    const recommender = await preparation.train(compute, choice, selection, job);
    if (!first) preparation.release();
    const { fitted } = recommender;
    const { evaluation, predicted } = tested ?? {};
    const work = { fitted, model: optionsOf(choice, fitted), isFirst: !!first, evaluation, predicted };
    return new RatingsResults(recipe, rows, work, context, recommender, preparation);
  },

  open(recipe, rows, work, context) {
    const recommender = new Recommender(context.compute, rows.data, work.fitted, chooseModel(work.model));
    return new RatingsResults(
      recipe,
      rows,
      work,
      context,
      recommender,
      new Preparation(rows.data, recommender.choice.seed, recipe.split),
    );
  },
};

export const ratingsJob = defineJob(descriptor, { sampleFiles, describeModels, usualModels });
