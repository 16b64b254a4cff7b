import { z } from 'zod';
import { tally } from '../../core/columns.ts';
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
    const { scorer, epochs } = await fitModel(timesvdpp, training, {}, step(context, 0, 0.7, true));
    const regression = await ContentRegression.fit(
      k,
      features,
      itemTable(scorer),
      tally(training.ratings.item, training.ratings.items),
    );
    const expected = await regression.expect(k, features.rows);
    return { scorer: await centreItems(k, training, scorer, expected), settings: {}, epochs };
  },
});
