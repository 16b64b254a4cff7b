import { html } from 'lit';
import { formatScore } from '../../core/text.ts';
import type { NodeRow } from '../../network/explorer.ts';
import type { Ranking } from '../../network/summary.ts';

export const NO_NODES = html`<p class="empty">No node passes the filter.</p>`;

export const nameOf = ({ id, label }: { id: string; label?: string }) => label ?? id;

/** A node's name, which selects it. */
export function nodeButton(row: { id: string; label?: string }, select: () => void) {
  return html`<button class="link plain" title=${nameOf(row)} @click=${select}>${nameOf(row)}</button>`;
}

export type ShownScore = Pick<Ranking, 'id' | 'label' | 'isEstimate'>;

/** Blank for the moment in which a row is older than its score. */
export const scoreOf = ({ scores }: NodeRow, { id, isEstimate }: ShownScore) =>
  id in scores ? `${isEstimate ? '≈ ' : ''}${formatScore(scores[id]!)}` : '';

/** The scores that have an answer. */
export const answered = (rankings: Ranking[]) => rankings.filter(({ top }) => top.length > 0);
