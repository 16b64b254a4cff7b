import type { ReactiveControllerHost } from 'lit';
import type { NetworkOverview } from '../../jobs/network/results.ts';
import type { View } from '../../network/explorer.ts';
import type { Filter } from '../../network/picture/selection.ts';
import type { Ranking } from '../../network/summary.ts';
import { type Run, save } from '../run.ts';
import { results } from '../session.ts';

/** What the user has chosen to look at. The picture, the side panel and the table all follow it. */
export class Explore {
  network!: NetworkOverview;
  view: View = {};
  selected?: number;

  constructor(private readonly host: ReactiveControllerHost & { run: Run }) {}

  get labels(): boolean {
    return !this.host.run.project.choices.hidesLabels;
  }

  /** The score that sizes the nodes and orders the lists. */
  get ranking(): Ranking {
    const { rankings, lead } = this.network;
    const usable = (id?: string) => rankings.find((ranking) => ranking.id === id && ranking.top.length > 0);
    return usable(this.view.size) ?? usable(lead?.measure)!;
  }

  /** Takes new results, with what still applies of the view. Nodes may be numbered otherwise now. */
  adopt({ network, project }: Run): void {
    this.network = network!;
    this.selected = undefined;
    this.view = { ...project.choices.view };
  }

  show(changes: View): void {
    this.view = { ...this.view, ...changes };
    this.host.run.project.choose({ view: this.view });
    this.host.requestUpdate();
  }

  filter(changes: Filter): void {
    this.show({ filter: { ...this.view.filter, ...changes } });
  }

  colorBy(color?: string): void {
    this.show({ color, filter: { ...this.view.filter, category: undefined } });
  }

  select(node?: number): void {
    this.selected = node ?? undefined;
    this.host.requestUpdate();
  }

  /** Selects a node, and lifts the filter if that hides it. */
  async reveal(node: number): Promise<void> {
    if (!(await results.network.passes(this.view, node))) this.show({ filter: undefined });
    this.select(node);
  }

  toggleLabels(): void {
    this.host.run.project.choose({ hidesLabels: this.labels });
    this.host.requestUpdate();
  }

  async personalize(from: string[]): Promise<void> {
    const { run } = this.host;
    this.network = run.network = await results.network.personalize(from);
    run.request.analysis = { ...run.request.analysis, from };
    save(run);
    this.show({ size: from.length > 0 ? 'personalized' : undefined });
  }
}
