import type { Job } from '../../core/job.ts';
import { quote } from '../../core/text.ts';
import type { PngPainter, Scene } from '../../draw/scene.ts';
import type { NetworkData } from '../../io/content/file-data.ts';
import { type Analysis, personalize } from '../../network/analysis.ts';
import { Explorer, type View } from '../../network/explorer.ts';
import { NETWORK_FILES } from '../../network/export/files.ts';
import { hasLinkFields, linkTable } from '../../network/export/links.ts';
import { networkTables } from '../../network/export/tables.ts';
import { colorChoices, colorNodes, findCategory, legendOf } from '../../network/picture/coloring.ts';
import type { Camera, Look } from '../../network/picture/picture.ts';
import { summarizeNetwork } from '../../network/summary.ts';
import type { Choices, Recipe, Rows } from '../../projects/project.ts';
import type { NetworkWork } from '../../projects/workspaces/network.ts';
import type { JobContext, Skip } from '../context.ts';
import { type Files, rejectedRows, Results, type Tables } from '../results.ts';

export type NetworkOverview = ReturnType<typeof overviewOf>;

const LISTED_NODES = 10;
const LISTED_GROUPS = 60;
/** How far outside a dot a pointer still means it, in pixels. */
const POINTER_REACH = 6;

function overviewOf(analysis: Analysis, data: NetworkData) {
  return {
    ...summarizeNetwork(analysis, LISTED_NODES, LISTED_GROUPS),
    attributes: analysis.content.attributes.map(({ name }) => name),
    colorChoices: colorChoices(analysis),
    from: analysis.plan.from,
    hasLinkFields: hasLinkFields(data),
  };
}

export class NetworkResults extends Results<NetworkData, NetworkWork> {
  private explorer = new Explorer(this.analysis);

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
    return { ...this.work, content: this.rows.data };
  }

  findings() {
    return { network: overviewOf(this.analysis, this.rows.data) };
  }

  tables(_: Choices, job: Job): Tables {
    const { data } = this.rows;
    const { nodes, communities } = networkTables(this.analysis);
    return {
      nodes: () => nodes,
      links: hasLinkFields(data) ? () => linkTable(data, this.analysis, this.recipe, job) : undefined,
      communities: communities && (() => communities),
      'rejected-rows': rejectedRows(data, this.recipe, job),
    };
  }

  override files({ view }: Choices, toPng: PngPainter | undefined, job: Job, look?: Look): Files {
    const request = { explorer: this.explorer, view, look, toPng: toPng!, job };
    const possible = Object.entries(NETWORK_FILES).filter(
      ([name, file]) => (!('needs' in file) || this.work[file.needs]) && (toPng || !name.endsWith('.png')),
    );
    return Object.fromEntries(possible.map(([name, { write }]) => [name, () => write(request)]));
  }

  /** A community's number holds only for the run that found it. */
  override applicable(choices: Choices, skip: Skip, isNewRun: boolean): Choices {
    if (!choices.view) return choices;
    const { analysis } = this;
    const { size, color, filter: { neighbours, category, around } = {} } = choices.view;
    function kept<Value>(value: Value | undefined, holds: (own: Value) => boolean, reason: string, outcome: string) {
      if (value === undefined || holds(value)) return value;
      skip(reason, outcome);
      return undefined;
    }
    const hasScore = (id: string) => analysis.scores.some((score) => score.id === id && score.values);
    const view: View = {
      size: kept(size, hasScore, `There is no score ${quote(size ?? '')} now.`, 'Nodes are sized by the leading one.'),
      color: kept(
        color,
        (name) => colorChoices(analysis).includes(name),
        `The nodes have no column ${quote(color ?? '')} now.`,
        'They are coloured by community.',
      ),
    };
    const hasCategory = (name: string) =>
      view.color === color &&
      !(isNewRun && !this.isKept && !color) &&
      findCategory(colorNodes(analysis, color), name) >= 0;
    const gone = color
      ? `No node has ${quote(category ?? '')} in ${quote(color)} now.`
      : 'The communities were found anew.';
    view.filter = {
      neighbours,
      category: kept(
        category,
        hasCategory,
        gone,
        `The filter on ${color ? 'it' : `community ${category}`} is removed.`,
      ),
      around: kept(
        around,
        ({ node }) => analysis.content.nodes.indexOf(node) >= 0,
        `There is no node ${quote(around?.node ?? '')} now.`,
        'The filter on its neighbours is removed.',
      ),
    };
    return { ...choices, view };
  }

  /** Sets the nodes that personalized PageRank starts from. With none, the score goes. */
  async personalize(from: string[]): Promise<NetworkOverview> {
    this.work = await personalize(this.compute, this.analysis, from);
    this.recipe = { ...this.recipe, analysis: { ...this.recipe.analysis, from } };
    this.explorer = new Explorer(this.analysis);
    return overviewOf(this.analysis, this.rows.data);
  }

  scene(view: View, look: Look): Scene {
    return this.explorer.picture(view).scene(look);
  }

  legend(view: View) {
    const { coloring, selection } = this.explorer.picture(view);
    return { ...legendOf(coloring), passing: selection.passing, caption: selection.caption };
  }

  nodeAt(view: View, camera: Camera, x: number, y: number) {
    const node = this.explorer.picture(view).nodeAt(camera, x, y, POINTER_REACH);
    return node === undefined ? undefined : this.explorer.row(node, view);
  }

  placeOf(view: View, camera: Camera, node: number): [x: number, y: number] {
    const { x, y } = this.explorer.picture(view).project(camera);
    return [x(node), y(node)];
  }

  passes(view: View, node: number): boolean {
    return this.explorer.picture(view).kept[node] === 1;
  }

  page(...query: Parameters<Explorer['page']>) {
    return this.explorer.page(...query);
  }

  search(query: string, view: View) {
    return this.explorer.search(query, view);
  }

  detail(node: number, view: View, listed: number) {
    return this.explorer.detail(node, view, listed);
  }
}
