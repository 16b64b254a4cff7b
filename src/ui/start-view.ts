import { html } from 'lit';
import { fileButton } from './parts/form.ts';
import { icon } from './parts/icons.ts';
import type { Workspace } from './workspace.ts';

export function startView(workspace: Workspace) {
  return html`<section class="start">
    <h1 tabindex="-1">Ratings in, recommendations out</h1>
    <p class="lead">See what each person would like next, and how far you can trust it.</p>
    <div class="drop-zone">
      ${icon('upload')}
      <h2>Drop a file of ratings here</h2>
      <p class="muted">
        CSV or any text table with a user, an item and a rating in each row. A second file can give the items' titles.
      </p>
      <div class="row">
        ${fileButton('Choose files', 'primary', (files) => workspace.open(files))}
        <button class="button" @click=${() => workspace.openSample()}>Try sample data</button>
      </div>
      <small>The sample is synthetic: made-up ratings of made-up films.</small>
    </div>
    <p class="privacy">${icon('lock')} Your files never leave this computer: everything is computed in this page.</p>
  </section>`;
}
