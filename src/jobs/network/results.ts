import { type Field, type FieldTable, gatherField } from '../../core/fields.ts';
import { edgesOf } from '../../core/graph.ts';
import type { Job } from '../../core/job.ts';
import { latest } from '../../core/latest.ts';
import { memoized } from '../../core/memoized.ts';
import type { PngPainter, Scene } from '../../draw/scene.ts';
import { parseCondition } from '../../filter/condition.ts';
import { describeFilter, valueLabel } from '../../filter/describe.ts';
import type { RowSelection } from '../../filter/selection.ts';
import type { NetworkData } from '../../io/content/file-data.ts';
import { tableFile, type TableFormat } from '../../io/export/tables.ts';
import { type Analysis, lookUpNode, personalize, refine, startsOf } from '../../network/analysis.ts';
import { Explorer, type Sorting } from '../../network/explorer.ts';
import { NETWORK_FILES } from '../../network/export/files.ts';
import { hasLinkTable, linkTable } from '../../network/export/links.ts';
import { communityTable, groupTable, mixingTable, nodeTable, statisticsTable } from '../../network/export/tables.ts';
import { nodeName } from '../../network/names.ts';
import { anchorOf, stepsColumn } from '../../network/neighbourhood.ts';
import { legendOf } from '../../network/picture/coloring.ts';
import { figure, wordsOf } from '../../network/picture/figure.ts';
import type { Look } from '../../network/picture/picture.ts';
import { findRoute, stepsFrom } from '../../network/route.ts';
import { describeNetwork, type Statistics } from '../../network/statistics.ts';
import type { View } from '../../network/view.ts';
import type { Choices, Recipe, Rows } from '../../projects/project.ts';
import type { NetworkWork } from '../../projects/workspaces/network.ts';
import type { JobContext, Skip } from '../context.ts';
import { buildTable, type Files, rejectedRows, Results, type Tables } from '../results.ts';
import { applicableView, conditionsOfView, renameCommunity } from './choices.ts';
import { communityFields, linkFields, LINKS, networkTables, NODES, resultField, scoreFields } from './columns.ts';
import { LISTED_NODES, networkOverview, type NetworkOverview } from './overview.ts';
import { compareBy, NetworkParts, timelineOf } from './parts.ts';
import { nodeUnder, placeOfNode } from './pointing.ts';

/** The choices that a query follows. */
export type Shown = Pick<Choices, 'view' | 'selection' | 'hidesLabels'>;

export class NetworkResults extends Results<NetworkData, NetworkWork> {
  private parts = this.explore();
  /** What the columns of the results follow: the communities' names, and the nodes that conditions count steps from. */
  private followed: { names?: View['names']; anchors: string[] } = { anchors: [] };
  private refining?: AbortController;
  private ofLinks?: Promise<Field[]>;
  private ofFiles?: Promise<FieldTable[]>;

  private readonly overviews = memoized((explorer: Explorer) =>
    latest((view: View) => networkOverview(explorer, this.analysis, this.rows.data, view)),
  );

  private readonly statisticsOf = memoized<Explorer, { found?: Statistics }>(() => ({}));

  /** `isKept` says that the work is that of the results before. */
  constructor(
    recipe: Recipe,
    rows: Rows<NetworkData>,
    work: NetworkWork,
    context: JobContext,
    private readonly isKept = false,
  ) {
    super(recipe, rows, work, context);
  }

  get analysis(): Analysis {
    return this.parts.whole.analysis;
  }

  findings() {
    return { network: this.overviews(this.parts.whole)({}) };
  }

  override follow({ view, selection }: Shown): void {
    const columns = selection?.conditions?.map((text) => parseCondition(text).column) ?? [];
    const followed = { names: view?.names, anchors: [...new Set(columns.flatMap((name) => anchorOf(name) ?? []))] };
    if (JSON.stringify(followed) !== JSON.stringify(this.followed)) this.forgetColumns();
    this.followed = followed;
  }

  /** The view and the conditions once a community, by its number, has another name. */
  renamed({ view = {}, selection }: Shown, community: number, given: string) {
    return renameCommunity(this.parts.whole, view, selection?.conditions, community - 1, given.trim());
  }

  override async applicable(choices: Choices, skip: Skip, isNewRun: boolean): Promise<Choices> {
    const { filter, ...given } = choices.view ?? {};
    const isNew = isNewRun && !this.isKept;
    const kept = { ...choices, ...(choices.view && { view: applicableView(this.parts.whole, given, skip, isNew) }) };
    if (filter) {
      const isStale = isNew && !given.color && filter.category !== undefined;
      if (isStale) skip('The communities were found anew.', `The filter on community ${filter.category} is removed.`);
      const view = { ...given, filter: isStale ? { ...filter, category: undefined } : filter };
      const own = conditionsOfView(this.parts.whole, view);
      if (own.length > 0)
        kept.selection = { ...kept.selection, conditions: [...(kept.selection?.conditions ?? []), ...own] };
    }
    this.follow(kept);
    return kept;
  }

  tables(choices: Choices, job: Job): Tables {
    const { data, narrowed } = this.rows;
    const { view, selection } = choices;
    const explorer = () => this.explorer(choices);
    const isPart = !!narrowed || !!selection?.conditions?.length;
    const compares = selection?.by !== undefined;
    return {
      nodes: async () => nodeTable(await explorer(), view),
      links: hasLinkTable(data)
        ? async () => linkTable(data, (await explorer()).analysis, isPart, this.recipe, job)
        : undefined,
      communities: this.work.communities && (async () => communityTable(await explorer(), view)),
      statistics: async () => statisticsTable(await this.statistics(choices, job)),
      by: compares ? async () => groupTable(await this.compare(choices)) : undefined,
      mixing: compares ? async () => mixingTable(await this.compare(choices)) : undefined,
      'rejected-rows': rejectedRows(data, this.recipe, job),
    };
  }

  override files(choices: Choices, toPng: PngPainter | undefined, job: Job, look: Partial<Look> = {}): Files {
    const { view = {}, selection } = choices;
    const filter = describeFilter(this.recipe, choices);
    const drawFigure = async () => {
      const explorer = await this.explorer(choices, look.period);
      const route = await this.routeIn(explorer, view);
      const period = look.period && `${valueLabel(look.period)} (${selection?.timeZone ?? 'UTC'})`;
      const whole = this.rows.narrowed?.[NODES]!.total ?? this.analysis.graph.nodes;
      const words = wordsOf(explorer, view, { filter, period, route, whole });
      return figure(explorer.picture(view, choices.hidesLabels), look, route?.nodes ?? [], words);
    };
    const fields = async () => {
      const rows = (await this.select(selection))?.rows(LINKS);
      return (await this.linkFields()).map((field) => (rows ? gatherField(field, rows) : field));
    };
    const request = { view, filter, linkFields: fields, figure: drawFigure, toPng: toPng!, job };
    const explore = () => this.explorer(choices);
    const possible = Object.entries(NETWORK_FILES).filter(
      ([name, file]) => (!('needs' in file) || this.work[file.needs]) && (toPng || !name.endsWith('.png')),
    );
    return Object.fromEntries(
      possible.map(([name, { write }]) => [
        name,
        async function* () {
          yield* write({ ...request, explorer: await explore() });
        },
      ]),
    );
  }

  /** Sets the nodes that personalized PageRank starts from. With none, the score goes. */
  async personalize(from: string[]): Promise<NetworkOverview> {
    const { plan, scores } = await personalize(this.compute, this.analysis, from);
    this.recipe = { ...this.recipe, analysis: { ...this.recipe.analysis, from } };
    return this.revise({ plan, scores });
  }

  /** Makes exact the scores that a quick first result only estimated. Queries are answered meanwhile. */
  async refine(): Promise<NetworkOverview> {
    const { signal } = (this.refining = new AbortController());
    const exact = await refine(this.compute, this.analysis, { signal });
    const scores = this.work.scores.map((own) => exact.find(({ id }) => id === own.id) ?? own);
    return this.revise({ scores, canRefine: false });
  }

  override close(): void {
    this.refining?.abort();
  }

  /** The selected part, or all of the network. A period narrows that further. */
  async explorer({ selection = {}, view }: Shown, period?: string): Promise<Explorer> {
    const selected = await this.select(selection);
    const outer = selected ? this.parts.selected(selected) : this.parts.whole;
    return period ? this.parts.inPeriod(await this.columns(), selection, outer, period, view?.size) : outer;
  }

  async overview(shown: Shown): Promise<NetworkOverview> {
    return this.overviews(await this.explorer(shown))({ names: shown.view?.names, palette: shown.view?.palette });
  }

  /** Those of the selected part, as a network of its own. */
  async statistics(shown: Shown, job: Job = {}): Promise<Statistics> {
    const explorer = await this.explorer(shown);
    const { analysis } = explorer;
    return (this.statisticsOf(explorer).found ??= await describeNetwork(this.compute, analysis, analysis.plan, job));
  }

  async compare(shown: Shown) {
    return compareBy(
      await this.columns(),
      { ...shown.selection, by: shown.selection!.by! },
      await this.explorer(shown),
    );
  }

  async timeline(selection: RowSelection) {
    return timelineOf(await this.columns(), selection);
  }

  async scene(shown: Shown, look: Look): Promise<Scene> {
    const { view = {}, hidesLabels } = shown;
    const explorer = await this.explorer(shown, look.period);
    return explorer.picture(view, hidesLabels).scene(look, (await this.routeIn(explorer, view))?.nodes);
  }

  /** What the panels over the picture say of it. */
  async panels(shown: Shown, period?: string) {
    const { view = {} } = shown;
    const explorer = await this.explorer(shown, period);
    const { graph, content } = explorer.analysis;
    const { id, label, about, note, isEstimate } = explorer.scoreOf(view);
    const route = await this.routeIn(explorer, view);
    return {
      nodes: graph.nodes,
      edges: edgesOf(content.graph),
      score: { id, label, about, note, isEstimate },
      leaders: explorer.leaders(view, LISTED_NODES),
      starts: this.startNames,
      legend: legendOf(explorer.coloring(view)),
      caption: explorer.picture(view, shown.hidesLabels).parts.selection.caption,
      route: route && { ...route, nodes: route.nodes.map((node) => explorer.row(node, view)) },
    };
  }

  async nodeAt(shown: Shown, { camera, period }: Look, x: number, y: number) {
    return nodeUnder(await this.explorer(shown, period), shown, camera, x, y);
  }

  async placeOf(shown: Shown, { camera, period }: Look, id: string) {
    return placeOfNode(await this.explorer(shown, period), shown, camera, id);
  }

  async page(shown: Shown, sorting: Sorting, wanted: Parameters<Explorer['page']>[2]) {
    return (await this.explorer(shown)).page(shown.view ?? {}, sorting, wanted);
  }

  /** The node table in the order in which the page shows it. */
  async sortedNodes(shown: Shown, sorting: Sorting, format: TableFormat): Promise<Blob> {
    const explorer = await this.explorer(shown);
    const build = () => nodeTable(explorer, shown.view, explorer.sorted(sorting));
    return tableFile(await buildTable(build, this.recipe, shown), format);
  }

  async search(query: string, shown: Shown) {
    return (await this.explorer(shown)).search(query, shown.view ?? {});
  }

  /** A node that is not shown has no details. `column` counts the steps from it. */
  async detail(id: string, shown: Shown, listed: number, period?: string) {
    const explorer = await this.explorer(shown, period);
    const node = explorer.analysis.content.nodes.indexOf(id);
    if (node < 0) return undefined;
    const { nodes, labels } = this.analysis.content;
    const label = labels[nodes.indexOf(id)];
    const isClear = label && nodes.indexOf(label) < 0 && labels.indexOf(label) === labels.lastIndexOf(label);
    return { ...explorer.detail(node, shown.view ?? {}, listed), column: stepsColumn(isClear ? label : id) };
  }

  /** The view's path, if this part has both its ends and joins them. */
  async routeIn({ analysis }: Explorer, { path }: View) {
    const [from = -1, to = -1] = path ? [path.from, path.to].map((id) => analysis.content.nodes.indexOf(id)) : [];
    return from < 0 || to < 0 ? undefined : findRoute(this.compute, analysis, from, to);
  }

  protected override async fieldTables(): Promise<FieldTable[]> {
    const { analysis, followed, compute } = this;
    this.ofFiles ??= this.linkFields().then((fields) => networkTables(this.rows.data, fields, analysis));
    const [nodes, links] = await this.ofFiles;
    const steps: Field[] = [];
    for (const name of followed.anchors) {
      const node = lookUpNode(analysis.content, name);
      if (node >= 0) steps.push(resultField(stepsColumn(name), await stepsFrom(compute, analysis, node)));
    }
    const community = communityFields(analysis, this.parts.whole.communityNames(followed));
    return [{ ...nodes!, fields: [...steps, ...community, ...nodes!.fields, ...scoreFields(analysis)] }, links!];
  }

  private get startNames(): string[] {
    return startsOf(this.analysis).map((node) => nodeName(this.analysis.content, node));
  }

  private linkFields(): Promise<Field[]> {
    return (this.ofLinks ??= linkFields(this.recipe, this.rows.data, { engine: this.engine, job: {} }));
  }

  private revise(changes: Partial<NetworkWork>): NetworkOverview {
    this.work = { ...this.work, ...changes };
    this.parts = this.explore();
    this.forgetColumns();
    return this.findings().network;
  }

  private explore(): NetworkParts {
    return new NetworkParts(new Explorer({ ...this.work, content: this.rows.data }), this.compute);
  }
}
