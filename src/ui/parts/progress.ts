import { html } from 'lit';
import type { Progress } from '../../core/job.ts';

/** What each stage of a job is called, and the part of the bar that it fills. */
export type Stages = Partial<Record<Progress['stage'], { label: string; from: number; to: number }>>;

export function stageOf(stages: Stages, { stage, fraction }: Progress = { stage: 'read', fraction: 0 }) {
  const { label, from, to } = stages[stage]!;
  return { label, value: from + fraction * (to - from) };
}

export function progressBar({ label, value }: ReturnType<typeof stageOf>, cancel: () => void, detail?: string) {
  return html`<div class="progress">
    <div class="grow">
      <p><b role="status">${label}…</b> <span class="muted">${detail}</span></p>
      <progress value=${value} aria-label=${label}></progress>
    </div>
    <button class="button" @click=${cancel}>Cancel</button>
  </div>`;
}
