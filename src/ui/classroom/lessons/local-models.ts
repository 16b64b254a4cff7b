import { html, svg } from 'lit';
import { schema, SIDE, type State } from '../../../classroom/lessons/local-models/state.ts';
import type { Misses, trace } from '../../../classroom/lessons/local-models/trace.ts';
import { orderDescending, sum, tally } from '../../../core/columns.ts';
import { formatCount } from '../../../core/text.ts';
import { defineLesson, END, type SceneOf } from '../lesson.ts';
import { slider } from '../parts/controls.ts';
import { curvesView } from '../parts/curves.ts';
import { counted, equation, fixed } from '../parts/formula.ts';
import { readingsView } from '../parts/readings.ts';

type Scene = SceneOf<State, typeof trace>;
type Frame = Scene['frame'];

const MISS_COLORS = [0, 0.5, 1].map((miss) => [miss, colorOf(miss)] as const);

/** Faint for a hit, and full strength for a miss of one star or more. */
function colorOf(miss: number): string {
  return `color-mix(in srgb, var(--bad) ${Math.round(100 * Math.min(1, miss))}%, var(--line))`;
}

const sizesOf = (communityOf: number[], { communities }: Frame) => [
  ...tally(Uint32Array.from(communityOf), communities),
];

/** Each viewer's or film's place, once they are sorted by community. */
function placesOf(communityOf: number[]): number[] {
  const order = orderDescending(communityOf.map((community) => -community));
  return communityOf.map((_, at) => order.indexOf(at));
}

function matrixView(title: string, frame: Frame, { viewers, films, misses, rmse }: Misses) {
  const rowOf = placesOf(frame.viewers);
  const columnOf = placesOf(frame.films);
  const heights = sizesOf(frame.viewers, frame);
  const widths = sizesOf(frame.films, frame);
  return html`<figure class="blocks">
    <figcaption>${title}</figcaption>
    <svg
      viewBox="0 0 ${SIDE} ${SIDE}"
      role="img"
      aria-label="${title} in ${counted(frame.communities)}, missed by ${fixed(rmse)}"
    >
      ${heights.map((height, at) => svg`<rect class="community" x=${sum(widths.slice(0, at))} y=${sum(heights.slice(0, at))} width=${widths[at]!} height=${height}></rect>`)}
      ${misses.map((miss, at) => svg`<rect x=${columnOf[films[at]!]! + 0.08} y=${rowOf[viewers[at]!]! + 0.08} width="0.84" height="0.84" style="fill: ${colorOf(miss)}" data-miss=${fixed(miss, 3)}></rect>`)}
    </svg>
  </figure>`;
}

function picture({ frame }: Scene) {
  const viewers = sizesOf(frame.viewers, frame);
  const films = sizesOf(frame.films, frame);
  const ratings = sizesOf(
    frame.training.viewers.map((viewer) => frame.viewers[viewer]!),
    frame,
  );
  const rows = viewers.map((count, at) => ({ name: at + 1, cells: [count, films[at], formatCount(ratings[at]!)] }));
  return html`<div class="pair-of-blocks">
      ${matrixView('Training ratings', frame, frame.training)} ${matrixView('Held-out ratings', frame, frame.heldOut)}
      <p class="legend">
        Synthetic. Rows are viewers, and columns films. Ratings outside the boxes are left out. Missed by
        ${MISS_COLORS.map(([miss, color]) => html`<span><i class="key" style="background: ${color}"></i>${miss}${miss === 1 ? ' star or more' : ''}</span>`)}
      </p>
    </div>
    ${readingsView('What each model learns from', ['Community', 'Viewers', 'Films', 'Ratings'], rows)}`;
}

function caption({ frame, trace }: Scene): string {
  if (frame.communities === 1) return 'One model learns from every training rating.';
  const share = Math.round((100 * frame.heldOut.misses.length) / trace.frames[0]!.heldOut.misses.length);
  return `Each of ${counted(frame.communities)} has its own model. Together they can predict ${share}% of the held-out ratings: the rest lie between communities.`;
}

function formula({ frame: { training, heldOut }, trace: { rank } }: Scene) {
  const worked = ({ squares, misses, rmse }: Misses): [string, string] => [
    `√(${fixed(squares, 1)} / ${formatCount(misses.length)})`,
    fixed(rmse),
  ];
  const learnt = training.misses.length;
  return html`${equation('Training error', '√(Σ miss^2 / ratings)', worked(training))}
    ${equation('Held-out error', '√(Σ miss^2 / ratings)', worked(heldOut))}
    ${equation('Ratings for each number learnt', 'ratings / [(viewers + films) · (rank + 1)]', [`${formatCount(learnt)} / [(${SIDE} + ${SIDE}) · (${rank} + 1)]`, fixed(learnt / (2 * SIDE * (rank + 1)))])}
    <p class="footnote">
      Each viewer and film has its factors and a bias, however the table is cut. Only the ratings inside communities are
      left to fit them. Near one rating a number, a model can learn them by heart.
    </p>`;
}

function chart({ trace: { frames }, frame, step }: Scene) {
  const curve = (label: string, errorOf: (frame: Frame) => number) => ({
    label,
    values: frames.map(errorOf),
    reading: fixed(errorOf(frame)),
  });
  const curves = [
    curve('Training', ({ training }) => training.rmse),
    curve('Held out', ({ heldOut }) => heldOut.rmse),
    curve('One model, on the same held-out', ({ oneModel }) => oneModel),
  ];
  const axes = { x: { label: 'Communities', tickFormat: 'd' }, y: { zero: true } };
  return curvesView('Error in stars (RMSE)', curves, step, axes, (at) => frames[at]!.communities);
}

export const localModels = defineLesson({
  id: 'local-models',
  title: 'One model per community',
  isSecondPart: true,
  summary: 'Cut a table of ratings along its communities, and the training error falls. See why that proves nothing.',
  emblem: 'M3 3h8v8H3zM11 11h6v6h-6zM17 17h4v4h-4zM6 6h.01M8.5 8.5h.01M14 14h.01M17 6h.01M6 17h.01',
  schema,
  unit: 'Cut',
  pace: 0.8,
  guide: [
    { text: 'Press Step. Louvain cuts the viewers and films into two communities, and each gets a model of its own.' },
    { text: 'Play on. The training ratings fade, as the models fit them better. Do the held-out ones?' },
    { text: 'At the end, raise the rank. Watch the ratings for each number learnt.', setup: { step: END } },
    { text: 'Leave the rank at 4, and raise the penalty.', setup: { rank: 4, step: END } },
  ],
  questions: [
    {
      ask: 'The ratings hold about 0.5 stars of pure noise. How can a model miss by only 0.1?',
      answer:
        'It has learnt the noise of its training ratings. At rank 4 in eight communities, it has more numbers than ratings. New ratings have new noise, and it misses them by 0.69.',
      setup: { rank: 4, step: END },
    },
    {
      ask: 'Does the training error still fall with each cut when there is a penalty?',
      answer:
        'No. At 0.006 it rises: a penalty stops a model from following a few ratings. The fall came from memorizing, and not from finding communities.',
      setup: { rank: 4, penalty: 0.006, step: END },
    },
    {
      ask: 'Can one model per community ever predict better?',
      answer:
        'Yes, if communities disagree in a way that one model is too small to hold. At full disagreement and rank 1, two models miss by 0.68, and one by 0.85. But one model of rank 2 does better still.',
      setup: { rank: 1, discord: 1, step: 1 },
    },
  ],
  controls: (panel) => [
    slider(panel, 'rank', 'Rank'),
    slider(panel, 'penalty', 'Penalty λ', 0.001),
    slider(panel, 'discord', 'Disagreement', 0.1),
    slider(panel, 'seed', 'Random data'),
  ],
  caption,
  picture,
  formula,
  chart,
});
