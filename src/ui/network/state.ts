import type { ReactiveControllerHost } from 'lit';
import { parseCondition, withCondition } from '../../filter/condition.ts';
import type { NetworkOverview } from '../../jobs/network/overview.ts';
import type { Shown } from '../../jobs/network/results.ts';
import { anchorOf } from '../../network/neighbourhood.ts';
import type { Look } from '../../network/picture/picture.ts';
import type { Group } from '../../network/summary.ts';
import type { View } from '../../network/view.ts';
import type { Request } from '../../session/request.ts';
import { select, selectionOf } from '../filter/selecting.ts';
import { type Run, save } from '../run.ts';
import { results } from '../session.ts';
import type { Workspace } from '../workspace.ts';

export const PICTURE = 'Picture';

/** What the user has chosen to look at, which every view of a network follows. */
export class Explore {
  /** It stays the same object until the choices or the results change. */
  shown: Shown = {};
  /** The id of the selected node, and of one that a path is to start from. */
  selected?: string;
  pathStart?: string;
  /** How the picture was last drawn, for its exports. */
  look?: Look;
  private network?: NetworkOverview;

  constructor(private readonly host: ReactiveControllerHost & { workspace: Workspace; run: Run }) {}

  get workspace(): Workspace {
    return this.host.workspace;
  }

  get run(): Run {
    return this.host.run;
  }

  get view(): View {
    return this.shown.view ?? {};
  }

  /** Takes up the project's choices. */
  refresh(): void {
    const { shown, run } = this;
    const { view, selection, hidesLabels } = run.project.choices;
    const isSame = view === shown.view && selection === shown.selection && hidesLabels === shown.hidesLabels;
    if (isSame && this.network === run.network) return;
    this.network = run.network;
    this.shown = { view, selection, hidesLabels };
  }

  show(changes: View, amends = false): void {
    this.workspace.choose({ view: { ...this.view, ...changes } }, { amends });
  }

  /** Computes again. */
  change(changes: Partial<Request>): void {
    void this.workspace.change(this.run, changes);
  }

  setSetting(key: string, value: unknown): void {
    const { analysis } = this.run.request;
    this.change({ analysis: { ...analysis, settings: { ...analysis?.settings, [key]: value } } });
  }

  /** The node after the start of a path is its end. */
  select(id?: string): void {
    const from = this.pathStart;
    this.selected = id ?? undefined;
    this.pathStart = undefined;
    if (from && id && id !== from) {
      this.selected = undefined;
      this.show({ path: { from, to: id } });
    } else if (id && this.view.path) this.show({ path: undefined });
    this.host.requestUpdate();
  }

  startPath(id: string): void {
    this.pathStart = id;
    this.host.requestUpdate();
  }

  /** Moves a node and pins it there, or with no place releases it. */
  pin(node: string, place?: { x: number; y: number }, amends = false): void {
    const others = (this.view.pins ?? []).filter((pin) => pin.node !== node);
    this.show({ pins: place ? [...others, { node, ...place }] : others }, amends);
  }

  /** One neighbourhood takes the place of another. Every other condition stays. */
  showNeighbourhood(column: string, steps?: number): void {
    const others = selectionOf(this.run).conditions?.filter((text) => !anchorOf(parseCondition(text).column));
    const values = steps ? [String(steps)] : [];
    select(this.workspace, { conditions: withCondition(others, { column, operator: '<=', values }) });
  }

  /** A condition on the community follows its new name. With no name, it gets its usual one back. */
  async rename(group: Group, name: string): Promise<void> {
    const { view, conditions } = await results.network.renamed(this.shown, group.community, name);
    this.workspace.choose({ view, selection: { ...selectionOf(this.run), conditions } });
  }

  async personalize(from: string[]): Promise<void> {
    const { run } = this;
    run.network = await results.network.personalize(from);
    run.request.analysis = { ...run.request.analysis, from };
    save(run);
    const conditions = selectionOf(run).conditions?.filter(
      (text) => from.length > 0 || parseCondition(text).column !== 'personalized',
    );
    const view = { ...this.view, size: from.length > 0 ? 'personalized' : undefined };
    this.workspace.choose({ view, selection: { ...selectionOf(run), conditions } }, { amends: true });
  }
}
