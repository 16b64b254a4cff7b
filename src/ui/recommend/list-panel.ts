import { property } from 'lit/decorators.js';
import type { Choices } from '../../projects/project.ts';
import { PageElement } from '../parts/element.ts';
import type { Workspace } from '../workspace.ts';
import type { Run } from './run.ts';

/** A panel that follows the lists' options and the selection. It is handed the choices only while it is in sight. */
export class ListPanel extends PageElement {
  @property({ attribute: false }) workspace!: Workspace;
  @property({ attribute: false }) run!: Run;
  @property({ attribute: false }) choices!: Choices;

  /** What its queries depend on. */
  protected get shown() {
    return [this.choices.lists, this.choices.selection, this.run] as const;
  }
}
