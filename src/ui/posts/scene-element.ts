import { property } from 'lit/decorators.js';
import { select, selectionOf } from '../filter/selecting.ts';
import { PageElement } from '../parts/element.ts';
import { save } from '../run.ts';
import type { Scene } from './scene.ts';

/** A view of posts with a state of its own. Its scene has a new overview whenever the filter or a label has changed. */
export class SceneElement extends PageElement {
  @property({ attribute: false }) scene!: Required<Scene>;

  protected get selection() {
    return selectionOf(this.scene.run);
  }

  /** Stores what the user has changed in the engine, and has every view ask for its figures again. */
  protected changed(): void {
    save(this.scene.run);
    select(this.scene.workspace);
  }
}
