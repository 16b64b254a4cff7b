import { html, nothing } from 'lit';
import { formatCount, percent, plural } from '../../core/text.ts';
import { formatInterval, sharesVerdict } from '../../posts/sentiment/verdicts.ts';
import { swatch } from '../parts/lists.ts';
import { timelineFigure, topicsFigure, wordsFigure } from './figures.ts';
import { moodsIn, read, type Scene, VIEW } from './scene.ts';
import '../filter/time-brush.ts';

export const NO_POSTS = html`<p class="empty card">No post passes the filter.</p>`;

export function verdictOf({ found, overview: { posts, moods, shares, basis } }: Scene): string {
  if (posts === 0) return 'No post passes the filter.';
  return sharesVerdict(shares, found.classes, basis === 'sample' ? posts : posts - moods.at(-1)!, basis);
}

/** Each class's share, as a row of key numbers. */
export function sharesView(scene: Scene) {
  const { moods: counts, shares, basis } = scene.overview;
  const moods = moodsIn(scene);
  function tile(mood: number, figure: string, detail: string) {
    const { name, color } = moods[mood]!;
    const label = scene.workspace
      ? html`<button class="link plain" @click=${() => read(scene, { sentiment: name })}>${name}</button>`
      : name;
    return html`<div>
      <dt>${swatch(color)}${label}</dt>
      <dd>${figure} <small>${detail}</small></dd>
    </div>`;
  }
  const unscored = counts.at(-1)!;
  return html`<dl class="facts shares">
    ${shares.map(({ share, interval }, mood) =>
      tile(
        mood,
        percent(share),
        basis === 'sample' ? `likely ${formatInterval(interval)}` : plural(counts[mood]!, 'post'),
      ),
    )}
    ${unscored > 0 && basis !== 'sample' ? tile(counts.length - 1, formatCount(unscored), 'in no share') : nothing}
  </dl>`;
}

function nextStep({ overview: { basis, shares }, workspace }: Scene) {
  if (basis !== 'model') return nothing;
  const [text, view] =
    shares.length > 0
      ? ["These shares are the model's reading. Label 100 random posts to correct them for its errors.", VIEW.check]
      : ['The model cannot judge these posts. Label some, and it learns from you.', VIEW.teach];
  return html`<p class="next-step">
    <span class="grow">${text}</span>
    <button class="button" @click=${() => workspace!.turnTo(view)}>${view}</button>
  </p>`;
}

export function overviewView(scene: Scene) {
  const { workspace, run, overview } = scene;
  const { posts, timeline, topics, words, hashtags } = overview;
  const brush = html`<f-time-brush .workspace=${workspace} .run=${run}></f-time-brush>`;
  if (posts === 0) return NO_POSTS;
  return html`${sharesView(scene)} ${nextStep(scene)}
    ${timeline && html`<section class="card stack">${timelineFigure(scene, timeline)} ${brush}</section>`}
    <div class="tiles">
      ${topics.length > 0 ? topicsFigure(scene) : nothing} ${words.length > 0 ? wordsFigure(scene, 'word') : nothing}
      ${timeline && timelineFigure(scene, timeline, true)}
      ${hashtags.length > 0 ? wordsFigure(scene, 'hashtag') : nothing}
    </div>`;
}
