import { html } from 'lit';
import { formatCount, plural } from '../../core/text.ts';
import type { NetworkOverview } from '../../jobs/network/overview.ts';
import { scoreTitle } from '../../network/measures/measure.ts';
import { filterOf } from '../parts/exhibit.ts';
import { table } from '../parts/table.ts';
import type { Chapter, Flag } from '../report/chapter.ts';
import type { Run } from '../run.ts';
import { results, session } from '../session.ts';
import { groupComparisonView } from './comparison-view.ts';
import { groupsView } from './groups-view.ts';
import { measuresView } from './measures-view.ts';
import { nameOf, scoreOf } from './names.ts';
import { statisticsView } from './statistics-view.ts';
import { networkVerdict } from './verdict.ts';

const LISTED_GROUPS = 12;

function toDataUrl(blob: Blob): Promise<string> {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(blob);
  });
}

function methodsOf(run: Run, { nodes, edges, directed, weighted, rankings }: NetworkOverview): string {
  const { settings, lead, modularity, keepsPositions } = run.network!;
  const method =
    settings.method === 'louvain'
      ? 'Louvain method (Blondel et al., 2008)'
      : 'Leiden method (Traag, Waltman and van Eck, 2019)';
  return [
    `The network ${filterOf(run) ? 'that the filter leaves ' : ''}has ${plural(nodes, 'node')} and ${formatCount(edges)} ${directed ? 'directed' : 'undirected'}, ${weighted ? 'weighted' : 'unweighted'} links, without self-loops.`,
    `Eigenvector centrality, PageRank (damping ${settings.damping}) and Katz centrality were computed by accelerated power iteration, to a relative residual of ${settings.tolerance}.`,
    directed ? 'A node gains from the links that point at it.' : '',
    lead?.why,
    `Betweenness and closeness were computed by Brandes's algorithm and by searches ${rankings.some(({ isEstimate }) => isEstimate) ? 'from a sample of the nodes, where they are marked as estimates' : 'from every node'}.`,
    `Communities were found by the ${method} at resolution ${settings.resolution}, without regard to direction, and have a modularity of ${modularity!.toFixed(3)}.`,
    keepsPositions
      ? 'The picture has the positions that the file gives.'
      : 'The picture is a force layout in which links between communities pull a quarter as hard as those inside one, so it shows communities more clearly than a neutral layout would.',
  ].join(' ');
}

export async function chapter(run: Run): Promise<Chapter> {
  const { view = {}, selection, hidesLabels } = run.project.choices;
  const shown = { view, selection, hidesLabels };
  const network = await results.network.overview(shown);
  const { score, leaders, starts } = await results.network.panels(shown);
  const picture = await toDataUrl(await session.file('network.png', shown));
  const comparison = selection?.by === undefined ? undefined : await results.network.compare(shown);
  const central = table(run, {
    name: 'most-central',
    title: `The most central nodes, by ${scoreTitle(score)}`,
    subtitle: score.id === 'personalized' ? `It starts from ${starts.join(', ')}.` : score.about,
    method: score.note ?? '',
    label: 'The most central nodes',
    rows: leaders,
    columns: [
      { name: 'Node', value: (row, at) => `${at + 1}. ${nameOf(row)}` },
      { name: 'Community', value: ({ community }) => community },
      { name: scoreTitle(score), value: (row) => row.scores[score.id]!, show: (row) => scoreOf(row, score) },
    ],
  });
  const section = (title: string, content: unknown) =>
    html`<section>
      <h2>${title}</h2>
      ${content}
    </section>`;
  const alt = `A network of ${plural(network.nodes, 'node')}, sized by ${scoreTitle(score)}.`;
  const findings = [
    section('The network', [
      html`<figure><img src=${picture} alt=${alt} /></figure>`,
      html`<p>${network.findings.join(' ')}</p>`,
    ]),
    section('The most central nodes', central),
    section('Communities', groupsView(run, { ...network, groups: network.groups!.slice(0, LISTED_GROUPS) })),
    section('Statistics', statisticsView(run, await results.network.statistics(shown))),
    comparison && section(`Compared by ${comparison.column}`, groupComparisonView(run, comparison, view)),
    section('Measures', measuresView(run)),
  ];
  const flags: Flag[] = [
    ['title', view.title],
    ['size-by', view.size],
    ['color-by', view.color],
    ['palette', view.palette],
    ['path', view.path?.from],
    ['path', view.path?.to],
  ];
  return {
    verdict: networkVerdict(network),
    findings,
    methods: methodsOf(run, network),
    settings: network.settings,
    seed: network.seed,
    flags: flags.filter(([, value]) => value !== undefined),
    caveat: run.parent ? 'The file is mentions.csv, which is exported with the posts.' : undefined,
  };
}
