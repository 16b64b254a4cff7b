import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { plural } from '../../core/text.ts';
import { PageElement } from '../parts/element.ts';
import { forgetTheme } from '../theme.ts';
import type { Workspace } from '../workspace.ts';
import { describeStorageError } from './kept-project.ts';
import { announce, projectNews } from './news.ts';
import { isPersistent, MAY_BE_CLEARED } from './persistence.ts';
import { deleteProjects, type Listed, listProjects, renameProject } from './store.ts';

const LISTED = 6;
const UNREADABLE = 'Unreadable project';

function describe({
  name,
  summary = name ? 'Not finished' : 'The browser has cleared part of it',
  updated,
  bytes,
}: Listed): string {
  const when = new Date(updated).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  return `${summary} · ${when} · ${bytes < 1e6 ? 'under 1' : Math.round(bytes / 1e6).toLocaleString('en')} MB`;
}

/** The projects that this browser keeps. */
@customElement('f-recent-projects')
export class RecentProjects extends PageElement {
  @property({ attribute: false }) workspace!: Workspace;
  @state() private renaming?: string;
  @state() private showsAll = false;
  private readonly entries = new Task(this, { args: () => [], task: listProjects });
  private readonly refresh = () => void this.entries.run();

  override connectedCallback(): void {
    super.connectedCallback();
    projectNews.addEventListener('change', this.refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    projectNews.removeEventListener('change', this.refresh);
  }

  private change(changing: Promise<void>): void {
    changing.then(announce, (error) => this.workspace.say({ text: describeStorageError(error), isError: true }));
  }

  private rename(event: SubmitEvent, { id }: Listed): void {
    event.preventDefault();
    const name = String(new FormData(event.target as HTMLFormElement).get('name')).trim();
    if (name) this.change(renameProject(id, name));
    this.renaming = undefined;
  }

  private delete({ id, name = UNREADABLE }: Listed): void {
    if (confirm(`Delete “${name}” from this browser? Your own files are not touched.`)) this.change(deleteProjects(id));
  }

  private forget(count: number): void {
    if (!confirm(`Delete ${plural(count, 'project')} from this browser? Files on the disk, and downloads, stay.`))
      return;
    forgetTheme();
    this.change(deleteProjects());
  }

  private renderEntry(entry: Listed) {
    const { id, name = UNREADABLE } = entry;
    if (id === this.renaming) {
      const select = (input?: Element) => setTimeout(() => (input as HTMLInputElement | undefined)?.select());
      return html`<li>
        <form class="row grow" @submit=${(event: SubmitEvent) => this.rename(event, entry)}>
          <input
            class="grow"
            type="text"
            name="name"
            aria-label="New name"
            maxlength="120"
            value=${name}
            ${ref(select)}
          />
          <button class="button primary">Save</button>
          <button class="button" type="button" @click=${() => (this.renaming = undefined)}>Cancel</button>
        </form>
      </li>`;
    }
    return html`<li>
      <div class="grow">
        <button class="link" @click=${() => this.workspace.reopen(id)}>${name}</button><small>${describe(entry)}</small>
      </div>
      <div class="row">
        <button class="link plain" aria-label="Rename ${name}" @click=${() => (this.renaming = id)}>Rename</button>
        <button class="link plain" aria-label="Delete ${name}" @click=${() => this.delete(entry)}>Delete</button>
      </div>
    </li>`;
  }

  override render() {
    const entries = this.entries.value ?? [];
    this.hidden = entries.length === 0;
    if (this.hidden) return nothing;
    const shown = this.showsAll ? entries : entries.slice(0, LISTED);
    return html`<section class="card recent">
      <header class="heading">
        <h2>Recent projects</h2>
        <small>Kept in this browser only</small>
      </header>
      <ul class="list" aria-label="Recent projects">
        ${repeat(
          shown,
          ({ id }) => id,
          (entry) => this.renderEntry(entry),
        )}
      </ul>
      ${isPersistent() ? nothing : html`<p><small>${MAY_BE_CLEARED}</small></p>`}
      <div class="row">
        ${shown.length < entries.length ? html`<button class="button" @click=${() => (this.showsAll = true)}>Show all ${entries.length}</button>` : nothing}
        <small class="grow"
          >Anyone who uses this browser can open
          them.${isSecureContext ? '' : ' Over plain http they are not encrypted, so deleting may leave traces.'}</small
        >
        <button class="button" @click=${() => this.forget(entries.length)}>Forget everything</button>
      </div>
    </section>`;
  }
}
