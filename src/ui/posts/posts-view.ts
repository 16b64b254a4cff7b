import { Task } from '@lit/task';
import { html, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Request } from '../../session/request.ts';
import { PageElement } from '../parts/element.ts';
import { answer } from '../parts/lists.ts';
import { type Run, save } from '../run.ts';
import { results } from '../session.ts';
import { chartsView } from './charts.ts';
import { classNamesView } from './class-names.ts';
import { exportView } from './export-view.ts';
import { filterView } from './filter-view.ts';
import { groupsView } from './groups-view.ts';
import { relevanceView, sentimentView } from './method-views.ts';
import { Browse, TABS } from './state.ts';
import '../parts/tabs.ts';
import './author-panel.ts';
import './post-table.ts';

const GROUPS_AT_ONCE = 18;

/** The charts, and the tabs under them. Emits `apply` with changes to the request. */
@customElement('f-posts')
export class PostsView extends PageElement {
  @property({ attribute: false }) run!: Run;
  /** That of the work in progress, or else the run's. */
  @property({ attribute: false }) wanted!: Request;
  @state() private groupsShown = GROUPS_AT_ONCE;
  private browse!: Browse;
  private shownTab?: number;

  private readonly charts = new Task(this, {
    args: () => [this.browse.filter, this.browse.edits] as const,
    task: ([filter]) => results.posts.charts(filter),
  });

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('run')) this.browse = Object.assign(Browse.of(this.run), { host: this });
    if (this.browse.posts !== this.run.posts) this.browse.adopt(this.run.posts!);
  }

  /** A link far down one tab opens another, whose top must then be in view, and which takes the focus that the link loses. */
  override updated(): void {
    const tabs = this.querySelector('f-tabs')!;
    const { tab } = this.browse;
    if (tab === (this.shownTab ??= tab)) return;
    this.shownTab = tab;
    if (tabs.getBoundingClientRect().top < 0) this.querySelector('.explore')!.scrollIntoView();
    if (document.activeElement?.closest('[role=tabpanel]'))
      tabs.querySelector<HTMLElement>(`#tab-${tab}`)!.focus({ preventScroll: true });
  }

  private get tabs() {
    const { browse } = this;
    const { posts, filter, edits, author } = browse;
    const retrain = () => this.emit<Partial<Request>>('apply', {});
    const contents = {
      Groups: groupsView(browse, this.groupsShown, () => (this.groupsShown += 2 * GROUPS_AT_ONCE)),
      Posts: html`<f-post-table
        .state=${browse}
        .filter=${filter}
        .edits=${edits}
        @correct=${() => save(this.run)}
        @retrain=${retrain}
      ></f-post-table>`,
      Authors: posts.influential
        ? html`<f-author-panel .state=${browse} .posts=${posts} .author=${author}></f-author-panel>`
        : html`<p class="empty">
            The file has no author column. If it has one that was missed, choose it under “How the file was read”.
          </p>`,
      Sentiment: html`<div class="stack">
        ${sentimentView(browse)}
        ${classNamesView(this.run, (classes) => this.emit<Partial<Request>>('apply', { classes }))}
      </div>`,
      Relevance: relevanceView(browse),
      Export: exportView(browse, this.run, this.wanted, (changes) => this.emit<Partial<Request>>('apply', changes)),
    };
    return TABS.map((label) => ({ label, content: contents[label] }));
  }

  override render() {
    const { browse } = this;
    return html`
      <section class="card" aria-label="Overview">
        ${answer(this.charts, (charts) => chartsView(browse, charts))}
      </section>
      <section class="card explore" aria-label="Explore">
        ${filterView(browse, this.charts.value?.timeline)}
        <f-tabs
          .tabs=${this.tabs}
          .selected=${browse.tab}
          @turn=${({ detail }: CustomEvent<number>) => browse.set({ tab: detail })}
        ></f-tabs>
      </section>
    `;
  }
}
