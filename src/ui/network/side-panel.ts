import { html, nothing } from 'lit';
import { formatCount, plural } from '../../core/text.ts';
import type { NetworkResults } from '../../jobs/network/results.ts';
import type { NodeRow } from '../../network/explorer.ts';
import { icon } from '../parts/icons.ts';
import { listRow, swatch } from '../parts/lists.ts';
import { nameOf, nodeButton, scoreOf } from './names.ts';
import type { Explore } from './state.ts';

type Detail = ReturnType<NetworkResults['detail']>;

const WAYS = { in: 'links here', out: 'is linked to', both: 'both ways' };

function nodeRow(state: Explore, row: NodeRow, detail = '') {
  const name = html`${swatch(row.color)}${nodeButton(row, () => state.reveal(row.node))}`;
  return listRow(name, detail, html`<span class="figure">${scoreOf(row, state.ranking.id)}</span>`);
}

/** The most central of the nodes shown. */
export function leadersView(state: Explore, rows: NodeRow[]) {
  const { ranking, network } = state;
  const isLead = ranking.id === network.lead?.measure;
  return html`
    <header>
      <h2>Most central by ${ranking.label}</h2>
      <small>${ranking.about}</small>
    </header>
    ${
      rows.length > 0
        ? html`<ol class="list ranked" aria-label="Most central">
            ${rows.map((row) => nodeRow(state, row))}
          </ol>`
        : html`<p class="empty">No node passes the filter.</p>`
    }
    <p class="footnote">${isLead ? network.lead!.why : nothing} ${ranking.note}</p>
    ${
      ranking.id === 'personalized'
        ? html`<p class="footnote">
            It starts from ${plural(network.from.length, 'chosen node')}.
            <button class="link underlined" @click=${() => state.personalize([])}>Forget them</button>
          </p>`
        : nothing
    }
  `;
}

function actions(state: Explore, { id }: Detail) {
  const { around } = state.view.filter ?? {};
  const { from } = state.network;
  const near = (steps: number, label: string) => {
    const isOn = around?.node === id && around.steps === steps;
    return html`<button
      class="button"
      aria-pressed=${isOn}
      @click=${() => state.show({ filter: { around: isOn ? undefined : { node: id, steps } } })}
    >
      ${label}
    </button>`;
  };
  async function rankFromHere(): Promise<void> {
    await state.personalize(from.includes(id) ? from.filter((other) => other !== id) : [...from, id]);
    state.select();
  }
  return html`<div class="row actions">
    ${near(1, 'Only neighbours')} ${near(2, 'Within 2 links')}
    <button class="button" aria-pressed=${from.includes(id)} title="Personalized PageRank" @click=${rankFromHere}>
      ${from.length > 0 && !from.includes(id) ? 'Also rank from here' : 'Rank others from here'}
    </button>
  </div>`;
}

export function nodeView(state: Explore, detail: Detail, showMore: () => void) {
  const { ranking, network } = state;
  const { id, label, community, attributes, rank, neighbours, neighbourCount } = detail;
  const facts = [
    ['Id', label && id],
    ['Community', String(community)],
    ...network.attributes.map((name, at) => [name, attributes[at]]),
    ...network.rankings.map((score) => [score.label, scoreOf(detail, score.id) || undefined]),
  ].filter(([, value]) => value !== undefined);
  return html`
    <header class="row">
      <div class="grow">
        <h2>${swatch(detail.color)}${nameOf(detail)}</h2>
        <small>Number ${formatCount(rank)} of ${formatCount(network.nodes)} by ${ranking.label}</small>
      </div>
      <button class="button square" aria-label="Clear the selection" @click=${() => state.select()}>
        ${icon('close')}
      </button>
    </header>
    ${actions(state, detail)}
    <dl class="pairs">
      ${facts.map(
        ([name, value]) =>
          html`<div>
            <dt>${name}</dt>
            <dd>${value}</dd>
          </div>`,
      )}
    </dl>
    <h3>${plural(neighbourCount, 'neighbour')}</h3>
    <ul class="list" aria-label="Neighbours">
      ${neighbours.map((row) => nodeRow(state, row, row.way && WAYS[row.way]))}
    </ul>
    ${neighbours.length < neighbourCount ? html`<button class="link" @click=${showMore}>Show more</button>` : nothing}
  `;
}
