import { html } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { POSTS, schema, type State, TOPICS } from '../../../classroom/lessons/ants/state.ts';
import type { Frame, trace } from '../../../classroom/lessons/ants/trace.ts';
import { nameOf } from '../../../classroom/lessons/sketch.ts';
import { sum } from '../../../core/columns.ts';
import { percent } from '../../../core/text.ts';
import { categoryColor } from '../../../draw/palette.ts';
import { TOUR_STEPS } from '../../../posts/hdao-pfec/ants.ts';
import { LEAST_PHEROMONE, MOST_PHEROMONE } from '../../../posts/hdao-pfec/colony.ts';
import { defineLesson, END, type SceneOf } from '../lesson.ts';
import { slider } from '../parts/controls.ts';
import { curvesView } from '../parts/curves.ts';
import { equation, fixed } from '../parts/formula.ts';
import { lineBetween, placed } from '../parts/graph.ts';
import { colorKey, meter, readingsView } from '../parts/readings.ts';

type Scene = SceneOf<State, typeof trace>;

const placeOf = (post: number) => POSTS[post]!.place;
const colorOf = (post: number) => categoryColor(POSTS[post]!.topic);
/** The share of links that hold more than the least pheromone. */
const inUse = ({ pheromone }: Frame) =>
  pheromone.filter((own) => own > 1.05 * LEAST_PHEROMONE).length / pheromone.length;

/** The links from the chosen post, with the chance that its ant takes each one first. */
function choices({ state, trace, frame }: Scene) {
  const own = trace.links.map((link, at) => ({ ...link, at })).filter(({ from }) => from === state.chosen);
  const total = sum(own.map(({ at }) => frame.appeal[at]!));
  return own.map((link) => ({ ...link, total, chance: frame.appeal[link.at]! / total }));
}

/** The link that the formulas follow: the one that the ant took first, or else the likeliest. */
function followed(scene: Scene) {
  const own = choices(scene);
  const first = scene.frame.round?.paths[scene.state.chosen]![1];
  return own.find(({ to }) => to === first) ?? own.toSorted((a, b) => b.chance - a.chance)[0]!;
}

function caption({ state: { chosen }, frame: { round } }: Scene): string {
  if (!round) return 'Posts that share a word are linked, and every link starts with a pheromone of 1.';
  return `The ant from ${nameOf(chosen)} walked ${round.paths[chosen]!.map(nameOf).join(' → ')}, and left ${fixed(round.deposits[chosen]!)} on each link.`;
}

function antView(path: number[]) {
  const stops = Array.from({ length: TOUR_STEPS + 1 }, (_, step) => placeOf(path[step] ?? path.at(-1)!));
  return html`<i
    class="ant"
    style=${stops.map(([x, y], step) => `--stop-${step}: ${y}% auto auto ${x}%`).join('; ')}
  ></i>`;
}

function picture(scene: Scene) {
  const {
    state: { chosen },
    trace: { links },
    frame: { pheromone, round },
    step,
    change,
  } = scene;
  const trails = links.map(({ from, to }, at) => {
    if (from > to) return;
    const both = (pheromone[at]! + pheromone[links.findIndex((back) => back.from === to && back.to === from)]!) / 2;
    const stroke = POSTS[from]!.topic === POSTS[to]!.topic ? colorOf(from) : 'var(--muted)';
    return lineBetween(placeOf(from), placeOf(to), `stroke: ${stroke}; stroke-width: ${3.4 * both}; opacity: 0.7`);
  });
  const tour = round?.paths[chosen] ?? [];
  const rows = choices(scene).map(({ to, at, cosine, chance }) => ({
    name: html`${colorKey(colorOf(to))}<b>${nameOf(to)}</b> ${POSTS[to]!.text}`,
    cells: [fixed(pheromone[at]!), fixed(cosine), `${fixed(100 * chance, 0)}%`, meter(chance)],
    isCurrent: at === followed(scene).at,
  }));
  return html`<div>
      <div class="board" role="group" aria-label="Posts">
        <svg aria-hidden="true">
          ${trails} ${tour.slice(1).map((post, at) => lineBetween(placeOf(tour[at]!), placeOf(post), '', 'tour'))}
        </svg>
        ${keyed(step, round?.paths.map(antView))}
        ${POSTS.map(
          ({ text, place }, post) =>
            html`<button
              class="node ${post === chosen ? 'marked' : ''}"
              style="${placed(place)}; --color: ${colorOf(post)}"
              title=${text}
              aria-label="Post ${nameOf(post)}: ${text}"
              aria-pressed=${post === chosen}
              @click=${() => change({ chosen: post })}
            >
              ${nameOf(post)}
            </button>`,
        )}
      </div>
      <p class="legend">
        ${TOPICS.map((topic, at) => html`<span>${colorKey(categoryColor(at))}${topic}</span>`)}<span
          >Synthetic posts. Width is pheromone; dots are the tour.</span
        >
      </p>
    </div>
    ${readingsView(`Where next from ${nameOf(chosen)}, “${POSTS[chosen]!.text}”?`, ['Post', 'τ', 'η', 'Chance'], rows)}`;
}

function formula(scene: Scene) {
  const {
    state: { alpha, beta, evaporation, chosen },
    frame: { pheromone, round },
    trace,
    step,
  } = scene;
  const { at, to, cosine, total, chance } = followed(scene);
  const link = `${nameOf(chosen)} → ${nameOf(to)}`;
  const deposit = round?.deposits[chosen] ?? 1;
  const renewal =
    round &&
    `${fixed(1 - evaporation)} · ${fixed(trace.frames[step - 1]!.pheromone[at]!)} + ${evaporation} · ${fixed(round.laid[at]!)} / ${fixed(round.meanLaid)}`;
  return html`${equation('Deposit', '1 / (1 − mean likeness to home)', round && [`1 / (1 − ${fixed(1 - 1 / deposit)})`, fixed(deposit)])}
    ${equation(`Renew ${link}`, 'τ ← clip[(1 − ρ) · τ + ρ · deposits / their mean]', round && [`clip[${renewal}]`, fixed(pheromone[at]!)])}
    ${equation(`Next chance of ${link}`, 'τ^α · η^β / Σ τ^α · η^β', [`${fixed(pheromone[at]!)}^{${alpha}} · ${fixed(cosine)}^{${beta}} / ${total.toPrecision(3)}`, fixed(chance)])}
    <p class="footnote">
      Likeness η is the share of words in common. Clipping keeps τ between ${LEAST_PHEROMONE} and ${MOST_PHEROMONE}, and
      each way along a link has its own. A link is in use while its τ is above the least. An ant never turns straight
      back.
    </p>`;
}

function chart({ trace, frame, step }: Scene) {
  const curve = (label: string, share: (frame: Frame) => number) => ({
    label,
    values: trace.frames.map(share),
    reading: percent(share(frame)),
  });
  const curves = [curve('Within topics', ({ withinTopics }) => withinTopics), curve('Links in use', inUse)];
  return curvesView('Where the pheromone lies', curves, step, {
    x: { label: 'Round' },
    y: { domain: [0, 1], tickFormat: '%' },
  });
}

export const ants = defineLesson({
  id: 'ants',
  title: 'Ants and pheromone',
  summary: 'Ants that know no topics wander between posts. Their trails come to mark the topics out.',
  emblem:
    'M9.5 17a2.5 4 0 1 0 5 0 2.5 4 0 0 0-5 0M10.5 11a1.5 2 0 1 0 3 0 1.5 2 0 0 0-3 0M10 7a2 2 0 1 0 4 0 2 2 0 0 0-4 0M11 5 9 2.5M13 5l2-2.5M10.5 10.5 7 9.5 5.5 7M13.5 10.5l3.5-1L18.5 7M10.5 11.5 4.5 13M13.5 11.5l6 1.5M10.5 12.5 7 16l-1 4M13.5 12.5 17 16l1 4',
  schema,
  unit: 'Round',
  pace: 0.9,
  guide: [
    {
      text: `Press Step. An ant leaves every post and takes ${TOUR_STEPS} links. The closer it stays to its own post’s words, the more pheromone it leaves.`,
    },
    { text: 'Press a post to follow its ant. Move β, and watch the chances in the table shift towards similar posts.' },
    { text: 'Play. The grey links between topics fade, though no ant knows the topics.' },
    { text: 'At the end, move α and the evaporation, and compare the two curves.', setup: { step: END } },
  ],
  questions: [
    {
      ask: 'Set α to 4. Why is more trust in pheromone not better?',
      answer:
        'The ants repeat their first lucky tours. Only about a fifth of the links stay in use, against about half at α = 1, so most links within a topic look as poor as those between topics.',
      setup: { alpha: 4, step: END },
    },
    {
      ask: 'With β = 0 the ants ignore likeness when they choose. Do they still find the topics?',
      answer:
        'Yes, though less sharply. A tour that stays near home still leaves more pheromone, and later ants follow it.',
      setup: { beta: 0, step: END },
    },
    {
      ask: 'What do the trails remember at an evaporation of 1? And of 0?',
      answer:
        'At 1, only the last round, so they flicker. At 0 they never change: in this colony new pheromone only replaces what has evaporated.',
      setup: { evaporation: 1, step: 10 },
    },
  ],
  controls: (panel) => [
    slider(panel, 'alpha', 'Pheromone α', 0.25),
    slider(panel, 'beta', 'Likeness β', 0.25),
    slider(panel, 'evaporation', 'Evaporation ρ', 0.05),
    slider(panel, 'seed', 'Random walk'),
  ],
  caption,
  picture,
  formula,
  chart,
});
