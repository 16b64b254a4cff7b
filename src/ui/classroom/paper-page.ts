import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { PageElement } from '../parts/element.ts';
import type { Workspace } from '../workspace.ts';
import { CLASSROOM } from './address.ts';
import type { Review, Stage } from './review.ts';
import './paper-test.ts';

const outside = (url: string, text: string) =>
  html`<a class="link underlined" href=${url} target="_blank" rel="noreferrer">${text}</a>`;

function pipelineView(pipeline: Stage[][]) {
  const box = ({ name, text, isParallel }: Stage) =>
    html`<p class=${isParallel ? 'parallel' : ''}><b>${name}</b> <small>${text}</small></p>`;
  return html`<section class="card stack diagram">
    <div class="heading">
      <h2>The pipeline</h2>
      ${pipeline.flat().some(({ isParallel }) => isParallel) ? html`<small>A stack works on many parts at once.</small>` : nothing}
    </div>
    <ol class="pipeline">
      ${pipeline.map((stages) => html`<li>${stages.map(box)}</li>`)}
    </ol>
  </section>`;
}

function pointsView(title: string, points: unknown[], footnote?: string) {
  return html`<section class="card stack">
    <h2>${title}</h2>
    <ul class="points">
      ${points.map((point) => html`<li>${point}</li>`)}
    </ul>
    ${footnote && html`<p class="footnote">${footnote}</p>`}
  </section>`;
}

@customElement('f-paper')
export class PaperPage extends PageElement {
  @property({ attribute: false }) review!: Review;
  @property({ attribute: false }) workspace!: Workspace;

  override render() {
    const { title, source, pipeline, reading, departures, downloads } = this.review;
    return html`<div class="row lesson-title">
        <h1 class="grow" tabindex="-1">${title}</h1>
        <a class="button" href=${CLASSROOM}>All papers</a>
      </div>
      <p class="muted">
        <cite>${source.title}</cite>. ${source.by}.
        ${source.doi && outside(`https://doi.org/${source.doi}`, `doi:${source.doi}`)}
      </p>
      ${pipelineView(pipeline)}
      <f-paper-test class="card stack" .review=${this.review} .workspace=${this.workspace}></f-paper-test>
      <div class="remarks">
        ${pointsView('How this product reads it', reading)} ${pointsView('Where it departs', departures)}
        ${pointsView(
          'Where to get the data',
          downloads.map(({ name, url, use }) => html`${outside(url, name)} ${use && html`<br />${use}`}`),
          'Unpack a download first. Each has its own terms of use.',
        )}
      </div>`;
  }
}
