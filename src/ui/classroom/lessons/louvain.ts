import { html, svg } from 'lit';
import { GRAPHS, schema, type State } from '../../../classroom/lessons/louvain/state.ts';
import type { Option, trace } from '../../../classroom/lessons/louvain/trace.ts';
import { nameOf, type Sketch } from '../../../classroom/lessons/sketch.ts';
import { plural } from '../../../core/text.ts';
import { categoryColor } from '../../../draw/palette.ts';
import { defineLesson, END, type SceneOf } from '../lesson.ts';
import { graphMenu, slider } from '../parts/controls.ts';
import { curvesView } from '../parts/curves.ts';
import { counted, equation, fixed } from '../parts/formula.ts';
import { lineBetween } from '../parts/graph.ts';
import { colorKey, readingsView } from '../parts/readings.ts';
import '../parts/sketch-pad.ts';

type Scene = SceneOf<State, typeof trace>;

const MOST_NAMED = 6;

const listed = (nodes: number[]) =>
  nodes.slice(0, MOST_NAMED).map(nameOf).join('') + (nodes.length > MOST_NAMED ? '…' : '');
const gainOf = ({ state, trace, frame }: Scene, { links, strength }: Option) =>
  links - (state.resolution * frame.visit!.strength * strength) / (2 * trace.links || 1);

/** A colour for each community. Those that last longest get the most distinct ones. */
function colorsOf({ frames }: Scene['trace']): (community: number) => string {
  const order = [...new Set(frames.toReversed().flatMap(({ communityOf }) => communityOf))];
  return (community) => categoryColor(order.indexOf(community));
}

function caption({ frame: { visit, level, communities }, step, trace }: Scene): string {
  if (!visit) {
    return level === 1
      ? 'Every node starts as a community of its own.'
      : `No node gains by moving. Level ${level} merges each community into one node: ${plural(communities, 'node')}.`;
  }
  const { isOwn, members } = visit.options.find(({ isTaken }) => isTaken)!;
  const move = isOwn ? 'stays where it is' : members.length > 0 ? `joins ${listed(members)}` : 'leaves, to be alone';
  const end =
    step === trace.frames.length - 1 ? ` Nothing merges any more, so Louvain stops with ${counted(communities)}.` : '';
  return `Level ${level}: ${listed(visit.members)} ${move}.${end}`;
}

function picture(scene: Scene) {
  const {
    state: { graph },
    frame: { groupOf, communityOf, visit, level },
    change,
  } = scene;
  const colorOf = colorsOf(scene.trace);
  const looks = communityOf.map((community, node) => ({
    color: communityOf.filter((other) => other === community).length > 1 ? colorOf(community) : undefined,
    isMarked: visit?.members.includes(node),
  }));
  const clouds = [...new Set(level > 1 ? groupOf : [])].map((group) => {
    const places = graph.places.filter((_, node) => groupOf[node] === group);
    const lines = places.flatMap((from, at) => places.slice(at).map((to) => lineBetween(from, to)));
    return svg`<g class="cloud" style="--color: ${colorOf(communityOf[groupOf.indexOf(group)]!)}">${lines}</g>`;
  });
  const rows = visit?.options.map((option) => ({
    name: html`${colorKey(looks[option.members[0]!]?.color ?? 'var(--edge)')}${option.members.length > 0 ? `${option.isOwn ? 'Stay with' : 'Join'} ${listed(option.members)}` : 'Be alone'}`,
    cells: [option.links, option.strength, fixed(gainOf(scene, option))],
    isCurrent: option.isTaken,
  }));
  return html`<f-sketch-pad
      .sketch=${graph}
      .looks=${looks}
      .backdrop=${clouds}
      @draw=${({ detail }: CustomEvent<Sketch>) => change({ graph: detail })}
    ></f-sketch-pad>
    ${rows ? readingsView(`The choices of ${listed(visit!.members)}, with d = ${visit!.strength}`, ['Choice', 'Links w', 'Degree D', 'Gain'], rows) : html`<p class="empty">Step to see a node weigh its choices.</p>`}`;
}

function formula(scene: Scene) {
  const {
    state: { resolution },
    frame: { visit, inside, squares, modularity },
    trace: { links },
  } = scene;
  const taken = visit?.options.find(({ isTaken }) => isTaken);
  return html`${equation('Gain of a choice', 'w − γ · d · D / 2m', links > 0 && taken && [`${taken.links} − ${resolution} · ${visit!.strength} · ${taken.strength} / ${2 * links}`, fixed(gainOf(scene, taken))])}
    ${equation('Modularity', 'Q = links inside / m − γ · Σ D^2 / (2m)^2', links > 0 && [`${inside} / ${links} − ${resolution} · ${squares} / ${2 * links}^2`, fixed(modularity, 3)])}
    <p class="footnote">
      The graph has m links. The node has degree d, and w of its links lead to the community. D adds up the degrees of a
      community’s members; in a gain, it leaves the node out. A move raises Q by the difference in gain, over m.
    </p>`;
}

function chart({ trace, frame, step }: Scene) {
  const curve = {
    label: `${counted(frame.communities)}, Q`,
    values: trace.frames.map(({ modularity }) => modularity),
    reading: fixed(frame.modularity, 3),
  };
  return curvesView('Modularity', [curve], step, { x: { label: 'Step' } });
}

export const louvain = defineLesson({
  id: 'louvain',
  title: 'Louvain, step by step',
  summary:
    'Each node joins the neighbours that suit it best. Then communities merge into nodes, and it all starts again.',
  emblem:
    'M2 8a5.5 5.5 0 1 0 11 0A5.5 5.5 0 0 0 2 8M12 17a5 5 0 1 0 10 0 5 5 0 0 0-10 0M5 7l4-1.5.5 4.5zM15 15.5l4.5.5-2.5 3.5zM9.5 10l5.5 5.5',
  schema,
  unit: 'Step',
  pace: 1.5,
  guide: [
    {
      text: 'Press Step. A node compares its links to each community with what chance would give, and takes the best gain.',
    },
    {
      text: 'Play on. When no node wants to move, each community becomes one node, shown as a cloud, and those move in turn.',
    },
    { text: 'At the end, move the resolution γ. It is the price of joining a large community.', setup: { step: END } },
    { text: 'Draw links between two groups. How many does it take to change the answer?' },
  ],
  questions: [
    {
      ask: 'Can a step ever lower the modularity?',
      answer:
        'No. Staying is always one of the choices, so the curve only rises or stays flat. That is why Louvain ends, and also why it can miss the best division.',
    },
    {
      ask: 'On the ring of six triangles, each triangle is a community. Is it the same with ten?',
      answer:
        'No: neighbouring triangles merge. Each has a degree of 8, so the gain of a merger is 1 − 8 · 8 / 2m, which is positive once m passes 32. This is the resolution limit. A resolution of 1.5 finds all ten.',
      setup: { graph: GRAPHS['Ring of ten triangles'], step: END },
    },
    {
      ask: 'Does the order of the visits matter?',
      answer:
        'It can. The three groups come out the same in every order, but on the ring of ten the order decides which triangles pair up.',
      setup: { graph: GRAPHS['Ring of ten triangles'], seed: 2, step: END },
    },
  ],
  controls: (panel) => [
    graphMenu(GRAPHS, panel.state.graph, (graph) => panel.change({ graph })),
    slider(panel, 'resolution', 'Resolution γ', 0.1),
    slider(panel, 'seed', 'Order of visits'),
  ],
  caption,
  picture,
  formula,
  chart,
});
