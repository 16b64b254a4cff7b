import { html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { addressOf } from '../address.ts';
import { icon } from '../parts/icons.ts';
import type { Workspace } from '../workspace.ts';
import { CLASSROOM } from './address.ts';

/** All that the first screen knows of the classroom: its address, and how to load it. */
export class Door {
  private isRequested = false;
  private content?: TemplateResult;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly workspace: Workspace,
  ) {
    addEventListener('hashchange', () => host.requestUpdate());
  }

  get isOpen(): boolean {
    return location.hash.split('/')[0] === CLASSROOM;
  }

  leave(): void {
    if (this.isOpen) location.hash = addressOf(this.workspace.view);
  }

  button() {
    const [href, name, label] = this.isOpen
      ? ([addressOf(this.workspace.view), 'back', 'Workspace'] as const)
      : ([CLASSROOM, 'classroom', 'Classroom'] as const);
    return html`<a class="button quiet door" href=${href} aria-label=${label}>${icon(name)}<span>${label}</span></a>`;
  }

  view() {
    if (!this.isOpen) return nothing;
    if (!this.isRequested) void this.load();
    return html`<main class="classroom">${this.content}</main>`;
  }

  private async load(): Promise<void> {
    this.isRequested = true;
    this.content = await import('./classroom.ts').then(
      () => html`<f-classroom .workspace=${this.workspace}></f-classroom>`,
      () => html`<p class="problem" role="alert">The classroom could not be loaded. Reload the page.</p>`,
    );
    this.host.requestUpdate();
  }
}
