import { html } from 'lit';
import { formatScore } from '../../core/text.ts';
import type { NodeRow } from '../../network/explorer.ts';

export const nameOf = ({ id, label }: { id: string; label?: string }) => label ?? id;

/** A node's name, which selects it. */
export function nodeButton(row: { id: string; label?: string }, select: () => void) {
  return html`<button class="link plain" title=${nameOf(row)} @click=${select}>${nameOf(row)}</button>`;
}

/** Blank for the moment in which a row is older than its score. */
export const scoreOf = ({ scores }: NodeRow, id: string) => (id in scores ? formatScore(scores[id]!) : '');
