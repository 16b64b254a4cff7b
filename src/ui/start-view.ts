import { html } from 'lit';
import { CLASSROOM } from './classroom/address.ts';
import { fileButton } from './parts/form.ts';
import { icon } from './parts/icons.ts';
import { describeError } from './run.ts';
import type { Workspace } from './workspace.ts';
import './offline-view.ts';
import './projects/recent-projects.ts';

const SAMPLES = [
  ['ratings', 'Try film ratings', 'Synthetic: made-up ratings of made-up films'],
  ['posts', 'Try posts about a town', 'Synthetic: made-up posts by made-up accounts'],
  ['karate', 'Try the karate club', '34 members who split in two (Zachary, 1977)'],
  ['miserables', 'Try Les Misérables', '77 characters and whom they meet (Knuth, 1993)'],
] as const;

export function startView(workspace: Workspace) {
  const tell = (error: unknown) => workspace.say({ text: describeError(error), isError: true });
  return html`<section class="start">
    <f-update></f-update>
    <h1 tabindex="-1">Drop a file, get answers</h1>
    <p class="lead">
      Recommendations from ratings. Topics and sentiment from posts. Influence and communities from links.
    </p>
    <div class="drop-zone">
      ${icon('upload')}
      <h2>Drop a file of ratings, posts or links here</h2>
      <p class="muted">
        A table in CSV, Excel, Parquet or JSON, a graph in GML, GEXF, GraphML, Pajek or Matrix Market, or a zip of them.
        A second table can name the items or nodes. A saved project opens here too.
      </p>
      <div class="row">${fileButton('Choose files', 'primary', (files) => workspace.open(files))}</div>
    </div>
    <f-recent-projects .workspace=${workspace}></f-recent-projects>
    <section class="samples" aria-label="Samples">
      ${SAMPLES.map(([name, title, about]) => html`<button class="card" @click=${() => workspace.openSample(name).catch(tell)}><b>${title}</b><small>${about}</small></button>`)}
    </section>
    <p><a class="link underlined" href=${CLASSROOM}>Learn how the methods work, in lessons to play with</a></p>
    <p class="privacy">${icon('lock')} Your files never leave this computer: everything is computed in this page.</p>
    <f-offline></f-offline>
  </section>`;
}
