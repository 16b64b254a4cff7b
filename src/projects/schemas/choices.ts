import { selection } from '../../filter/selection.ts';
import type { Choices } from '../project.ts';
import { storedNetworkChoices } from '../workspaces/network.ts';
import { storedPostsChoices } from '../workspaces/posts.ts';
import { storedRatingsChoices } from '../workspaces/ratings.ts';
import { fields } from './fields.ts';

/** The page writes its choices as they are, so these names must stay those in memory until a new format maps them. */
export const storedChoices = fields<Choices>({
  selection: selection.optional(),
  hiddenSelection: selection.optional(),
  ...storedRatingsChoices.shape,
  ...storedNetworkChoices.shape,
  ...storedPostsChoices.shape,
});
