import { z } from 'zod';
import { defineModel } from '../model.ts';
import { fitSvdPlusPlus, svdPlusPlusDemand } from '../training/als/svd-plus-plus.ts';
import { factorsSetting, tunedSettings } from '../training/tuning.ts';

const schema = z.object({ factors: factorsSetting(30, 62), ...tunedSettings });

/** r_ui = mean + b_u + b_i + q_i · (p_u + |N(u)|^−½ · Σ y_j), over the items j in N(u) that the user rated. */
export const svdpp = defineModel({
  id: 'svdpp',
  label: 'SVD++',
  about: 'Also learns from which items were rated',
  learns: 'ratings',
  schema,
  demand: svdPlusPlusDemand,
  fit: (training, { factors, ...fixed }, context) => fitSvdPlusPlus(training, { factors }, fixed, context),
});

/** SVD++ with a bias for each of an item's periods and a user's days, and drift of a user's bias and factors. */
export const timesvdpp = defineModel({
  id: 'timesvdpp',
  label: 'timeSVD++',
  about: 'Also follows change over time',
  learns: 'ratings',
  schema,
  demand: (size, settings) => svdPlusPlusDemand(size, { ...settings, timed: true }),
  fit: (training, { factors, ...fixed }, context) => fitSvdPlusPlus(training, { factors, timed: true }, fixed, context),
});
