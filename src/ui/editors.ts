import { html } from 'lit';
import type { ReadOptions } from '../io/options.ts';
import type { Joined } from '../projects/project.ts';
import type { Run } from './run.ts';
import type { Workspace } from './workspace.ts';

/** The first screen does without it. */
const defineEditor = () => void import('./parts/import-editor.ts');

export function mainEditor(workspace: Workspace, run: Run) {
  defineEditor();
  const { file, read } = run.request;
  function apply({ detail }: CustomEvent<ReadOptions>): void {
    workspace.turnTo();
    void workspace.change(run, { read: detail });
  }
  return html`<f-import-editor
    .file=${file}
    .options=${read}
    .preview=${run.preview}
    @apply=${apply}
  ></f-import-editor>`;
}

export function sideEditor(workspace: Workspace, { file, read, preview }: Joined) {
  defineEditor();
  const apply = ({ detail }: CustomEvent<ReadOptions>) => workspace.addSides([{ file, read: detail }]);
  return html`<f-import-editor
    kind=${workspace.result?.network ? 'nodes' : 'items'}
    .file=${file}
    .options=${read}
    .preview=${preview}
    @apply=${apply}
  ></f-import-editor>`;
}
