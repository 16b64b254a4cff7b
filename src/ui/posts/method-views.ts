import { html, nothing } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import { formatCount } from '../../core/text.ts';
import { describeGrades, describeTest, sentimentVerdict } from '../../posts/sentiment/verdicts.ts';
import { listRow, swatch } from '../parts/lists.ts';
import type { Browse } from './state.ts';

function wordButtons(state: Browse, words: string[]) {
  return html`<span class="words"
    >${words.map((word) => html`<button class="link" @click=${() => state.show({ word })}>${word}</button>`)}</span
  >`;
}

function confusionView(state: Browse, confusion: number[][]) {
  const { classes } = state.posts;
  function cell(count: number, label: number, verdict: number) {
    const share = count / (confusion[label]!.reduce((a, b) => a + b) || 1);
    const background = `color-mix(in srgb, var(--accent) ${Math.round(30 * share)}%, transparent)`;
    return html`<td style=${styleMap({ background })}>
      <button class="link plain" @click=${() => state.show({ confused: [label, verdict] })}>
        ${formatCount(count)}
      </button>
    </td>`;
  }
  return html`<h3>Labels against verdicts</h3>
    <div class="scroller" tabindex="0" role="group" aria-label="Confusion matrix">
      <table class="confusion">
        <thead>
          <tr>
            <th scope="col">Labelled</th>
            ${classes.map(({ name }) => html`<th scope="col">Judged ${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${confusion.map(
            (row, label) =>
              html`<tr>
                <th scope="row">${classes[label]!.name}</th>
                ${row.map((count, verdict) => cell(count, label, verdict))}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    <small class="for-page">Click a number to read those posts, and to correct any wrong labels.</small>`;
}

export function sentimentView(state: Browse) {
  const sentiment = state.posts.sentiment!;
  const [headline, ...basis] = sentimentVerdict(sentiment);
  return html`<div class="columns">
    <section class="stack">
      <p class="verdict">${headline}</p>
      ${basis.map((sentence) => html`<p>${sentence}</p>`)}
      ${sentiment.confusion && confusionView(state, sentiment.confusion)}
    </section>
    <section>
      <h3>Words that drive the verdicts</h3>
      <ul class="list">
        ${sentiment.classes.map(({ name, words }, at) => listRow(html`<b>${swatch(state.moods[at]!.color)}${name}</b>${wordButtons(state, words)}`, words.length > 0 ? '' : 'None', nothing))}
      </ul>
    </section>
  </div>`;
}

export function relevanceView(state: Browse) {
  const { relevance, posts } = state.posts;
  const { words, grade } = relevance!;
  return html`<div class="columns">
    <section class="stack">
      <h3>Which words matter?</h3>
      <p>A word is significant if more authors use it than chance would have it. A post that holds one is relevant.</p>
      <p class="muted">${describeTest(relevance!, posts)}</p>
      ${wordButtons(
        state,
        words.map(({ word }) => word),
      )}
      <div class="row">
        <button class="button" @click=${() => state.show({ relevant: true })}>Read the relevant posts</button>
        <button class="button" @click=${() => state.show({ relevant: false })}>Read the others</button>
      </div>
    </section>
    <section class="stack">
      <h3>The grade</h3>
      <p>
        ${grade ? describeGrades(grade) : 'There are too few relevant posts with a label or a word of feeling to fit grades.'}
      </p>
      <p class="footnote">
        The test and the grade are a published method, F-FMCR. For sentiment, rely on the Sentiment tab.
      </p>
    </section>
  </div>`;
}
