import { passing, topOf } from '../../core/columns.ts';
import { quote } from '../../core/text.ts';
import { type Condition, formatCondition, parseCondition } from '../../filter/condition.ts';
import { leadingValues } from '../../network/analysis.ts';
import type { Explorer } from '../../network/explorer.ts';
import { stepsColumn } from '../../network/neighbourhood.ts';
import { colorChoices } from '../../network/picture/coloring.ts';
import type { View } from '../../network/view.ts';
import type { Skip } from '../context.ts';
import { resultColumn } from './columns.ts';

/** The view without what these results lack. Pins are places in a layout, so they go with it. */
export function applicableView({ analysis }: Explorer, view: View, skip: Skip, isNewLayout: boolean): View {
  const { size = '', color = '', pins, path } = view;
  const missing = [path?.from, path?.to].find((id) => id !== undefined && analysis.content.nodes.indexOf(id) < 0);
  const faults: [keyof View, unknown, string, string][] = [
    [
      'size',
      size && !analysis.scores.some(({ id, values }) => id === size && values),
      `There is no score ${quote(size)} now.`,
      'Nodes are sized by the leading one.',
    ],
    [
      'color',
      color && !colorChoices(analysis).includes(color),
      `The nodes have no column ${quote(color)} now.`,
      'They are coloured by community.',
    ],
    ['pins', pins?.length && isNewLayout, 'The network was laid out anew.', 'The pinned nodes are released.'],
    ['path', missing, `There is no node ${quote(missing ?? '')} now.`, 'The path is no longer shown.'],
  ];
  const kept = { ...view };
  for (const [key, isFaulty, reason, outcome] of faults) {
    if (!isFaulty) continue;
    skip(reason, outcome);
    delete kept[key];
  }
  return kept;
}

/** An older project's filter, as conditions. */
export function conditionsOfView(explorer: Explorer, view: View): string[] {
  const columnOf = (name: string) => resultColumn(explorer.analysis.content, name);
  const { neighbours, category, around } = view.filter ?? {};
  const conditions: Condition[] = [];
  if (neighbours !== undefined) {
    const column = columnOf(explorer.analysis.graph.directed ? 'neighbours' : 'degree');
    conditions.push({ column, operator: '>=', values: [String(neighbours)] });
  }
  if (category !== undefined) {
    const { names, ranges = names } = explorer.coloring(view);
    const value = ranges[view.color ? names.indexOf(category) : Number(category) - 1] ?? category;
    conditions.push({ column: view.color ?? columnOf('community'), operator: '=', values: [value] });
  }
  if (around) conditions.push({ column: stepsColumn(around.node), operator: '<=', values: [String(around.steps)] });
  return conditions.map(formatCondition);
}

/** A community's name is held by its leader, in place of any that another member held. No name is its usual one. */
export function renameCommunity(
  explorer: Explorer,
  view: View,
  conditions: string[] = [],
  community: number,
  name: string,
) {
  const { content, communities } = explorer.analysis;
  const { partOf } = communities!;
  const others = (view.names ?? []).filter(({ node }) => partOf[content.nodes.indexOf(node)] !== community);
  const [leader] = topOf(
    leadingValues(explorer.analysis),
    1,
    passing(partOf.length, (node) => partOf[node] === community),
  );
  const renamed = { ...view, names: name ? [...others, { node: content.nodes.ids[leader!]!, name }] : others };
  const before = explorer.communityNames(view);
  const after = explorer.communityNames(renamed);
  function follow(text: string): string {
    const condition = parseCondition(text);
    if (condition.column !== resultColumn(content, 'community')) return text;
    return formatCondition({
      ...condition,
      values: condition.values.map((value) => after[before.indexOf(value)] ?? value),
    });
  }
  return { view: renamed, conditions: conditions.map(follow) };
}
