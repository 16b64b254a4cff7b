import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { formatTime, plural } from '../../core/text.ts';
import type { PostsOverview } from '../../jobs/posts/results.ts';
import { sentimentVerdict } from '../../posts/sentiment/verdicts.ts';
import type { Request } from '../../session/request.ts';
import { COMPARE_BY, selectionOf } from '../filter/selecting.ts';
import { frame } from '../frame/frame.ts';
import type { FrameParts, View } from '../frame/view.ts';
import { answer } from '../parts/lists.ts';
import { WorkspaceElement } from '../parts/workspace-element.ts';
import type { Run } from '../run.ts';
import { results, session } from '../session.ts';
import { exportView } from './export-view.ts';
import { linksView, relevanceView, sentimentView } from './method-views.ts';
import { overviewView, verdictOf } from './overview.ts';
import { type Scene, VIEW } from './scene.ts';
import { WORDS } from './topics/words-view.ts';
import '../parts/analysis-form.ts';
import '../styles/posts.css';
import './author-panel.ts';
import './check-view.ts';
import './compare-view.ts';
import './post-table.ts';
import './teach-view.ts';
import './topics/map-view.ts';
import './topics/topics-view.ts';
import './topics/trends-view.ts';

type Content = (scene: Required<Scene>) => unknown;

const NO_AUTHORS = html`<p class="empty card">
  The file has no author column. If it has one that was missed, choose it under “How the file was read”.
</p>`;

const VIEWS: (Omit<View, 'content'> & { content: Content })[] = [
  { label: 'Overview', icon: 'overview', content: overviewView },
  { label: VIEW.topics, icon: 'tag', content: (scene) => html`<f-topics .scene=${scene}></f-topics>` },
  { label: 'Trends', icon: 'trend', content: (scene) => html`<f-topic-trends .scene=${scene}></f-topic-trends>` },
  { label: 'Map', icon: 'map', content: (scene) => html`<f-post-map .scene=${scene}></f-post-map>` },
  { label: WORDS, icon: 'list', content: (scene) => html`<f-words .scene=${scene}></f-words>` },
  { label: VIEW.posts, icon: 'message', content: (scene) => html`<f-post-table .scene=${scene}></f-post-table>` },
  {
    label: VIEW.authors,
    icon: 'people',
    content: (scene) =>
      scene.found.influential ? html`<f-author-panel .scene=${scene}></f-author-panel>` : NO_AUTHORS,
  },
  { label: COMPARE_BY, icon: 'compare', content: (scene) => html`<f-posts-by .scene=${scene}></f-posts-by>` },
  {
    label: VIEW.check,
    icon: 'target',
    group: 'Tools',
    content: (scene) => html`<f-check-sample .scene=${scene}></f-check-sample>`,
  },
  { label: VIEW.teach, icon: 'plus', group: 'Tools', content: (scene) => html`<f-teach .scene=${scene}></f-teach>` },
  { label: 'Export', icon: 'download', group: 'Tools', content: exportView },
  { label: 'Sentiment', icon: 'mood', group: 'Method', content: sentimentView },
  { label: 'Relevance', icon: 'flask', group: 'Method', content: relevanceView },
  { label: 'Links and ants', icon: 'network', group: 'Method', content: linksView },
];

function aboutFile({ posts }: Run): Pick<FrameParts, 'facts' | 'notes'> {
  const { span, reposts, pseudonyms, gaps, sentiment, strays } = posts!;
  const days = span?.map((time) => formatTime(Date.parse(time!) / 1000));
  const [accuracy, ...basis] = sentimentVerdict(sentiment!);
  return {
    facts: [
      ...(reposts > 0 ? [plural(reposts, 'repost')] : []),
      ...(days ? [[...new Set(days)].join(' to ')] : []),
      ...(pseudonyms ? ['pseudonymised'] : []),
    ],
    notes: [
      { text: `${basis.at(-1)} ${accuracy}` },
      ...gaps.map((text) => ({ text, unsure: text.startsWith('Not scored') })),
      ...(strays ? [{ text: strays, unsure: true }] : []),
    ],
  };
}

/** The Posts workspace in the frame. Every view is drawn from one overview of the selected posts. */
@customElement('f-posts')
export class PostsView extends WorkspaceElement {
  private readonly overview = new Task(this, {
    args: () => [this.run, selectionOf(this.run)] as const,
    task: async ([run, selection]) => ({ run, overview: await results.posts.overview(selection) }),
  });

  override render() {
    const { workspace, run } = this;
    // Until the overview of a new run has come, the views stay as the last one left them.
    const sceneOf = (shown: { run: Run; overview: PostsOverview }) => ({
      ...shown,
      workspace,
      found: shown.run.posts!,
    });
    const { value } = this.overview;
    const isLabelled = (value?.overview.basis ?? run.posts!.sentiment!.sharesFrom) === 'labels';
    const apply = ({ detail }: CustomEvent<Partial<Request>>) => workspace.change(run, detail);
    const mentions = html`<button class="button" @click=${() => workspace.openMentions()}>
      Open the mention network
    </button>`;
    return frame(workspace, run, {
      ...aboutFile(run),
      verdict: value ? verdictOf(sceneOf(value)) : 'Counting the posts…',
      actions: run.posts!.tables.includes('mentions') ? mentions : nothing,
      views: VIEWS.filter(({ label }) => label !== VIEW.check || !isLabelled).map((view) => ({
        ...view,
        content: () => answer(this.overview, (shown) => html`${view.content(sceneOf(shown))}`),
      })),
      settings: () =>
        html`<f-analysis-form
          .run=${run}
          .used=${run.posts!}
          .describe=${describeSettings}
          @apply=${apply}
        ></f-analysis-form>`,
    });
  }
}

const describeSettings = () => session.jobs.posts.describeSettings();
