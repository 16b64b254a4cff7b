import { html, nothing } from 'lit';
import { formatCount, formatScore, plural } from '../../../core/text.ts';
import { chosenValues, formatCondition } from '../../../filter/condition.ts';
import { valueLabel } from '../../../filter/describe.ts';
import type { NetworkResults } from '../../../jobs/network/results.ts';
import type { NodeRow } from '../../../network/explorer.ts';
import { scoreTitle } from '../../../network/measures/measure.ts';
import { toggle } from '../../filter/selecting.ts';
import { icon } from '../../parts/icons.ts';
import { listRow, swatch } from '../../parts/lists.ts';
import { nameOf, NO_NODES, nodeButton, scoreOf } from '../names.ts';
import type { Explore } from '../state.ts';

type Panels = Awaited<ReturnType<NetworkResults['panels']>>;
type Detail = NonNullable<Awaited<ReturnType<NetworkResults['detail']>>>;

const WAYS = { in: 'links here', out: 'is linked to', both: 'both ways' };

function nodeRow(explore: Explore, { score }: Panels, row: NodeRow, detail = '') {
  const name = html`${swatch(row.color)}${nodeButton(row, () => explore.select(row.id))}`;
  return listRow(name, detail, html`<span class="score">${scoreOf(row, score)}</span>`);
}

function heading(title: unknown, about: unknown, closeLabel: string, close: () => void) {
  return html`<header>
    <div>
      <h2>${title}</h2>
      <small>${about}</small>
    </div>
    <button class="button square quiet" aria-label=${closeLabel} @click=${close}>${icon('close')}</button>
  </header>`;
}

/** The most central of the nodes shown. */
export function leadersView(explore: Explore, panels: Panels, period?: string) {
  const { score, leaders, starts, nodes, edges } = panels;
  const origin = html`<p class="footnote">
    It starts from <b>${starts.join(', ')}</b>.
    <button class="link underlined" @click=${() => explore.personalize([])}>Forget them</button>
  </p>`;
  const about = period
    ? `Computed for ${valueLabel(period)}: ${plural(nodes, 'node')}, ${plural(edges, 'link')}`
    : score.about;
  const list = html`<ol class="list" aria-label="Most central">
    ${leaders.map((row) => nodeRow(explore, panels, row))}
  </ol>`;
  return html`
    <header>
      <div>
        <h2>Most central by ${scoreTitle(score)}</h2>
        <small>${about}</small>
      </div>
    </header>
    ${score.id === 'personalized' ? origin : nothing} ${nodes > 0 ? list : period ? nothing : NO_NODES}
    ${score.note ? html`<p class="footnote">${score.note}</p>` : nothing}
  `;
}

export function routeView(explore: Explore, panels: Panels) {
  const { route } = panels;
  const close = () => explore.show({ path: undefined });
  if (!route) {
    const way = explore.run.network!.directed ? ', along their direction' : '';
    return heading('No path', `The links that are shown do not lead there${way}.`, 'Clear the path', close);
  }
  const links = route.nodes.length - 1;
  const length = route.length === links ? '' : `, of length ${formatScore(route.length)}`;
  return html`${heading('Shortest path', `${plural(links, 'link')}${length}`, 'Clear the path', close)}
    <ol class="list" aria-label="Path">
      ${route.nodes.map((row) => nodeRow(explore, panels, row))}
    </ol>`;
}

function nodeActions(explore: Explore, { id, column }: Detail) {
  const { from } = explore.run.network!;
  const action = (label: string, isOn: boolean, act: () => void) =>
    html`<button class="button small" aria-pressed=${isOn} @click=${act}>${label}</button>`;
  function near(steps: number, label: string) {
    const condition = formatCondition({ column, operator: '<=', values: [String(steps)] });
    const isOn = !!explore.shown.selection?.conditions?.includes(condition);
    return action(label, isOn, () => explore.showNeighbourhood(column, isOn ? undefined : steps));
  }
  const isStart = from.includes(id);
  async function rankFromHere(): Promise<void> {
    await explore.personalize(isStart ? from.filter((other) => other !== id) : [...from, id]);
    explore.select();
  }
  const startsPath = explore.pathStart === id;
  return html`<div class="node-actions">
    ${near(1, 'Only neighbours')} ${near(2, 'Within 2 links')}
    ${action(from.length > 0 && !isStart ? 'Also rank from here' : 'Rank others from here', isStart, rankFromHere)}
    ${action('Path to…', startsPath, () => (startsPath ? explore.select(id) : explore.startPath(id)))}
    ${explore.view.pins?.some(({ node }) => node === id) ? action('Pinned', true, () => explore.pin(id)) : nothing}
  </div>`;
}

export function nodeView(explore: Explore, panels: Panels, detail: Detail, showMore: () => void) {
  const network = explore.run.network!;
  const { id, label, community, attributes, rank, neighbours, neighbourCount } = detail;
  const facts = [
    ['Id', label && id],
    ['Community', community],
    ...network.attributes.map((name, at) => [name, attributes[at]]),
    ...network.rankings.map((score) => [score.label, scoreOf(detail, score) || undefined]),
  ].filter(([, value]) => value !== undefined);
  const fact = ([name, value]: unknown[]) =>
    html`<div>
      <dt>${name}</dt>
      <dd>${value}</dd>
    </div>`;
  const place = `Number ${formatCount(rank)} of ${formatCount(panels.nodes)} by ${scoreTitle(panels.score)}`;
  return html`
    ${heading(html`${swatch(detail.color)}${nameOf(detail)}`, place, 'Clear the selection', () => explore.select())}
    ${nodeActions(explore, detail)}
    <dl class="node-facts">${facts.map(fact)}</dl>
    <h3>${plural(neighbourCount, 'neighbour')}</h3>
    <ul class="list" aria-label="Neighbours">
      ${neighbours.map((row) => nodeRow(explore, panels, row, row.way && WAYS[row.way]))}
    </ul>
    ${neighbours.length < neighbourCount ? html`<button class="link" @click=${showMore}>Show more</button>` : nothing}
  `;
}

/** Every colour in the picture. An entry filters by its value. */
export function legendView(explore: Explore, { legend: { title, entries, grey } }: Panels) {
  const { workspace, shown, view, run } = explore;
  const column = view.color ?? run.network!.communityColumn;
  const chosen = chosenValues(shown.selection?.conditions, column);
  const key = (name: string, size: number, color?: string) =>
    html`${swatch(color)}<span>${name}</span> <small>${formatCount(size)}</small>`;
  const entry = ({ name, value, size, color }: (typeof entries)[number]) =>
    html`<button aria-pressed=${chosen.includes(value)} title=${name} @click=${() => toggle(workspace, column, value)}>
      ${key(name, size, color)}
    </button>`;
  return html`<section class="panel colors" role="group" aria-label="Legend" ?hidden=${!grey && entries.length === 0}>
    <header>
      <h2>${title}</h2>
      <small>Nodes</small>
    </header>
    ${entries.map(entry)} ${grey && html`<p>${key(grey.name, grey.size)}</p>`}
  </section>`;
}
