import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Progress } from '../../core/job.ts';
import { formatTime, plural } from '../../core/text.ts';
import { sentimentVerdict } from '../../posts/sentiment/verdicts.ts';
import type { Request } from '../../session/request.ts';
import { fileHeader, importDetails } from '../file-view.ts';
import { advancedSettings } from '../parts/analysis-form.ts';
import { progressBar } from '../parts/progress.ts';
import type { Run } from '../run.ts';
import { session } from '../session.ts';
import type { Workspace } from '../workspace.ts';
import './posts-view.ts';

/** In the order in which they work. The second to the fourth are F-FMCR's agents. */
const STAGES: [stage: Progress['stage'], who: string, what: string][] = [
  ['read', 'Reader', 'Reading the file'],
  ['collect', 'Collector', 'Splitting posts into words'],
  ['mine', 'Miner', 'Finding the words that matter'],
  ['grade', 'Recommender', 'Grading posts by their words'],
  ['sentiment', 'Sentiment', 'Judging each post'],
  ['link', 'Links', 'Linking similar posts'],
  ['groups', 'Groups', 'Finding groups and their central posts'],
  ['authors', 'Influence', 'Ranking authors'],
];

function header(workspace: Workspace, run: Run) {
  const span = run.posts?.span?.map((time) => formatTime(Date.parse(time!) / 1000));
  const reposts = run.posts?.reposts;
  const facts = [
    ...(reposts ? [plural(reposts, 'repost')] : []),
    ...(span ? [[...new Set(span)].join(' to ')] : []),
    ...(run.posts?.pseudonyms ? ['pseudonymised'] : []),
  ];
  const controls = run.posts?.tables.includes('mentions')
    ? html`<button class="button" @click=${() => workspace.openMentions()}>Open the mention network</button>`
    : nothing;
  return fileHeader(workspace, run, { facts, controls });
}

function stageNow({ progress, sameRows }: Run) {
  // The ants, if they are asked for, go on from the links.
  const now = progress?.stage === 'ants' ? 'link' : (progress?.stage ?? (sameRows ? 'collect' : 'read'));
  const place = STAGES.findIndex(([stage]) => stage === now);
  const fraction = progress?.fraction ?? 0;
  return { place, fraction, label: STAGES[place]![2], value: (place + fraction) / STAGES.length };
}

export function progressView(workspace: Workspace, run: Run) {
  return progressBar(stageNow(run), () => workspace.cancel());
}

export function runningView(workspace: Workspace, run: Run) {
  const { place, fraction } = stageNow(run);
  return html`${header(workspace, run)}
    <section class="card stack">
      ${progressView(workspace, run)}
      <ol class="agents">
        ${STAGES.map(([, who, what], at) => html`<li><b>${who}</b><small>${what}</small><progress aria-label=${who} value=${at === place ? fraction : +(at < place)}></progress></li>`)}
      </ol>
    </section>`;
}

export function resultView(workspace: Workspace, run: Run) {
  const rerun = ({ detail }: CustomEvent<Partial<Request>>) => workspace.change(run, detail);
  const { gaps, sentiment, strays } = run.posts!;
  const basis =
    sentiment!.method === 'svm'
      ? 'Sentiment is learnt from the labels in the file.'
      : 'Sentiment comes from an English word list, which misses sarcasm.';
  return html`
    <div class="file">
      ${header(workspace, run)}
      <p class="note">${basis} ${sentimentVerdict(sentiment!)[0]} ${gaps.join(' ')}</p>
      ${strays && html`<p class="note unsure" role="status">${strays}</p>`}
    </div>
    ${keyed(run.request.read, html`<f-posts .run=${run} .wanted=${(workspace.running ?? run).request} @apply=${rerun}></f-posts>`)}
    ${importDetails(workspace, run)}
    ${advancedSettings(run, run.posts!, () => session.jobs.posts.describeSettings(), rerun)}
  `;
}
