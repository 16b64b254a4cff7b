import { html, nothing } from 'lit';
import type { PostFilter } from '../../posts/query.ts';
import { periodName, type Timeline } from '../../posts/timeline.ts';
import { icon } from '../parts/icons.ts';
import type { Browse } from './state.ts';

/** The conditions in force, each with a button that lifts it. */
export function filterView(state: Browse, timeline?: Timeline) {
  const { filter, moods, posts } = state;
  const { search, mood, group, word, author, period, relevant, confused, like } = filter;
  const names: Record<keyof PostFilter, string | false | undefined> = {
    search: search && `With “${search}”`,
    mood: mood !== undefined && moods[mood]!.name,
    group: group !== undefined && `Group ${group}: ${posts.groups![group - 1]!.name}`,
    word: word && `With the word ${word}`,
    author: author && `By ${author}`,
    period: period !== undefined && timeline && `The ${timeline.unit} from ${periodName(timeline, period)}`,
    relevant: relevant !== undefined && (relevant ? 'Relevant' : 'Not relevant'),
    confused: confused && `Labelled ${moods[confused[0]]!.name}, judged ${moods[confused[1]]!.name}`,
    like: like !== undefined && 'Like the first post, nearest first',
  };
  const active = Object.entries(names).filter(([, name]) => name);
  if (active.length === 0) return nothing;
  return html`<div class="row actions" role="group" aria-label="Filters">
    <small>Showing only</small>
    ${active.map(([key, name]) => html`<button class="button filter" title="Remove this filter" @click=${() => state.set({ filter: { ...filter, [key]: undefined } })}><span>${name}</span> ${icon('close')}</button>`)}
    ${active.length > 1 ? html`<button class="link" @click=${() => state.set({ filter: {} })}>Clear all</button>` : nothing}
  </div>`;
}
