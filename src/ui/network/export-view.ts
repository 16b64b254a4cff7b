import { html, nothing } from 'lit';
import type { NetworkFile } from '../../network/export/files.ts';
import { tableDownloads } from '../parts/download.ts';
import { filterOf } from '../parts/exhibit.ts';
import { listRow } from '../parts/lists.ts';
import { session } from '../session.ts';
import { Explore } from './state.ts';

const TABLES: [name: string, title: string, about: string][] = [
  ['nodes', 'Node table', 'Every node with its community, scores, position and attributes.'],
  ['links', 'Links', 'The links with all their columns, and the community of each end.'],
  ['communities', 'Communities', 'The name, size, leading members and links of each.'],
  ['statistics', 'Statistics', 'Density, path lengths, clustering and more, beside those of random networks.'],
  ['by', 'Groups', 'The size, homophily and mean scores of each group that is compared.'],
  ['mixing', 'Mixing matrix', 'The links from each of those groups to each.'],
];
const FILES: [NetworkFile, string, string][] = [
  ['network.png', 'Picture', 'What the picture shows now, with its title and legend, on white, at print size.'],
  ['network.svg', 'Picture to edit', 'The same as shapes, for Inkscape or Illustrator.'],
  ['network.gexf', 'GEXF', 'Nodes and links, with their fields, times, scores, positions and colours, for Gephi.'],
  ['network.graphml', 'GraphML', 'The same without colours, for NetworkX, igraph or Cytoscape.'],
];

export function fileDownload(explore: Explore, name: NetworkFile, label?: string) {
  const build = () => session.file(name, explore.shown, explore.look);
  return html`<f-download name=${name} .label=${label} look=${label ? 'small' : ''} .build=${build}></f-download>`;
}

export function exportView(explore: Explore) {
  const { run, shown } = explore;
  const absent = [
    run.network!.hasLinkTable ? [] : 'links',
    shown.selection?.by === undefined ? ['by', 'mixing'] : [],
  ].flat();
  const tables = TABLES.filter(([name]) => !absent.includes(name));
  const downloadsOf = (name: string) => tableDownloads(name, (format) => session.table(name, format, shown));
  const filter = filterOf(run);
  return html`<section class="card">
    ${filter ? html`<p class="note">Each file holds only what passes the filter, and says so. ${filter}</p>` : nothing}
    <ul class="list roomy" aria-label="Files to download">
      ${tables.map(([name, title, about]) => listRow(html`<b>${title}</b>`, about, downloadsOf(name)))}
      ${FILES.map(([name, title, about]) => listRow(html`<b>${title}</b>`, about, fileDownload(explore, name)))}
    </ul>
  </section>`;
}
