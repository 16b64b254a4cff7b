import { html } from 'lit';
import { GRAPHS, schema, type State } from '../../../classroom/lessons/power/state.ts';
import type { trace } from '../../../classroom/lessons/power/trace.ts';
import { nameOf, type Sketch } from '../../../classroom/lessons/sketch.ts';
import { largest } from '../../../core/columns.ts';
import { menu } from '../../parts/form.ts';
import { defineLesson, END, type SceneOf } from '../lesson.ts';
import { graphMenu, slider } from '../parts/controls.ts';
import { curvesView } from '../parts/curves.ts';
import { equation, fixed } from '../parts/formula.ts';
import { meter, readingsView } from '../parts/readings.ts';
import '../parts/sketch-pad.ts';

type Scene = SceneOf<State, typeof trace>;

/** Scores that change less than this have settled, as far as three decimals show. */
const SETTLED = 1e-3;
/** Below this, a change is rounding noise. */
const LEAST_CHANGE = 1e-6;

const chosenNode = ({ state, frame }: Scene) => Math.min(state.chosen, frame.scores.length - 1);

function caption({ trace: { frames, bipartite, parts }, frame, step }: Scene): string {
  const shape = `The graph is ${bipartite ? '' : 'not '}bipartite${parts > 1 ? `, and in ${parts} parts` : ''}.`;
  if (!frame.step) return `Every node starts with the same score. ${shape}`;
  if (largest(frame.scores) === 0) return 'With no links, nothing is passed on, and every score is zero.';
  if (frame.step.change < SETTLED) return `The scores have settled. ${shape}`;
  const swings =
    step > 1 && frame.scores.every((score, node) => Math.abs(score - frames[step - 2]!.scores[node]!) < SETTLED / 100);
  return `${swings ? 'The scores swing between two states.' : 'The scores are still changing.'} ${shape}`;
}

function picture(scene: Scene) {
  const { state, frame, trace, change } = scene;
  const top = Math.max(...trace.frames.map(({ scores }) => largest(scores))) || 1;
  const chosen = chosenNode(scene);
  const looks = Array.from(frame.scores, (score, node) => ({
    color: `color-mix(in srgb, var(--accent) ${(100 * score) / top}%, var(--edge))`,
    size: 0.75 + (1.05 * score) / top,
    note: fixed(score),
    isMarked: node === chosen,
  }));
  const rows = Array.from(frame.scores, (score, node) => ({
    name: html`<button
      class="link"
      aria-label="Show the sum of ${nameOf(node)}"
      @click=${() => change({ chosen: node })}
    >
      ${nameOf(node)}
    </button>`,
    cells: [trace.neighbours[node]!.length, fixed(score, 3), meter(score / top)],
    isCurrent: node === chosen,
  }));

  return html`<f-sketch-pad
      .sketch=${state.graph}
      .looks=${looks}
      @draw=${({ detail }: CustomEvent<Sketch>) => change({ graph: detail })}
      @choose=${({ detail }: CustomEvent<number>) => change({ chosen: detail })}
    ></f-sketch-pad>
    <div class="tall-table">${readingsView('Scores', ['Node', 'Links', 'Score x'], rows)}</div>`;
}

function formula(scene: Scene) {
  const {
    state,
    trace,
    frame: { step, scores },
  } = scene;
  const node = chosenNode(scene);
  const name = nameOf(node);
  const score = fixed(scores[node]!, 3);
  const received = fixed(step?.received[node] ?? 0, 3);
  const before = (other: number) => fixed(trace.frames[scene.step - 1]?.scores[other] ?? 0, 3);
  const overNeighbours = (term: (other: number) => string) => trace.neighbours[node]!.map(term).join(' + ') || '0';
  if (state.method === 'pagerank') {
    const terms = overNeighbours((other) => `${before(other)} / ${trace.neighbours[other]!.length}`);
    return html`${equation(`Collect from ${name}’s neighbours j`, `y_${name} = d · Σ x_j / links_j`, step && [`${state.damping} · (${terms})`, received])}
      ${equation('Share out the rest', `x_${name} ← y_${name} + (1 − Σ y) / n`, step && [`${received} + ${fixed(step.share, 3)}`, score])}
      <p class="footnote">The scores always add up to 1. Press a letter in the table to see that node’s sum.</p>`;
  }
  const terms = `${overNeighbours(before)} + ${state.shift} · ${before(node)}`;
  return html`${equation(`Add up ${name}’s neighbours j`, `y_${name} = Σ x_j + s · x_${name}`, step && [terms, received])}
    ${equation('Scale to length 1', `x_${name} ← y_${name} / ‖y‖`, step && [`${received} / ${fixed(step.length, 3)}`, score])}
    ${equation('Estimate the eigenvalue', 'λ ≈ ‖y‖ − s', step && [`${fixed(step.length, 3)} − ${state.shift}`, fixed(step.length - state.shift, 3)])}
    <p class="footnote">Press a letter in the table to see that node’s sum.</p>`;
}

function chart({ trace, frame, step }: Scene) {
  const values = trace.frames.map((other) => Math.max(LEAST_CHANGE, other.step?.change ?? NaN));
  const curve = { label: '‖x − x before‖', values, reading: fixed(frame.step?.change ?? NaN, 4) };
  const y = {
    type: 'log' as const,
    domain: [LEAST_CHANGE, 2],
    nice: false,
    ticks: [1e-6, 1e-4, 1e-2, 1],
    tickFormat: (tick: number) => (tick < SETTLED ? tick.toExponential() : tick),
  };
  return curvesView('Change in one step', [curve], step, { x: { label: 'Step' }, y });
}

export const power = defineLesson({
  id: 'power',
  title: 'Power iteration',
  summary: 'Draw a network and watch influence flow along it. See when it never settles, and what damping does.',
  emblem:
    'M9 12a3.5 3.5 0 1 0 7 0 3.5 3.5 0 0 0-7 0M3 5a1.5 1.5 0 1 0 3 0 1.5 1.5 0 0 0-3 0M3 19a2 2 0 1 0 4 0 2 2 0 0 0-4 0M18.5 4.5a1.5 1.5 0 1 0 3 0 1.5 1.5 0 0 0-3 0M5.7 6l4.2 3.7M6.5 17.6l3.4-3.2M15 9.5l4-4M4.5 6.5 5 17',
  schema,
  unit: 'Step',
  pace: 2,
  guide: [
    {
      text: 'Press Step. Each node takes the sum of its neighbours’ scores. Play on until nothing changes: that is the eigenvector.',
    },
    { text: 'Draw. Press an empty spot to add a node, and two nodes to link them. Can you make G the most central?' },
    {
      text: 'Play the star. It is bipartite: every link joins two sides, so the scores cross over and back.',
      setup: { graph: GRAPHS.Star },
    },
    {
      text: 'Switch to PageRank, and move the damping. It is the share of a score that follows the links.',
      setup: { graph: GRAPHS.Star, method: 'pagerank', damping: 1, step: END },
    },
  ],
  questions: [
    {
      ask: 'Find two ways to make the star’s eigenvector settle.',
      answer:
        'Link two leaves, or raise the shift. The star has the eigenvalues 2 and −2, and neither outgrows the other. A triangle breaks that tie. So does a shift of 1, which makes them 3 and −1 and leaves the eigenvectors as they are.',
      setup: { graph: GRAPHS.Star, shift: 1, step: END },
    },
    {
      ask: 'On the islands, what eigenvector score does the triangle get? And what PageRank?',
      answer:
        'Zero. Its scores double each step while the other island’s triple, so the scaling wipes it out. PageRank gives every node 1/7: no score leaves its island.',
      setup: { graph: GRAPHS.Islands, step: END },
    },
    {
      ask: 'Does PageRank on the star settle sooner with a damping of 0.85, or of 0.5? At what price?',
      answer:
        'The change shrinks by the damping each step, so 0.5 settles in 10 steps and 0.85 in 41. But the links then count for less: the hub falls from 0.48 to 0.40.',
      setup: { graph: GRAPHS.Star, method: 'pagerank', damping: 0.5, step: 10 },
    },
  ],
  controls: (panel) => [
    graphMenu(GRAPHS, panel.state.graph, (graph) => panel.change({ graph })),
    menu(
      'Method',
      [
        ['eigenvector', 'Eigenvector'],
        ['pagerank', 'PageRank'],
      ],
      panel.state.method,
      (method) => panel.change({ method: method as State['method'] }),
    ),
    panel.state.method === 'pagerank'
      ? slider(panel, 'damping', 'Damping d', 0.05)
      : slider(panel, 'shift', 'Shift s', 0.1),
  ],
  caption,
  picture,
  formula,
  chart,
});
