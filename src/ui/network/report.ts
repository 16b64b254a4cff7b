import { html } from 'lit';
import { formatCount, formatScore, plural } from '../../core/text.ts';
import { dataTable } from '../parts/table.ts';
import type { Chapter } from '../report/chapter.ts';
import type { Run } from '../run.ts';
import { session } from '../session.ts';
import { groupsView } from './groups-view.ts';
import { measuresView } from './measures-view.ts';
import { nameOf } from './names.ts';
import type { NetworkView } from './network-view.ts';

const LISTED_GROUPS = 12;

function toDataUrl(blob: Blob): Promise<string> {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(blob);
  });
}

function methodsOf({ network }: Run): string {
  const { nodes, edges, directed, weighted, settings, lead, modularity } = network!;
  const method =
    settings.method === 'louvain'
      ? 'Louvain method (Blondel et al., 2008)'
      : 'Leiden method (Traag, Waltman and van Eck, 2019)';
  return [
    `The network has ${plural(nodes, 'node')} and ${formatCount(edges)} ${directed ? 'directed' : 'undirected'}, ${weighted ? 'weighted' : 'unweighted'} links, without self-loops.`,
    `Eigenvector centrality, PageRank (damping ${settings.damping}) and Katz centrality were computed by accelerated power iteration, to a relative residual of ${settings.tolerance}.`,
    directed ? 'A node gains from the links that point at it.' : '',
    lead?.why,
    `Communities were found by the ${method} at resolution ${settings.resolution}, without regard to direction, and have a modularity of ${modularity!.toFixed(3)}.`,
    'The picture is a force layout in which links between communities pull a quarter as hard as those inside one, so it shows communities more clearly than a neutral layout would.',
  ].join(' ');
}

export async function chapter(run: Run): Promise<Chapter> {
  const { explore } = document.querySelector<NetworkView>('f-network')!;
  const { network, ranking, view } = explore;
  const picture = await toDataUrl(await session.file('network.png', { view }));
  const leaders = ranking.top.map((node, at) => [`${at + 1}. ${nameOf(node)}`, formatScore(node.score)]);
  const largest = { ...network, groups: network.groups!.slice(0, LISTED_GROUPS) };
  const findings = html`<section>
      <h2>The network</h2>
      <figure>
        <img src=${picture} alt="A network of ${plural(network.nodes, 'node')}, sized by ${ranking.label}." />
      </figure>
      <p>${network.findings.join(' ')}</p>
    </section>
    <section>
      <h2>The most central nodes</h2>
      <p>${ranking.label}: ${ranking.about}</p>
      ${dataTable('The most central nodes', ['Node', ranking.label], leaders)}
    </section>
    <section>
      <h2>Communities</h2>
      ${groupsView(
        { network: largest },
        () => {},
        () => {},
      )}
    </section>
    <section>
      <h2>Measures</h2>
      ${measuresView(explore)}
    </section>`;
  const caveat = run.parent ? 'The file is mentions.csv, from the Export tab of the posts.' : undefined;
  return { findings, methods: methodsOf(run), settings: network.settings, seed: network.seed, caveat };
}
