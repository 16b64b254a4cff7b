import { Task } from '@lit/task';
import { html } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { BackendChoice } from '../../compute/compute.ts';
import type { SettingDescription } from '../../core/options.ts';
import type { Request } from '../../session/request.ts';
import type { Run } from '../run.ts';
import { PageElement } from './element.ts';
import { menu } from './form.ts';
import { BACKENDS, filledSettings, SEED, settingField } from './settings.ts';

interface Used {
  settings: Record<string, unknown>;
  seed: number;
}

/** A workspace's settings, made from their schema. Emits `apply` with the changes. */
@customElement('f-analysis-form')
export class AnalysisForm extends PageElement {
  @property({ attribute: false }) run!: Run;
  @property({ attribute: false }) used!: Used;
  @property({ attribute: false }) describe!: () => Promise<SettingDescription[]>;
  @state() private backend?: BackendChoice;
  private readonly fields = new Task(this, { args: () => [], task: () => this.describe() });

  override render() {
    const { request } = this.run;
    const { backend = request.backend } = this;
    const submit = (event: SubmitEvent) =>
      this.emit<Partial<Request>>('apply', { analysis: { ...request.analysis, ...filledSettings(event) }, backend });
    return html`<form class="stack" @submit=${submit}>
      <div class="fields wide">
        ${this.fields.value?.map((field) => settingField(field, request.analysis?.settings?.[field.key], this.used.settings[field.key]))}
        ${settingField(SEED, request.analysis?.seed, this.used.seed)}
        ${menu('Compute on', BACKENDS, backend, (choice) => (this.backend = choice as BackendChoice))}
      </div>
      <div><button class="button primary">Compute again</button></div>
    </form>`;
  }
}
