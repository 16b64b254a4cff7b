import { html, nothing } from 'lit';
import { formatCount, percent, plural } from '../../core/text.ts';
import { communityColor } from '../../draw/palette.ts';
import type { Group } from '../../network/summary.ts';
import { menu } from '../parts/form.ts';
import { swatch } from '../parts/lists.ts';
import { nameOf } from './names.ts';
import type { Explore } from './state.ts';

const RESOLUTIONS: [number, string][] = [
  [0.25, 'Far fewer'],
  [0.5, 'Fewer and larger'],
  [1, 'Usual'],
  [2, 'More and smaller'],
  [4, 'Far more'],
];

function verdict(modularity: number): string {
  if (modularity < 0.1) return 'The network has no real division into groups.';
  return modularity < 0.3
    ? 'The groups are weak: many links cross between them.'
    : 'Links stay inside the groups far more often than chance would have it.';
}

function card({ community, size, leaders, inside, outside, links }: Group, show: (community: number) => void) {
  const linked = links.map((link) => `${link.community} (${plural(link.edges, 'link')})`).join(', ');
  return html`<li>
    <header class="heading">
      <h3>${swatch(communityColor(community - 1, size))}Community ${community}</h3>
      <small>${plural(size, 'node')}</small>
    </header>
    <p>
      Led by <b>${nameOf(leaders[0]!)}</b>, then
      ${leaders.slice(1).map(nameOf).join(', ')}${size > leaders.length ? ', …' : ''}
    </p>
    <small>
      ${plural(inside, 'link')} inside, ${formatCount(outside)} to
      others${inside > 0 ? `: ${percent(inside / (inside + outside))} stay inside` : ''}.
      ${linked && `Linked most to ${linked}.`}
    </small>
    <button class="link for-page" @click=${() => show(community)}>Show only community ${community}</button>
  </li>`;
}

export function groupsView(
  { network }: Pick<Explore, 'network'>,
  show: (community: number) => void,
  setResolution: (resolution: number) => void,
) {
  const { communities, modularity, groups, shape, settings } = network;
  const listed = groups!.filter(({ size }) => size > 1);
  const resolution = settings.resolution as number;
  const choices = RESOLUTIONS.some(([value]) => value === resolution)
    ? RESOLUTIONS
    : [...RESOLUTIONS, [resolution, 'Your own'] as const];
  const alone = shape.isolated > 0 ? `, counting ${plural(shape.isolated, 'node')} with no links as one each` : '';
  return html`<div class="stack">
    <div class="row">
      <p class="grow">
        <b>${formatCount(communities!)} ${communities === 1 ? 'community' : 'communities'}</b>${alone}. Modularity is
        ${modularity!.toFixed(3)}, where 0 is chance and 1 the most there can be. ${verdict(modularity!)}
      </p>
      ${menu(
        'Resolution',
        choices.map(([value, label]) => [String(value), `${label} (${value})`]),
        String(resolution),
        (value) => setResolution(Number(value)),
      )}
    </div>
    <ol class="groups" aria-label="Communities">
      ${listed.map((group) => card(group, show))}
    </ol>
    ${listed.length === groups!.length && listed.length < communities! ? html`<small>These are the ${listed.length} largest. communities.csv, under Export, has all.</small>` : nothing}
  </div>`;
}
