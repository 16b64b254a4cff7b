import { html } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { ARRIVING_ROWS, MEAN, schema, type State, TASTES } from '../../../classroom/lessons/cold-start/state.ts';
import type { Estimate, Rating, trace } from '../../../classroom/lessons/cold-start/trace.ts';
import { sum } from '../../../core/columns.ts';
import { plural } from '../../../core/text.ts';
import { menu } from '../../parts/form.ts';
import { defineLesson, type Panel, type SceneOf } from '../lesson.ts';
import { moveInTable, numberCell, STARS, starShade, withCell } from '../parts/cells.ts';
import { slider } from '../parts/controls.ts';
import { chartView, COLORS, curvesView } from '../parts/curves.ts';
import { equation, fixed, operand } from '../parts/formula.ts';

type Scene = SceneOf<State, typeof trace>;

/** Sets apart the dots of viewers with one taste. */
const SPREAD = 0.06;

const knownIn = ({ trace, step }: Scene) => trace.arrivals.slice(0, step);
const tasteOf = ({ column }: Rating) => TASTES[column]!;

/** The three ways to predict, in the order of their colours. Content alone is where both together start. */
const estimatesAt = ({ frames }: Scene['trace'], step: number): [label: string, Estimate][] => [
  ['Content and ratings', frames[step]!.both],
  ['Ratings alone', frames[step]!.ratingsOnly],
  ['Content alone', frames[0]!.both],
];

function caption(scene: Scene): string {
  const { trace, step } = scene;
  const latest = knownIn(scene).at(-1);
  if (!latest) return 'No one has rated the film: a complete cold start. Only its description says what to expect.';
  const expected = trace.frames[step - 1]!.both.stars[latest.column]!;
  return `A viewer of taste ${fixed(tasteOf(latest), 1)} gives it ${plural(latest.stars, 'star')}, where ${fixed(expected, 1)} were expected. It now has ${plural(step, 'rating')}.`;
}

function linesView(scene: Scene) {
  const estimates = estimatesAt(scene.trace, scene.step);
  const place = (rating: Rating) => [tasteOf(rating) + SPREAD * (rating.row - 2), rating.stars];
  const known = knownIn(scene).map(place);
  const legend = estimates.map(([label]) => ({ label, reading: '' }));
  return chartView('Stars that each taste is expected to give', legend, (plot) => ({
    height: 270,
    x: {
      domain: [-1.75, 1.75],
      ticks: TASTES,
      label: '← romance · taste p · space →',
      labelAnchor: 'center',
      labelArrow: 'none',
    },
    y: { domain: [0.7, 5.3], ticks: [1, 2, 3, 4, 5], tickFormat: 'd', grid: true, label: null },
    marks: [
      ...estimates
        .map(([, { stars }], at) =>
          plot.line(
            stars.map((own, column) => [TASTES[column], own]),
            { stroke: COLORS[at], strokeWidth: at === 0 ? 4 : 2, strokeDasharray: at === 2 ? '6,5' : undefined },
          ),
        )
        .reverse(),
      plot.dot(scene.trace.heldOut.map(place), { stroke: 'var(--muted)', r: 4 }),
      plot.dot(known, { fill: 'var(--text)', r: 5 }),
      plot.dot(known.slice(-1), { stroke: 'var(--text)', r: 10 }),
    ],
  }));
}

function tableView(scene: Scene) {
  const { ratings } = scene.state;
  const known = knownIn(scene);
  function cell(stars: number, row: number, column: number) {
    const turn = known.findIndex((other) => other.row === row && other.column === column);
    const held = row >= ARRIVING_ROWS;
    const label = `Rating ${row + 1} of taste ${TASTES[column]}${held ? ', held out' : ''}`;
    const classes = classMap({ held, current: turn >= 0 && turn === known.length - 1, unrated: !held && turn < 0 });
    return html`<td class=${classes} style=${starShade(turn < 0 ? MEAN : stars)}>
      ${numberCell(label, [row, column], String(stars || ''), STARS, (value) => scene.change({ ratings: withCell(ratings, row, column, value) }))}
    </td>`;
  }
  return html`<div>
    <table class="cells" @keydown=${moveInTable}>
      <caption>
        Ratings r, by taste
        <small>Synthetic. Type over them.</small>
      </caption>
      <tr>
        ${TASTES.map((taste) => html`<th scope="col">${fixed(taste, 1)}</th>`)}
      </tr>
      ${ratings.map(
        (own, row) =>
          html`<tr>
            ${own.map((stars, column) => cell(stars, row, column))}
          </tr>`,
      )}
    </table>
    <p class="footnote">
      Those in italics have not arrived yet. The dashed ones are held out, and are the chart’s hollow dots.
    </p>
  </div>`;
}

function formula(scene: Scene) {
  const { hold, frames } = scene.trace;
  const known = knownIn(scene);
  const { factor, bias } = scene.frame.both;
  const expected = frames[0]!.both;
  const total = (term: (taste: number, excess: number) => number) =>
    sum(known.map((rating) => term(tasteOf(rating), rating.stars - MEAN)));
  const mix = (centre: number, pull: number, weight: number, result: number): [string, string] => [
    `[${hold} · ${operand(centre)} + ${operand(pull)}] / (${hold} + ${weight})`,
    fixed(result),
  ];
  return html`${equation(
      'Bias',
      'b = [λ · b_0 + Σ (r − μ − q · p)] / (λ + n)',
      mix(
        expected.bias,
        total((taste, excess) => excess - factor * taste),
        known.length,
        bias,
      ),
    )}
    ${equation(
      'Factor',
      'q = [λ · q_0 + Σ p · (r − μ − b)] / (λ + Σ p^2)',
      mix(
        expected.factor,
        total((taste, excess) => taste * (excess - bias)),
        total((taste) => taste ** 2),
        factor,
      ),
    )}
    ${equation('The content’s share of the bias', 'λ / (λ + n)', [`${hold} / (${hold} + ${known.length})`, fixed(hold / (hold + known.length))])}
    <p class="footnote">
      A prediction is μ + b + q · p, with μ = ${MEAN}. The sums are over the n ratings so far, and b and q are solved
      together. A regression on six older films gives b<sub>0</sub> and q<sub>0</sub>; for ratings alone, both are 0.
    </p>`;
}

function chart({ trace, step }: Scene) {
  const curves = estimatesAt(trace, step).map(([label, { error }], way) => ({
    label,
    values: trace.frames.map((_, at) => estimatesAt(trace, at)[way]![1].error),
    reading: fixed(error),
  }));
  return curvesView('Held-out error in stars (RMSE)', curves, step, { x: { label: 'Ratings' }, y: { zero: true } });
}

function descriptionMenu({ state, change }: Panel<State>, key: 'genre' | 'reviews', label: string) {
  const choices = schema.shape[key].unwrap().options.map((name): [string, string] => [name, name]);
  return menu(label, choices, state[key], (value) => change({ [key]: value }));
}

export const coldStart = defineLesson({
  id: 'cold-start',
  title: 'Cold start',
  summary: 'A new film has a description and no ratings. As they arrive one by one, they take over from it.',
  emblem: 'M12 3.5l2.6 5.4 5.9.8-4.3 4.1 1 5.9-5.2-2.8-5.2 2.8 1-5.9-4.3-4.1 5.9-.8zM12 9.5v5M9.5 12h5',
  schema,
  unit: 'Rating',
  pace: 1.2,
  guide: [
    { text: 'Before any rating, change the genre and the reviews. One tilts the line, and the other lifts it.' },
    { text: 'Press Step. A rating arrives, and pulls the line towards itself.', setup: {} },
    { text: 'Play on. See how long ratings alone take to catch up with content and ratings.' },
    { text: 'Describe the film wrongly, as a romance. Then move the hold λ.', setup: { genre: 'Romance', step: 6 } },
  ],
  questions: [
    {
      ask: 'How many ratings is the word “space” worth?',
      answer:
        'About three. With it and no rating, the error is 0.73. Ratings alone start from 1.19, and first do better at the third. Another order gives another count.',
      setup: { step: 3 },
    },
    {
      ask: 'When does the film stop being new?',
      answer:
        'At no one moment. The content counts as λ ratings, so its share falls smoothly: to a half at 4 ratings, and a fifth at 16. No switch is needed.',
      setup: { step: 16 },
    },
    {
      ask: 'Is a firm hold always better?',
      answer:
        'No. Held at 20 to a wrong description, the film is still missed by 1.00 after all 18 ratings, against 0.42 with a hold of 1. A loose hold has the other fault: the first few ratings throw the line about.',
      setup: { genre: 'Romance', hold: 20, step: 18 },
    },
  ],
  controls: (panel) => [
    descriptionMenu(panel, 'genre', 'Genre'),
    descriptionMenu(panel, 'reviews', 'Reviews'),
    slider(panel, 'hold', 'Hold λ', 0.25),
    slider(panel, 'seed', 'Order of ratings'),
  ],
  caption,
  picture: (scene) => html`${linesView(scene)} ${tableView(scene)}`,
  formula,
  chart,
});
