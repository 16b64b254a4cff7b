import { Task } from '@lit/task';
import { html } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { answer } from '../../parts/lists.ts';
import { results } from '../../session.ts';
import { NO_POSTS } from '../overview.ts';
import { SceneElement } from '../scene-element.ts';
import { overTimeFigure, trendsTable } from './figures.ts';

/** Topics over time, and those that rise or fall. */
@customElement('f-topic-trends')
export class TrendsView extends SceneElement {
  @state() private asShares = true;

  private readonly overTime = new Task(this, {
    args: () => [this.scene.overview] as const,
    task: async () => ({ scene: this.scene, found: await results.posts.exploring.overTime(this.selection) }),
  });

  override render() {
    if (this.scene.overview.posts === 0) return NO_POSTS;
    const measure = (label: string, asShares: boolean) =>
      html`<button aria-pressed=${this.asShares === asShares} @click=${() => (this.asShares = asShares)}>
        ${label}
      </button>`;
    return answer(this.overTime, ({ scene, found }) =>
      found && scene.overview.topics.length > 0
        ? html`${trendsTable(scene, found)}
            <div class="switch">${measure('Shares', true)}${measure('Counts', false)}</div>
            ${overTimeFigure(scene, found, this.asShares)}`
        : html`<p class="empty card">Trends need posts that have topics and different times.</p>`,
    );
  }
}
