import { html, nothing } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import { formatCount, percent, plural } from '../../core/text.ts';
import type { PostsResults } from '../../jobs/posts/results.ts';
import { periodName, type Timeline } from '../../posts/timeline.ts';
import { swatch } from '../parts/lists.ts';
import type { Browse } from './state.ts';

type Charts = ReturnType<PostsResults['charts']>;

const total = (counts: number[]) => counts.reduce((a, b) => a + b, 0);

const describeMoods = ({ moods }: Browse, counts: number[]) =>
  counts.flatMap((count, at) => (count > 0 ? [`${formatCount(count)} ${moods[at]!.name}`] : [])).join(', ');

const segments = ({ moods }: Browse, counts: number[]) =>
  counts.map((count, at) => html`<i style=${styleMap({ flexGrow: count, background: moods[at]!.color })}></i>`);

/** A bar divided by sentiment. */
export function moodBar(state: Browse, counts: number[]) {
  return html`<div
    class="mood-bar"
    role="img"
    aria-label=${describeMoods(state, counts)}
    title=${describeMoods(state, counts)}
  >
    ${segments(state, counts)}
  </div>`;
}

/** One stop for the Tab key, and the arrow keys between the bars. */
function onBarKey(event: KeyboardEvent): void {
  const bar = event.target as HTMLElement;
  const next = { ArrowLeft: bar.previousElementSibling, ArrowRight: bar.nextElementSibling }[event.key];
  (next as HTMLElement | null | undefined)?.focus();
}

function timelineView(state: Browse, timeline: Timeline) {
  const { counts, unit } = timeline;
  const { period } = state.filter;
  const most = Math.max(1, ...counts.map(total));
  const bars = counts.map((own, at) => {
    const name = `${periodName(timeline, at)}: ${describeMoods(state, own) || 'no posts'}`;
    return html`<button
      aria-label=${name}
      title=${name}
      aria-pressed=${period === at}
      tabindex=${at === (period ?? 0) ? 0 : -1}
      @click=${() => state.toggle('period', at)}
    >
      <span class="volume"
        ><span style=${styleMap({ height: `${(100 * total(own)) / most}%` })}>${segments(state, own)}</span></span
      >
      <span class="share">${segments(state, own)}</span>
    </button>`;
  });
  return html`<section>
    <header class="heading">
      <h3>Posts over time</h3>
      <small
        >Each bar is ${/^\d/.test(unit) ? '' : 'one '}${unit}; the tallest has ${plural(most, 'post')}. Below: the
        shares.</small
      >
    </header>
    <div
      class="timeline ${period === undefined ? '' : 'chosen'}"
      role="group"
      aria-label="Posts over time"
      @keydown=${onBarKey}
    >
      ${bars}
    </div>
    <div class="heading">
      <small>${periodName(timeline, 0)}</small><small>${periodName(timeline, counts.length - 1)} UTC</small>
    </div>
  </section>`;
}

function moodsView(state: Browse, counts: number[]) {
  return html`<div class="legend chips" role="group" aria-label="Sentiment">
    ${state.moods.map(({ name, color }, at) =>
      counts[at] || state.filter.mood === at
        ? html`<button aria-pressed=${state.filter.mood === at} @click=${() => state.toggle('mood', at)}>
            ${swatch(color)}<b>${name}</b> ${percent(counts[at]! / (total(counts) || 1))} (${formatCount(counts[at]!)})
          </button>`
        : nothing,
    )}
  </div>`;
}

function wordsView(state: Browse, title: string, words: Charts['words']) {
  return html`<section>
    <h3>${title}</h3>
    ${words.length === 0 ? html`<p class="footnote">None in these posts.</p>` : nothing}
    <ol class="bars" aria-label=${title}>
      ${words.slice(0, 8).map(
        ({ word, posts }) =>
          html`<li>
            <button
              aria-pressed=${state.filter.word === word}
              title="${word}: ${plural(posts, 'post')}"
              style=${styleMap({ '--share': `${(100 * posts) / words[0]!.posts}%` })}
              @click=${() => state.toggle('word', word)}
            >
              <span>${word}</span><small>${formatCount(posts)}</small>
            </button>
          </li>`,
      )}
    </ol>
  </section>`;
}

/** Every bar and legend entry filters the table. */
export function chartsView(state: Browse, { timeline, moods, words, hashtags }: Charts) {
  return html`<div class="overview">
    <div class="stack">
      ${
        timeline
          ? timelineView(state, timeline)
          : html`<h3>Sentiment</h3>
              ${moodBar(state, moods)}`
      }
      ${moodsView(state, moods)}
    </div>
    ${wordsView(state, 'Top words', words)} ${wordsView(state, 'Top hashtags', hashtags)}
  </div>`;
}
