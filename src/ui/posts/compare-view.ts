import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { byMenu } from '../filter/by-menu.ts';
import { answer } from '../parts/lists.ts';
import { results } from '../session.ts';
import { comparisonView } from './comparison.ts';
import { NO_POSTS } from './overview.ts';
import { SceneElement } from './scene-element.ts';

@customElement('f-posts-by')
export class CompareView extends SceneElement {
  private readonly comparison = new Task(this, {
    args: () => [this.scene.overview] as const,
    task: () => {
      const { by } = this.selection;
      return by === undefined ? undefined : results.posts.compared({ ...this.selection, by });
    },
  });

  override render() {
    const { scene } = this;
    return html`${byMenu(scene.workspace, scene.run)}
    ${answer(this.comparison, (found) => (found?.groups.length ? comparisonView(scene, found) : html`${found ? NO_POSTS : nothing}`))}`;
  }
}
