import { tally } from '../../core/columns.ts';
import type { NetworkData } from '../../io/content/file-data.ts';
import { type Analysis, attributesOf } from '../../network/analysis.ts';
import { Explorer } from '../../network/explorer.ts';
import { hasLinkTable } from '../../network/export/links.ts';
import { colorChoices } from '../../network/picture/coloring.ts';
import { summarizeNetwork } from '../../network/summary.ts';
import type { View } from '../../network/view.ts';
import { resultColumn } from './columns.ts';

export type NetworkOverview = ReturnType<typeof networkOverview>;

export const LISTED_NODES = 10;
const LISTED_GROUPS = 60;

/** What the page knows of a network, or of the part of `whole` that is selected. */
export function networkOverview(explorer: Explorer, whole: Analysis, data: NetworkData, view: View) {
  const { analysis } = explorer;
  const summary = summarizeNetwork(analysis, explorer.communityNames(view), LISTED_NODES, LISTED_GROUPS);
  const { colors } = explorer.coloring(view);
  const { partOf = new Uint32Array(), count = 0 } = whole.communities ?? {};
  const sizes = tally(partOf, count);
  const present = tally(analysis.communities?.partOf ?? partOf, count);
  return {
    ...summary,
    groups: summary.groups
      ?.filter(({ community }) => sizes[community - 1]! > 1)
      .map((group) => ({ ...group, color: colors[group.community - 1] })),
    attributes: attributesOf(analysis).map(({ name }) => name),
    colorChoices: colorChoices(analysis),
    communityColumn: resultColumn(analysis.content, 'community'),
    sharedCommunities: sizes.filter((size, at) => size > 1 && present[at]).length,
    isPart: analysis !== whole,
    canRefine: !!analysis.canRefine,
    from: analysis.plan.from,
    hasLinkTable: hasLinkTable(data),
    hasTimes: !!data.period && !!data.listed,
    isTwoMode: !!data.isTwoMode,
    keepsPositions: !!analysis.keepsPositions,
  };
}
