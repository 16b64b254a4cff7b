import { html } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { SIDE, type State } from '../../../classroom/lessons/factorization/state.ts';
import type { trace } from '../../../classroom/lessons/factorization/trace.ts';
import type { SceneOf } from '../lesson.ts';
import { moveInTable, numberCell, shade, STARS, starShade, tabIndexOf, withCell } from '../parts/cells.ts';
import { fixed } from '../parts/formula.ts';

export type Scene = SceneOf<State, typeof trace>;

export const VIEWERS = ['Ada', 'Ben', 'Cleo', 'Dev', 'Eva', 'Finn'];
export const FILMS = ['Orbit', 'Robot', 'Mars', 'Kiss', 'Paris', 'Vows'];

const heading = (name: string, scope: string, isCurrent: boolean) =>
  html`<th scope=${scope} class=${isCurrent ? 'current' : ''}>${name}</th>`;
const filmHeadings = ({ frame }: Scene) => FILMS.map((name, film) => heading(name, 'col', film === frame.learnt?.film));

function cellClasses({ state, frame: { learnt } }: Scene, viewer: number, film: number) {
  const unrated = !state.ratings[viewer]![film];
  const current = viewer === learnt?.viewer && film === learnt.film;
  return classMap({ current, unrated, held: !unrated && !!state.heldOut[viewer]![film] });
}

function ratingsTable(scene: Scene) {
  const { ratings } = scene.state;
  const cell = (stars: number, viewer: number, film: number) =>
    html`<td class=${cellClasses(scene, viewer, film)} style=${starShade(stars || 3)}>
      ${numberCell(
        `${VIEWERS[viewer]}’s rating of ${FILMS[film]}`,
        [viewer, film],
        String(stars || ''),
        STARS,
        (value) => scene.change({ ratings: withCell(ratings, viewer, film, value) }),
      )}
    </td>`;
  return html`<table class="cells" @keydown=${moveInTable}>
    <caption>
      Ratings r
      <small>Synthetic. Type over them.</small>
    </caption>
    <tr>
      <td></td>
      ${filmHeadings(scene)}
    </tr>
    ${ratings.map(
      (row, viewer) =>
        html`<tr>
          ${heading(VIEWERS[viewer]!, 'row', viewer === scene.frame.learnt?.viewer)}${row.map((stars, film) => cell(stars, viewer, film))}
        </tr>`,
    )}
  </table>`;
}

/** Each prediction stands where its viewer's factors, at the left, meet its film's, above. */
function productTable(scene: Scene) {
  const { ratings, heldOut } = scene.state;
  const { viewers, films, predictions, learnt } = scene.frame;
  const factors = [...viewers[0]!.keys()];
  const factorCell = (value: number, isCurrent: boolean) =>
    html`<td class="factor ${isCurrent ? 'current' : ''}" style=${shade(value / 1.5)}>
      ${fixed(value, factors.length > 2 ? 1 : 2)}
    </td>`;
  function predictionCell(viewer: number, film: number) {
    const stars = predictions[viewer * SIDE + film]!;
    const isHeld = heldOut[viewer]![film]!;
    const isRated = ratings[viewer]![film]! > 0;
    return html`<td class=${cellClasses(scene, viewer, film)} style=${starShade(stars)}>
      <button
        class="cell"
        data-cell="${viewer},${film}"
        tabindex=${tabIndexOf(viewer, film)}
        aria-pressed=${isRated && !!isHeld}
        aria-disabled=${!isRated}
        aria-label="${fixed(stars, 1)} for ${VIEWERS[viewer]} and ${FILMS[film]}. Hold out"
        @click=${() => isRated && scene.change({ heldOut: withCell(heldOut, viewer, film, 1 - isHeld) })}
      >
        ${fixed(stars, 1)}
      </button>
    </td>`;
  }
  return html`<table class="cells crowded" @keydown=${moveInTable}>
    <caption>
      Predictions μ + p · q
      <small>Where a viewer’s p meets a film’s q.</small>
    </caption>
    <colgroup>
      <col span=${factors.length} />
      <col class="gap" />
    </colgroup>
    ${factors.map(
      (factor) =>
        html`<tr>
          <th scope="row" colspan=${factors.length + 1}>q<sub>${factor + 1}</sub></th>
          ${films.map((own, film) => factorCell(own[factor]!, film === learnt?.film))}
        </tr>`,
    )}
    <tr>
      ${factors.map((factor) => html`<th scope="col">p<sub>${factor + 1}</sub></th>`)}
      <td></td>
      ${filmHeadings(scene)}
    </tr>
    ${viewers.map(
      (own, viewer) =>
        html`<tr>
          ${own.map((value) => factorCell(value, viewer === learnt?.viewer))}
          <td></td>
          ${FILMS.map((_, film) => predictionCell(viewer, film))}
        </tr>`,
    )}
  </table>`;
}

export function tablesView(scene: Scene) {
  return html`<div class="side-by-side">
    <div>${ratingsTable(scene)}</div>
    <div style="--share: 1.45">${productTable(scene)}</div>
    <p class="footnote">
      A dashed rating is held out: the model never sees it. Press a prediction to hold its rating out, or to put it
      back.
    </p>
  </div>`;
}
