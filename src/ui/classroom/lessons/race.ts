import { html, nothing } from 'lit';
import shader from '../../../../shaders/sweep.wgsl?raw';
import { EPOCHS, RATINGS_PER_USER, schema, SIZES, type State, WIDTHS } from '../../../classroom/lessons/race/state.ts';
import type { Lane, trace } from '../../../classroom/lessons/race/trace.ts';
import { formatCount, formatScore, plural } from '../../../core/text.ts';
import { menu } from '../../parts/form.ts';
import { defineLesson, END, type Panel, type SceneOf } from '../lesson.ts';
import { curvesView } from '../parts/curves.ts';
import { equation, fixed } from '../parts/formula.ts';
import { meter } from '../parts/readings.ts';

type Scene = SceneOf<State, typeof trace>;

/** A clock that a browser has coarsened can read zero. */
const LEAST_MS = 0.01;

const shaderView = shader
  .split(/(\/\/.*)/)
  .map((part, at) => (at % 2 ? html`<span class="muted">${part}</span>` : part));

const msAt = ({ laps }: Lane, lap: number) => Math.max(LEAST_MS, laps[lap]!.ms);
const formatMs = (ms: number) => `${fixed(ms, ms < 100 ? 1 : 0)} ms`;

function lanesOf({ trace: { cpu, gpu } }: Scene) {
  const lanes = [{ ...cpu, label: 'CPU', color: 'var(--accent)' }];
  return gpu ? [...lanes, { ...gpu, label: 'GPU', color: 'var(--highlight)' }] : lanes;
}

function caption({ trace: { cpu, gpu }, step }: Scene): string {
  const stage = step === 0 ? 'The data is loaded' : `${plural(step, 'epoch')} done`;
  if (!gpu) return `${stage}, on the CPU alone.`;
  const ratio = msAt(cpu, step) / msAt(gpu, step);
  return `${stage}. So far the ${ratio > 1 ? 'GPU' : 'CPU'} is ${fixed(Math.max(ratio, 1 / ratio), 1)} times as fast.`;
}

function picture(scene: Scene) {
  const {
    trace: { gpu, whyNoGpu },
    step,
    repeat,
  } = scene;
  const lanes = lanesOf(scene);
  const longest = Math.max(...lanes.map((lane) => msAt(lane, EPOCHS)));
  return html`<div class="side-by-side from-top">
    <div class="stack">
      ${lanes.map(
        (lane) =>
          html`<div class="lane">
            <p class="heading">
              <span><b>${lane.label}</b> ${lane.name}</span><b>${formatMs(msAt(lane, step))}</b>
            </p>
            ${meter(msAt(lane, step) / longest, lane.color)}
            <small>Training error ${fixed(lane.laps[step]!.error, 3)}</small>
          </div>`,
      )}
      ${whyNoGpu ? html`<p class="note unsure">${whyNoGpu} There is no GPU time to show.</p>` : nothing}
      ${gpu?.name === 'software adapter' ? html`<p class="note unsure">This “GPU” is emulated on the CPU. Its time says nothing about a real one.</p>` : nothing}
      <p class="footnote">
        A shorter bar is faster. The times were measured just now on this machine, with synthetic ratings. Play replays
        them.
      </p>
      <div class="row"><button class="button" @click=${repeat}>Measure again</button></div>
    </div>
    <div style="--share: 1.45">
      <h3>The GPU’s program <small>sweep.wgsl</small></h3>
      <pre class="scroller shader" tabindex="0" role="group" aria-label="The shader">${shaderView}</pre>
    </div>
  </div>`;
}

function formula(scene: Scene) {
  const {
    trace: {
      raced: { ratings, factors },
    },
    step,
  } = scene;
  const work = 4 * ratings * factors;
  const speeds = lanesOf(scene).map((lane) => {
    const ms = Math.max(LEAST_MS, msAt(lane, step) - msAt(lane, 0));
    return equation(
      `${lane.label} speed`,
      'epochs · work / time after loading',
      step > 0 && [
        `${step} · ${formatCount(work)} / ${formatMs(ms)}`,
        `${formatScore((step * work) / ms / 1e6)} billion a second`,
      ],
    );
  });
  return html`${equation('Multiply-adds an epoch', 'work = 4 · ratings · factors', [`4 · ${formatCount(ratings)} · ${factors}`, formatCount(work)])}
    ${equation('Rows that can move at once', 'ratings / ratings a row', [`${formatCount(ratings)} / ${RATINGS_PER_USER}`, formatCount(ratings / RATINGS_PER_USER)])}
    ${speeds}
    <p class="footnote">Each rating costs a dot product and an update, for its item and again for its user.</p>`;
}

function chart(scene: Scene) {
  const curves = lanesOf(scene).map((lane) => ({
    label: lane.label,
    values: lane.laps.map(({ ms }) => ms),
    reading: formatMs(msAt(lane, scene.step)),
  }));
  return curvesView('Time since the start, in ms', curves, scene.step, { x: { label: 'Epoch' }, y: { zero: true } });
}

function sizeMenu({ state, change }: Panel<State>, key: keyof State, label: string, sizes: readonly number[]) {
  return menu(
    label,
    sizes.map((size) => [`${size}`, formatCount(size)]),
    `${state[key]}`,
    (size) => change({ [key]: Number(size) }),
  );
}

export const race = defineLesson({
  id: 'race',
  title: 'CPU against GPU',
  summary: 'Race the same training on both, on this machine, and read the shader that the GPU runs.',
  emblem: 'M6 6h12v12H6zM9.5 9.5h5v5h-5zM9 3v3m6-3v3M9 18v3m6-3v3M3 9h3m-3 6h3m12-6h3m-3 6h3',
  schema,
  unit: 'Epoch',
  pace: 2,
  guide: [
    { text: 'Play. Each device loads the same ratings, and trains a matrix factorization for ten epochs.' },
    {
      text: 'Make the table tiny. Handing work to a GPU and waiting for its answer takes time, however little the work.',
      setup: { ratings: 1000, step: END },
    },
    {
      text: 'Make it large. A GPU needs thousands of rows to keep its cores busy.',
      setup: { ratings: 1_000_000, step: END },
    },
    { text: 'Read the shader. Find the line that computes the errors, and the one that moves p.' },
  ],
  questions: [
    {
      ask: 'Does it take 16 times as long to train 128 factors as 8?',
      answer:
        'Usually much less. The multiply-adds grow 16 times, but the cost of fetching each rating and finding its row stays the same.',
      setup: { factors: 128, step: END },
    },
    {
      ask: 'Thousands of threads run the shader at once, with no locks. Why do they never overwrite each other?',
      answer:
        'Look at the bindings: otherVectors is only read, and each thread writes only its own part of ownVectors. Items move in one pass and users in the next.',
    },
    {
      ask: 'Measure again. Which numbers change, and which do not?',
      answer:
        'The times change with whatever else the machine is doing. The training error does not: no sum depends on which thread comes first. The two devices differ only by rounding.',
    },
  ],
  controls: (panel) => [sizeMenu(panel, 'ratings', 'Ratings', SIZES), sizeMenu(panel, 'factors', 'Factors', WIDTHS)],
  caption,
  picture,
  formula,
  chart,
});
