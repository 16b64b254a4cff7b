import { Task } from '@lit/task';
import { html } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { BackendChoice } from '../../compute/compute.ts';
import type { SettingDescription } from '../../recommend/choice.ts';
import type { Request } from '../../workers/session.ts';
import { PageElement } from '../parts/element.ts';
import { menu } from '../parts/form.ts';
import { session } from '../session.ts';
import type { Run } from '../workspace.ts';

const BACKENDS: [BackendChoice, string][] = [
  ['auto', 'Automatic'],
  ['gpu', 'GPU (WebGPU)'],
  ['cpu', 'CPU'],
];

/** The model's settings, made from its schema. Emits `apply` with the changes to the request. */
@customElement('f-settings-form')
export class SettingsForm extends PageElement {
  @property({ attribute: false }) run!: Run;
  @state() private model?: string;
  @state() private backend?: BackendChoice;
  private readonly models = new Task(this, { args: () => [], task: () => session.describeModels() });

  private submit(event: SubmitEvent, model: string, backend: BackendChoice): void {
    event.preventDefault();
    const filled = [...new FormData(event.target as HTMLFormElement)].filter(([, text]) => text !== '');
    const { seed, ...settings } = Object.fromEntries(filled.map(([key, text]) => [key, Number(text)]));
    this.emit<Partial<Request>>('apply', { model: { model, settings, seed }, backend });
  }

  private renderSetting({ key, title, description, integer }: SettingDescription, given: unknown, used?: number) {
    return html`<label class="field">
      <span>${title}</span>
      <input
        name=${key}
        type="number"
        step=${integer ? 1 : 'any'}
        .value=${String(given ?? '')}
        placeholder=${given === undefined && used !== undefined ? `Automatic: ${used}` : 'Automatic'}
      />
      <small>${description}</small>
    </label>`;
  }

  override render() {
    const { request, evaluation } = this.run;
    const models = this.models.value ?? [];
    const { model = evaluation!.model, backend = request.backend } = this;
    const isCurrent = model === evaluation!.model;
    const seed = { key: 'seed', title: 'Seed', description: 'The same seed gives the same result.', integer: true };
    return html`<form class="stack" @submit=${(event: SubmitEvent) => this.submit(event, model, backend)}>
      <div class="fields wide">
        ${menu(
          'Model',
          models.map(({ id, label }) => [id, label]),
          model,
          (id) => (this.model = id),
        )}
        ${menu('Compute on', BACKENDS, backend, (choice) => (this.backend = choice as BackendChoice))}
        ${this.renderSetting(seed, request.model.seed, evaluation!.seed)}
      </div>
      <div class="fields wide">
        ${models.map(({ id, settings }) =>
          id === model
            ? settings.map((setting) =>
                this.renderSetting(
                  setting,
                  isCurrent ? request.model.settings?.[setting.key] : undefined,
                  isCurrent ? evaluation!.settings[setting.key] : setting.default,
                ),
              )
            : [],
        )}
      </div>
      <div><button class="button primary">Train again</button></div>
    </form>`;
  }
}
