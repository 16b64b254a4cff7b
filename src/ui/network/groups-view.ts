import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { capitalize, formatCount, percent, plural } from '../../core/text.ts';
import type { TableFormat } from '../../io/export/tables.ts';
import type { NetworkOverview } from '../../jobs/network/overview.ts';
import { setCondition } from '../filter/selecting.ts';
import { exhibit } from '../parts/exhibit.ts';
import { menu } from '../parts/form.ts';
import { swatch } from '../parts/lists.ts';
import type { Run } from '../run.ts';
import { session } from '../session.ts';
import { nameOf } from './names.ts';
import { type Explore, PICTURE } from './state.ts';
import { CLEAR, WEAK } from './verdict.ts';

const RESOLUTIONS: [number, string][] = [
  [0.25, 'Far fewer'],
  [0.5, 'Fewer and larger'],
  [1, 'Usual'],
  [2, 'More and smaller'],
  [4, 'Far more'],
];

function verdict(modularity: number): string {
  if (modularity < WEAK) return 'The network has no real division into groups.';
  return modularity < CLEAR
    ? 'The groups are weak: many links cross between them.'
    : 'Links stay inside the groups far more often than chance would have it.';
}

type ColoredGroup = NonNullable<NetworkOverview['groups']>[number];

function card(group: ColoredGroup, explore?: Explore) {
  const { name, color, size, leaders, inside, outside, links } = group;
  const linked = links.slice(0, 2).map((link) => `${link.name} (${plural(link.edges, 'link')})`);
  const others = leaders.slice(1).map(nameOf).join(', ');
  const stays = inside > 0 ? `: ${percent(inside / (inside + outside))} stay inside` : '';
  const rename = ({ target }: Event) => explore!.rename(group, (target as HTMLInputElement).value);
  function showOnly({ workspace, run }: Explore): void {
    setCondition(workspace, { column: run.network!.communityColumn, operator: '=', values: [name] });
    workspace.turnTo(PICTURE);
  }
  const title = explore
    ? html`<input type="text" aria-label="Name of ${name}" title="Rename" .value=${live(name)} @change=${rename} />`
    : html`<b>${name}</b>`;
  return html`<li>
    <header>${swatch(color)}${title}<small>${plural(size, 'node')}</small></header>
    <p>Led by <b>${nameOf(leaders[0]!)}</b>${others && `, then ${others}`}${size > leaders.length ? ', …' : ''}</p>
    <small>
      ${plural(inside, 'link')} inside, ${formatCount(outside)} to others${stays}.
      ${linked.length > 0 ? `Linked most to ${linked.join(' and ')}.` : nothing}
    </small>
    ${explore && html`<button class="link" aria-label="Show only these: ${name}" @click=${() => showOnly(explore)}>Show only these</button>`}
  </li>`;
}

function resolutionMenu(explore: Explore, resolution: number) {
  const choices = RESOLUTIONS.some(([value]) => value === resolution)
    ? RESOLUTIONS
    : [...RESOLUTIONS, [resolution, 'Your own'] as const];
  return html`<div class="fields">
    ${menu(
      'Resolution',
      choices.map(([value, label]) => [String(value), `${label} (${value})`]),
      String(resolution),
      (value) => explore.setSetting('resolution', Number(value)),
    )}
  </div>`;
}

/** Without `explore`, as in a report, nothing can be changed. */
export function groupsView(run: Run, network: NetworkOverview, explore?: Explore) {
  const { communities, sharedCommunities: shared, modularity, groups, settings } = network;
  const listed = groups!;
  const alone = communities! > shared ? `, and ${plural(communities! - shared, 'node')} on their own` : '';
  const caption = {
    name: 'communities',
    title: `${formatCount(shared)} ${shared === 1 ? 'community' : 'communities'}${alone}`,
    subtitle: `${verdict(modularity!)}${listed.length < shared ? ` These are the ${listed.length} largest.` : ''}`,
    method: `Found by the ${capitalize(String(settings.method))} method at resolution ${settings.resolution}. Modularity${network.isPart ? ', in the whole network,' : ''} is ${modularity!.toFixed(3)}, where 0 is chance and 1 the most there can be.`,
  };
  const cards = html`<ol class="communities" aria-label="Communities">
    ${listed.map((group) => card(group, explore))}
  </ol>`;
  const build = (format: TableFormat) => () => session.table('communities', format, run.project.choices);
  return html`${explore && resolutionMenu(explore, settings.resolution as number)}
  ${exhibit(run, caption, cards, [
    ['CSV', 'csv', build('csv')],
    ['Excel', 'xlsx', build('xlsx')],
  ])}`;
}
