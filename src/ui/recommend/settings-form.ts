import { Task } from '@lit/task';
import { html, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { BackendChoice } from '../../compute/compute.ts';
import { type SplitKind, SPLITS } from '../../recommend/evaluation/split-kinds.ts';
import type { Request } from '../../session/request.ts';
import { PageElement } from '../parts/element.ts';
import { menu } from '../parts/form.ts';
import { BACKENDS, filledSettings, SEED, settingField } from '../parts/settings.ts';
import { session } from '../session.ts';
import type { Run } from './run.ts';

export function splitMenu(label: string, split: SplitKind, onChange: (split: SplitKind) => void) {
  return menu(label, Object.entries(SPLITS), split, (kind) => onChange(kind as SplitKind));
}

/** The model's settings, made from its schema. Emits `apply` with the changes to the request. */
@customElement('f-settings-form')
export class SettingsForm extends PageElement {
  @property({ attribute: false }) run!: Run;
  @state() private model?: string;
  @state() private split?: SplitKind;
  @state() private backend?: BackendChoice;
  private readonly models = new Task(this, { args: () => [], task: () => session.jobs.ratings.describeModels() });

  /** The model may also be changed from elsewhere on the page. */
  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('run') && changed.get('run')?.request.model !== this.run.request.model) this.model = undefined;
  }

  private submit(event: SubmitEvent, model: string, backend: BackendChoice): void {
    this.emit<Partial<Request>>('apply', {
      model: { model, ...filledSettings(event) },
      backend,
      split: { split: this.split ?? this.run.request.split?.split },
    });
  }

  override render() {
    const { request, evaluation } = this.run;
    const models = this.models.value?.filter(({ needsHistory }) => this.run.offers!.hasHistory || !needsHistory) ?? [];
    const asked = request.model?.model ?? 'auto';
    const { model = asked, backend = request.backend, split = evaluation!.split.kind as SplitKind } = this;
    const isCurrent = model === asked && model === evaluation!.model;
    return html`<form class="stack" @submit=${(event: SubmitEvent) => this.submit(event, model, backend)}>
      <div class="fields wide">
        ${menu(
          'Model',
          models.map(({ id, label }) => [id, label]),
          model,
          (id) => (this.model = id),
        )}
        ${splitMenu('Test on', split, (kind) => (this.split = kind))}
        ${menu('Compute on', BACKENDS, backend, (choice) => (this.backend = choice as BackendChoice))}
        ${settingField(SEED, request.model?.seed, evaluation!.seed)}
      </div>
      <div class="fields wide">
        ${models.map(({ id, settings }) =>
          id === model
            ? settings.map((setting) =>
                settingField(
                  setting,
                  isCurrent ? request.model?.settings?.[setting.key] : undefined,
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
