import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import { NO_TOPIC, type TopicEdit } from '../../../posts/topics/edit.ts';
import type { Scene } from '../scene.ts';

/** Adds an edit to the recipe. It is computed, saved and undone like any other change. */
export async function edit({ workspace, run, found }: Required<Scene>, added: TopicEdit): Promise<void> {
  // An edit that is still being computed is kept.
  const earlier = workspace.running?.request.topicEdits ?? found.topicEdits ?? [];
  await workspace.change(run, { topicEdits: [...earlier, added] });
}

export interface Menu {
  /** What it shows until a topic is chosen. */
  prompt: string;
  label?: string;
  except?: string;
  offersNone?: boolean;
}

/** A menu of the topics that acts on the one chosen. */
export function topicMenu({ found }: Scene, menu: Menu, pick: (name: string | undefined) => unknown) {
  const names = found.topicNames.filter((name) => name !== menu.except);
  const choose = ({ target }: Event) => pick(names[(target as HTMLSelectElement).selectedIndex - 1]);
  return html`<select class="topic-menu" aria-label=${menu.label ?? menu.prompt} .value=${live('')} @change=${choose}>
    <option value="" hidden>${menu.prompt}…</option>
    ${[...names, ...(menu.offersNone ? [NO_TOPIC] : [])].map((name) => html`<option>${name}</option>`)}
  </select>`;
}
