import { html, nothing } from 'lit';
import { formatCount, plural } from '../../core/text.ts';
import { wordsFor } from '../../io/content/ratings/words.ts';
import { describeColumns } from '../../io/roles/plan.ts';
import type { Run } from '../run.ts';
import { sizesOf } from '../sizes.ts';
import type { Workspace } from '../workspace.ts';
import { READING } from './reading-view.ts';
import type { FrameParts, Remark } from './view.ts';

/** Rows that are left out for these reasons are no sign of a wrong reading. */
const EXPECTED = /not rated|off the scale|links to itself|adds up to nothing/;

const action = (label: string, act: () => void) =>
  html`<button class="link underlined" @click=${act}>${label}</button>`;

/** Every decision that the reader took. The network's own switch tells of its direction. */
function readersRemarks(workspace: Workspace, run: Run): Remark[] {
  const { request, network, posts } = run;
  const inspection = run.inspection!;
  const { rows, rejections, format, columns } = inspection;
  const review = (label: string) => action(label, () => workspace.turnTo(READING));
  const otherKinds = html`
    ${action(`It holds ${network ? 'ratings' : 'links'}`, () => workspace.openAs(network ? 'ratings' : 'network', request.file))}
    · ${action('It holds posts', () => workspace.openAs('posts', request.file))} ·
  `;
  const remarks = inspection.notes
    .filter(({ option }) => option !== 'directed')
    .map(({ text, option, unsure }): Remark => {
      const others = option === 'as' && unsure && !posts ? otherKinds : nothing;
      return { text: html`${text} ${others} ${option ? review('Review') : nothing}`, unsure };
    });
  if (rejections.some(({ reason }) => !EXPECTED.test(reason))) {
    const text = `${formatCount(rows.rejected)} of ${plural(rows.read, 'row')} could not be used.`;
    remarks.push({ text: html`${text} ${review('Review')}`, unsure: true });
  }
  if (format.layout !== 'rows') return remarks;
  const isCounts = inspection.kind === 'ratings' && inspection.implicit;
  const roles = describeColumns(columns, format.header, isCounts ? { ...wordsFor(inspection), rating: 'count' } : {});
  return [{ text: html`Read as ${roles}. ${review('Change')}` }, ...remarks];
}

/** One line with the file's sizes, which unfolds into all that there is to say of its reading. */
export function notesLine(workspace: Workspace, run: Run, { facts = [], notes = [] }: FrameParts) {
  const remarks = [...readersRemarks(workspace, run), ...notes];
  const doubts = remarks.filter(({ unsure }) => unsure);
  const sizes = html`<span class="sizes">${[...sizesOf(run), ...facts].join(' · ')}</span>`;
  if (remarks.length === 0) return html`<p class="file notes">${sizes}</p>`;
  const count = doubts.length > 0 ? `${plural(doubts.length, 'thing')} to check` : plural(remarks.length, 'note');
  return html`<details class="file notes">
    <summary>${sizes} <span class="count ${doubts.length > 0 ? 'unsure' : ''}">${count}</span></summary>
    <ul aria-label="Notes">
      ${[...doubts, ...remarks.filter(({ unsure }) => !unsure)].map(
        ({ text, unsure }) => html`<li class=${unsure ? 'unsure' : ''}>${text}</li>`,
      )}
    </ul>
  </details>`;
}
