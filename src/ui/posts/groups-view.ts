import { html, nothing } from 'lit';
import { percent, plural } from '../../core/text.ts';
import { moodBar } from './charts.ts';
import type { Browse } from './state.ts';

const SHOWN_POSTS = 3;

/** A card for each of the largest interest groups, with its digest. */
export function groupsView(state: Browse, shown: number, showMore: () => void) {
  const { groups = [], posts } = state.posts;
  if (groups.length === 0) return html`<p class="empty">No two posts share a word, so there are no groups.</p>`;
  return html`<div class="stack">
    <p class="muted">
      The topics: ${plural(groups.length, 'group')} of posts that use the same words, each with its most typical posts.
      A repost counts with its original.
    </p>
    <ol class="groups wide" aria-label="Groups">
      ${groups.slice(0, shown).map(
        ({ group, name, words, posts: size, moods, digest }) =>
          html`<li>
            <header class="heading">
              <h3>${group}. ${name}</h3>
              <small>${plural(size, 'post')} · ${percent(size / posts)}</small>
            </header>
            ${moodBar(state, moods)}
            ${words.length > 3 ? html`<small>Also: ${words.slice(3).join(', ')}</small>` : nothing}
            ${digest.slice(0, SHOWN_POSTS).map(({ text }) => html`<blockquote dir="auto">${text.slice(0, 400)}</blockquote>`)}
            <button class="link for-page" @click=${() => state.show({ group })}>Read group ${group}</button>
          </li>`,
      )}
    </ol>
    ${shown < groups.length ? html`<div><button class="button" @click=${showMore}>Show more groups</button></div>` : nothing}
  </div>`;
}
