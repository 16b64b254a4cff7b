import { html, type ReactiveControllerHost } from 'lit';
import type { WorkspaceId } from '../jobs/index.ts';
import type { Run } from './run.ts';
import type { Workspace } from './workspace.ts';

type View = (workspace: Workspace, run: Run) => unknown;
type Views = Record<'runningView' | 'resultView', View> & { progressView?: View };

export const VIEWS: Record<WorkspaceId, () => Promise<Views>> = {
  ratings: () => import('./recommend/results-view.ts') as Promise<Views>,
  network: () => import('./network/results-view.ts'),
  posts: () => import('./posts/results-view.ts'),
};

const showing = (view: View): Views => ({ runningView: view, resultView: view, progressView: view });
const LOADING = showing(() => html`<p class="muted" role="status">Loading…</p>`);
const FAILED = showing(() => html`<p class="problem" role="alert">This view could not be loaded. Reload the page.</p>`);

/** Each workspace's views, which are fetched when they are first shown. */
export class LazyViews {
  private readonly views = new Map<WorkspaceId, Views>();

  constructor(private readonly host: ReactiveControllerHost) {}

  get isLoading(): boolean {
    return [...this.views.values()].includes(LOADING);
  }

  of(id: WorkspaceId): Views {
    if (!this.views.has(id)) void this.load(id);
    return this.views.get(id)!;
  }

  private async load(id: WorkspaceId): Promise<void> {
    this.views.set(id, LOADING);
    this.views.set(id, await VIEWS[id]().catch(() => FAILED));
    this.host.requestUpdate();
  }
}
