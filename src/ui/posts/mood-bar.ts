import { html } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import { formatCount } from '../../core/text.ts';
import type { Mood } from '../../posts/sentiment/moods.ts';

/** A bar divided by sentiment, over a share of the width. */
export function moodBar(moods: Mood[], counts: number[], length = 1) {
  const label = counts
    .flatMap((count, at) => (count > 0 ? [`${formatCount(count)} ${moods[at]!.name}`] : []))
    .join(', ');
  const part = (count: number, at: number) =>
    html`<i style=${styleMap({ flexGrow: count, background: moods[at]!.color })}></i>`;
  const style = styleMap({ width: `${100 * length}%` });
  return html`<span class="mood-bar" role="img" aria-label=${label} title=${label} style=${style}>
    ${counts.map(part)}
  </span>`;
}
