import { html } from 'lit';
import { schema, SIDE } from '../../../classroom/lessons/factorization/state.ts';
import { defineLesson, END } from '../lesson.ts';
import { slider } from '../parts/controls.ts';
import { curvesView } from '../parts/curves.ts';
import { equation, fixed, operand, vector } from '../parts/formula.ts';
import { FILMS, type Scene, tablesView, VIEWERS } from './factorization-tables.ts';

function caption({ frame: { learnt }, step, trace }: Scene): string {
  if (trace.stepsPerEpoch === 0) return 'There is no rating to learn from. Type one, or put one back.';
  if (!learnt) return 'The factors start as small random numbers, so every prediction is near the mean.';
  const { viewer, film, stars, errors } = learnt;
  const size = fixed(Math.abs(errors[0]));
  const miss = Number(size) === 0 ? 'right' : `${size} too ${errors[0] > 0 ? 'low' : 'high'}`;
  return `Epoch ${Math.ceil(step / trace.stepsPerEpoch)}: ${VIEWERS[viewer]} gave ${FILMS[film]} a ${stars}. The prediction was ${miss}.`;
}

function workedStep({ state: { rate, penalty }, trace, step, frame }: Scene) {
  if (!frame.learnt) return;
  const { viewer, film, stars, errors } = frame.learnt;
  const before = trace.frames[step - 1]!;
  const p = before.viewers[viewer]!;
  const q = before.films[film]!;
  const movedP = frame.viewers[viewer]!;
  const guess = before.predictions[viewer * SIDE + film]!;
  const move = (own: number[], error: number, other: number[], result: number[]): [string, string] => [
    `[${vector(own)} + ${rate} · ${operand(error)} · ${vector(other)}] / ${fixed(1 + rate * penalty, 3)}`,
    vector(result),
  ];
  return {
    guess: [`${fixed(trace.mean)} + ${vector(p)} · ${vector(q)}`, fixed(guess)],
    error: [`${stars} − ${operand(guess)}`, fixed(errors[0])],
    viewer: move(p, errors[0], q, movedP),
    film: move(q, errors[1], movedP, frame.films[film]!),
  } satisfies Record<string, [string, string]>;
}

function formula(scene: Scene) {
  const worked = workedStep(scene);
  return html`${equation('Predict', 'μ + p · q', worked?.guess)}
  ${equation('Error', 'e = r − prediction', worked?.error)}
  ${equation('Move the viewer', 'p ← [p + η · e · q] / (1 + η · λ)', worked?.viewer)}
  ${equation('Then the film, by the error left', 'q ← [q + η · e′ · p] / (1 + η · λ)', worked?.film)}`;
}

function chart({ trace: { frames, stepsPerEpoch }, frame, step }: Scene) {
  const curve = (label: string, key: 'training' | 'heldOut') => ({
    label,
    values: frames.map((other) => other[key]),
    reading: fixed(frame[key]),
  });
  const curves = [curve('Training', 'training'), curve('Held out', 'heldOut')];
  return curvesView(
    'Error in stars (RMSE)',
    curves,
    step,
    { x: { label: 'Epoch' }, y: { zero: true } },
    (at) => at / (stepsPerEpoch || 1),
  );
}

export const factorization = defineLesson({
  id: 'factorization',
  title: 'Matrix factorization',
  summary: 'Fill the gaps in a table of ratings, one gradient step at a time. Then make the model overfit.',
  emblem: 'M9 9h12v12H9zM13 9v12M17 9v12M9 13h12M9 17h12M3 9h3v12H3zM9 3h12v3H9z',
  schema,
  unit: 'Step',
  pace: 4,
  guide: [
    { text: 'Press Step. One rating is taken, and only its viewer’s factors p and its film’s factors q move.' },
    { text: 'Press Play, and raise the speed. The predictions come to match the ratings, and fill the empty cells.' },
    {
      text: 'At the end, move the rank from 1 to 4. Watch the training error and the held-out error part.',
      setup: { rank: 1, step: END },
    },
    { text: 'Leave the rank at 4, and raise the penalty a little at a time.', setup: { rank: 4, step: END } },
  ],
  questions: [
    {
      ask: 'With no penalty, which ranks fit the training ratings best? Which predicts the held-out ones best?',
      answer:
        'Ranks 3 and 4 fit almost perfectly, yet rank 1 predicts best. The table was made from one taste plus noise, so further factors can only learn the noise.',
      setup: { rank: 4, step: END },
    },
    {
      ask: 'Can a penalty rescue rank 4? Can it be too large?',
      answer:
        'Yes to both. At 0.2 the training error is higher and the held-out error much lower. At 2 the factors shrink to nothing, and every prediction is the mean.',
      setup: { rank: 4, penalty: 0.2, step: END },
    },
    {
      ask: 'At rank 1, what does the sign of a film’s factor mean?',
      answer:
        'The three space films share one sign, and the three romances the other, though the model never saw a genre. Which gets the plus depends on the random start.',
      setup: { rank: 1, step: END },
    },
  ],
  controls: (panel) => [
    slider(panel, 'rank', 'Rank'),
    slider(panel, 'penalty', 'Penalty λ', 0.05),
    slider(panel, 'rate', 'Learning rate η', 0.01),
    slider(panel, 'seed', 'Random start'),
  ],
  caption,
  picture: tablesView,
  formula,
  chart,
});
