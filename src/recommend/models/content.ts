import { z } from 'zod';
import { tally } from '../../data/columns.ts';
import { centreItems, itemTable, requireContent } from '../content/cold.ts';
import { ContentRegression } from '../content/regression.ts';
import { demandOf, fitModel, inTurn, step } from '../fit.ts';
import { defineModel } from '../model.ts';
import { timesvdpp } from './svdpp.ts';

/** timeSVD++, with each item's bias and factors drawn towards a regression on its content. */
export const content = defineModel({
  id: 'content',
  label: 'Content regression',
  about: 'Uses what the items are, such as genres',
  learns: 'ratings',
  schema: z.object({}),
  demand: (size) => inTurn(demandOf(timesvdpp, size, {}), { seconds: 0.2 + 1e-5 * size.items, waits: 4 }),

  async fit(training, _, context) {
    const { k } = context;
    const features = requireContent(training, 'content');
    const base = await fitModel(timesvdpp, training, {}, step(context, 0, 0.7, true));
    const regression = await ContentRegression.fit(
      k,
      features,
      itemTable(base),
      tally(training.ratings.item, base.items.rows),
    );
    return { ...(await centreItems(k, training, base, await regression.expect(k, features.rows))), settings: {} };
  },
});
