import { html } from 'lit';
import type { NetworkFile } from '../../network/export/files.ts';
import type { NetworkTable } from '../../network/export/tables.ts';
import { tableDownloads } from '../parts/download.ts';
import { listRow } from '../parts/lists.ts';
import { session } from '../session.ts';

const TABLES: [NetworkTable | 'links', string, string][] = [
  ['nodes', 'Node table', 'Every node with its community, scores, position and attributes.'],
  ['links', 'Links', 'Your rows with all their columns, and the community of each end.'],
  ['communities', 'Communities', 'The size, leading members and links of each.'],
];
const FILES: [NetworkFile, string, string][] = [
  ['network.png', 'Picture', 'What the picture shows now, with its legend, at print size.'],
  ['network.svg', 'Picture to edit', 'The same as shapes, for Inkscape or Illustrator.'],
  ['network.gexf', 'GEXF', 'All nodes and links, with scores, positions and colours, for Gephi.'],
  ['network.graphml', 'GraphML', 'All nodes and links, with scores and positions, for NetworkX, igraph or Cytoscape.'],
];

export function exportView(build: (name: NetworkFile) => Promise<Blob>, hasLinkFields: boolean) {
  return html`<ul class="list roomy" aria-label="Files to download">
    ${TABLES.filter(([name]) => name !== 'links' || hasLinkFields).map(([name, title, about]) =>
      listRow(
        html`<b>${title}</b>`,
        about,
        tableDownloads(name, (format) => session.table(name, format)),
      ),
    )}
    ${FILES.map(([name, title, about]) => listRow(html`<b>${title}</b>`, about, html`<f-download name=${name} .build=${() => build(name)}></f-download>`))}
  </ul>`;
}
