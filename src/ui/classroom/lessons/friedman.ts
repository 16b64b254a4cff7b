import { html } from 'lit';
import { schema, type State } from '../../../classroom/lessons/friedman/state.ts';
import type { trace } from '../../../classroom/lessons/friedman/trace.ts';
import { sum } from '../../../core/columns.ts';
import { plural } from '../../../core/text.ts';
import { defineLesson, END, type SceneOf } from '../lesson.ts';
import { moveInTable, numberCell, shade, withCell } from '../parts/cells.ts';
import { slider } from '../parts/controls.ts';
import { chartView } from '../parts/curves.ts';
import { equation, fixed } from '../parts/formula.ts';

type Scene = SceneOf<State, typeof trace>;

const AUTHORS = ['Ada', 'Ben', 'Cleo', 'Dev', 'Eva', 'Finn', 'Gus', 'Hana'];
const WORDS = ['bus', 'rain', 'cake', 'goal', 'park'];
const COUNT = { pattern: '\\d{1,2}', digits: 2, hint: 'Type a count from 0 to 99.' };
const LEVEL = 0.05;

const { counts: FIRST_COUNTS } = schema.parse({});
const formatP = (p: number) => (p < 1e-4 ? p.toExponential(1) : fixed(p, 4));

function caption({ frame: { p }, step }: Scene): string {
  if (step === 0) return 'Do these authors agree on which words they use most? Each step ranks one author’s counts.';
  const verdict =
    p < LEVEL ? 'Chance seldom gives rank sums so unequal' : 'Chance could well give rank sums like these';
  return `${plural(step, 'author')} ranked. ${verdict}: p = ${formatP(p)}.`;
}

function picture({ state, trace: { ranks }, frame, step, change }: Scene) {
  const words = WORDS.slice(0, frame.rankSums.length);
  const middle = (words.length + 1) / 2;
  const table = (title: unknown, cell: (author: number, word: number) => unknown, foot?: unknown) =>
    html`<div>
      <table class="cells" @keydown=${moveInTable}>
        <caption>
          ${title}
        </caption>
        <thead>
          <tr>
            <td></td>
            ${words.map((word) => html`<th scope="col">${word}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${ranks.map(
            (_, author) =>
              html`<tr>
                <th scope="row" class=${author === step - 1 ? 'current' : ''}>${AUTHORS[author]}</th>
                ${words.map((_, word) => cell(author, word))}
              </tr>`,
          )}
        </tbody>
        ${foot}
      </table>
    </div>`;
  const countCell = (author: number, word: number) =>
    html`<td style=${shade(0)}>
      ${numberCell(
        `${AUTHORS[author]}’s count of ${WORDS[word]}`,
        [author, word],
        String(state.counts[author]![word]),
        COUNT,
        (count) => change({ counts: withCell(state.counts, author, word, count) }),
      )}
    </td>`;
  function rankCell(author: number, word: number) {
    const rank = ranks[author]![word]!;
    const isTied = ranks[author]!.filter((other) => other === rank).length > 1;
    // Ranks that are not yet counted show in small type, so that an edit has an effect at any step.
    return author < step
      ? html`<td style=${shade((rank - middle) / (middle - 1))}>
          <span class="cell ${isTied ? 'tied' : ''}">${rank}</span>
        </td>`
      : html`<td><small class="cell">${rank}</small></td>`;
  }
  const sums = html`<tfoot>
    <tr>
      <th scope="row">Sum R</th>
      ${frame.rankSums.map((total) => html`<td><span class="cell">${total}</span></td>`)}
    </tr>
  </tfoot>`;
  return html`<div class="side-by-side from-top">
    ${table(html`Word counts <small>Synthetic. Type over them.</small>`, countCell)}
    ${table(html`Ranks r <small>Ties share their mean rank.</small>`, rankCell, sums)}
  </div>`;
}

function formula({ frame: { rankSums, squares, statistic, p }, step: authors }: Scene) {
  const words = rankSums.length;
  const expected = (authors * (words + 1)) / 2;
  const gaps = rankSums.map((total) => Math.abs(total - expected));
  const spread = sum(gaps.map((gap) => gap ** 2));
  const untied = (authors * words * (words ** 2 - 1)) / 12;
  const ranked = authors > 0;
  return html`${equation('Rank sum by chance', 'E = n · (k + 1) / 2', ranked && [`${authors} · ${words + 1} / 2`, `${expected}`])}
    ${equation('Spread of the sums', 'S = Σ (R − E)^2', ranked && [gaps.map((gap) => `${gap}^2`).join(' + '), `${spread}`])}
    ${equation('Spread of the ranks', 'V = n · k · (k^2 − 1) / 12 − ties', ranked && [`${untied} − ${untied - squares}`, `${squares}`])}
    ${equation('Statistic', 'χ^2 = (k − 1) · S / V', ranked && [`${words - 1} · ${spread} / ${squares}`, fixed(statistic, 3)])}
    <p class="footnote">
      n authors, k words. Each run of t tied counts adds (t³ − t) / 12 to “ties”.
      ${ranked && squares === 0 ? 'With every count tied, the statistic is taken as 0.' : `p = ${formatP(p)} is an approximation, and a rough one for so few authors.`}
    </p>`;
}

function chart({ trace: { tail }, frame }: Scene) {
  const legend = [
    { label: 'p', reading: formatP(frame.p) },
    { label: 'Usual level', reading: `${LEVEL}` },
  ];
  const channels = { x: 'statistic', y: 'p' };
  return chartView('Chance of a statistic this large', legend, (plot) => ({
    x: {
      label: `χ², with ${plural(frame.rankSums.length - 1, 'degree')} of freedom`,
      labelAnchor: 'center',
      labelArrow: 'none',
      ticks: 6,
    },
    y: { label: null, grid: true, ticks: 4 },
    marks: [
      plot.ruleY([LEVEL], { stroke: 'var(--highlight)', strokeWidth: 2 }),
      plot.line(tail, { ...channels, stroke: 'var(--accent)', strokeWidth: 3 }),
      plot.dot([frame], { ...channels, fill: 'var(--accent)', stroke: 'var(--surface)', r: 8 }),
    ],
  }));
}

export const friedman = defineLesson({
  id: 'friedman',
  title: 'The Friedman test',
  summary: 'Turn word counts into ranks, settle the ties, and ask whether authors agree more than chance would.',
  emblem: 'M3 20h18M4.5 20v-7h5v7M9.5 20V5h5v15M14.5 20V10h5v10',
  schema,
  unit: 'Author',
  pace: 1,
  guide: [
    { text: 'Press Step. Ada’s counts become ranks, from 1 for the word she uses least.' },
    { text: 'Step again. Ben uses two words equally often, so they share the ranks 3 and 4.' },
    { text: 'Play to the end. If the authors had no favourites in common, the rank sums would be about equal.' },
    { text: 'Change some counts, and try to push p above 0.05.', setup: { step: END } },
  ],
  questions: [
    {
      ask: 'Change Ada’s 7 to 99. What happens to the statistic?',
      answer:
        'Nothing. It was her largest count already, so her ranks stay. One busy author cannot outvote the others.',
      setup: { counts: withCell(FIRST_COUNTS, 0, 0, 99), step: END },
    },
    {
      ask: 'How large can the statistic get with 6 authors and 4 words?',
      answer: 'It reaches n · (k − 1) = 18, when all authors put the words in the same order.',
      setup: { counts: FIRST_COUNTS.map(() => [4, 3, 2, 1, 0]), step: END },
    },
    {
      ask: 'Give Finn the same count for every word. What does he add to the test?',
      answer:
        'Nothing. He raises every sum by the same 2.5 and adds nothing to V, so the statistic is that of the first five authors, 9.818.',
      setup: { counts: FIRST_COUNTS.with(5, [2, 2, 2, 2, 2]), step: END },
    },
  ],
  controls: (panel) => [slider(panel, 'authors', 'Authors'), slider(panel, 'words', 'Words')],
  caption,
  picture,
  formula,
  chart,
});
