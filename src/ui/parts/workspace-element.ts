import type { PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { Run } from '../run.ts';
import type { Workspace } from '../workspace.ts';
import { PageElement } from './element.ts';

/** An element that is drawn again whenever the workspace changes: its choices, its view or its progress. */
export class WorkspaceElement<Shown extends Run = Run> extends PageElement {
  @property({ attribute: false }) workspace!: Workspace;
  @property({ attribute: false }) run!: Shown;

  protected override update(changed: PropertyValues): void {
    this.workspace.followers.add(this);
    super.update(changed);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.workspace.followers.delete(this);
  }
}
