import { html } from 'lit';
import { answered, type Question } from '../io/questions.ts';
import { mainEditor } from './editors.ts';
import { icon } from './parts/icons.ts';
import type { Run } from './run.ts';
import type { Workspace } from './workspace.ts';

/** What a file leaves open, with a button for each answer. The run starts when one is chosen. */
export function questionView(workspace: Workspace, run: Run, { text, answers }: Question) {
  const { file, read } = run.request;
  return html`<section class="card notice stack" id="question" aria-labelledby="question-title">
    <div class="row">
      <h2 id="question-title" class="grow">One question about ${file.name}</h2>
      <button class="button square" aria-label="Dismiss" @click=${() => workspace.say()}>${icon('close')}</button>
    </div>
    <p role="alert">${text}</p>
    <div class="row">
      ${answers.map(
        (answer) =>
          html`<button class="button primary" @click=${() => workspace.change(run, { read: answered(read, answer) })}>
            ${answer.label}
          </button>`,
      )}
    </div>
    <details>
      <summary>Change how the file is read</summary>
      ${mainEditor(workspace, run)}
    </details>
  </section>`;
}
