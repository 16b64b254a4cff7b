import '../styles/classroom.css';
import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { InputError } from '../../core/errors.ts';
import { PageElement } from '../parts/element.ts';
import { describeError } from '../run.ts';
import type { Workspace } from '../workspace.ts';
import { CLASSROOM } from './address.ts';
import { lessonsSection } from './lessons-section.ts';
import { papersSection } from './papers-section.ts';
import type { Section } from './section.ts';

/** The parts of the classroom, in the order of the index. */
const SECTIONS: Section[] = [lessonsSection, papersSection];

function indexView(problem?: string) {
  return html`<div class="stack syllabus">
    <h1 tabindex="-1">Classroom</h1>
    ${problem ? html`<p class="card notice error"><span role="alert">${problem}</span></p>` : nothing}
    ${SECTIONS.map(
      ({ title, about, cards }) =>
        html`<section class="stack">
          <h2>${title}</h2>
          <p class="lead">${about}</p>
          ${cards()}
        </section>`,
    )}
  </div>`;
}

/** The page at `#classroom/<section>/<path…>`, or the index with the reason why there is none. */
function route(hash: string, workspace: Workspace) {
  const [, id, ...path] = hash.split('/');
  if (!id) return indexView();
  try {
    const section = SECTIONS.find((other) => other.id === id);
    if (!section) throw new InputError('This link names no part of the classroom.');
    return section.page(path, workspace);
  } catch (error) {
    return indexView(describeError(error));
  }
}

@customElement('f-classroom')
export class Classroom extends PageElement {
  @property({ attribute: false }) workspace!: Workspace;
  /** Counted, since a page rewrites its own address: following the same link again must still start afresh. */
  @state() private visits = 0;
  private readonly onNavigate = () => location.hash.startsWith(CLASSROOM) && this.visits++;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('hashchange', this.onNavigate);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('hashchange', this.onNavigate);
  }

  override updated(): void {
    scrollTo(0, 0);
    // By the next frame, a page that is an element of its own has drawn its heading.
    requestAnimationFrame(() => this.querySelector('h1')?.focus({ preventScroll: true }));
  }

  override render() {
    return keyed(this.visits, route(location.hash, this.workspace));
  }
}
