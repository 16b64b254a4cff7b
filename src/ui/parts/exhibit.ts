import { html, nothing } from 'lit';
import { describeFilter } from '../../filter/describe.ts';
import { slugOf } from '../address.ts';
import type { Run } from '../run.ts';
import './download.ts';

/** What every figure and table says of itself, on the page and in its exports. */
export interface Caption {
  /** The finding, as a sentence with no full stop. */
  title: string;
  /** What is measured, if the title leaves it open. */
  subtitle?: string;
  /** How the numbers came about, in a sentence or two. */
  method: string;
  /** The name of its files, without the ending. */
  name: string;
  /** It is about all rows that were computed on, whatever is selected. A model's test is. */
  ignoresSelection?: boolean;
}

/** The sentence that says which rows are meant, if not all. */
export function filterOf(run: Run, { ignoresSelection }: Pick<Caption, 'ignoresSelection'> = {}): string | undefined {
  return describeFilter(run.recipe ?? {}, ignoresSelection ? {} : run.project.choices);
}

export const sourceLine = (run: Run, caption: Caption) => [caption.method, filterOf(run, caption)].join(' ').trim();

export type Export = [label: string, ending: string, build: () => Promise<Blob>];

/** A figure or a table between its title and its source line, with a button for each export. */
export function exhibit(run: Run, caption: Caption, content: unknown, exports: Export[]) {
  const button = ([label, ending, build]: Export) =>
    html`<f-download
      name="${slugOf(caption.name)}.${ending}"
      label=${label}
      look="small"
      .build=${build}
    ></f-download>`;
  return html`<figure class="exhibit">
    <figcaption>
      <h3>${caption.title}</h3>
      ${caption.subtitle ? html`<p>${caption.subtitle}</p>` : nothing}
    </figcaption>
    ${content}
    <div class="source">
      <small>${sourceLine(run, caption)}</small>
      <div class="downloads">${exports.map(button)}</div>
    </div>
  </figure>`;
}
