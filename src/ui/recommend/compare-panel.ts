import { Task } from '@lit/task';
import { proxy } from 'comlink';
import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Progress } from '../../core/job.ts';
import { numberOrName } from '../../core/options.ts';
import type { ModelDescription } from '../../recommend/choice.ts';
import type { SplitKind } from '../../recommend/evaluation/split-kinds.ts';
import { menu } from '../parts/form.ts';
import { progressBar } from '../parts/progress.ts';
import { describeError } from '../run.ts';
import { results, session } from '../session.ts';
import { comparisonView } from './comparison-view.ts';
import { ListPanel } from './list-panel.ts';
import { splitMenu } from './settings-form.ts';

const MODES: [string, string][] = [
  ['models', 'Several models'],
  ['sweep', 'Values of one setting'],
];

/** A leaderboard of models, or a sweep of one setting. The last comparison stays until another finishes. */
@customElement('f-compare-panel')
export class ComparePanel extends ListPanel {
  /** Another job is at work, and would spoil the times. */
  @property({ attribute: false }) busy = false;
  @state() private mode = 'models';
  @state() private chosenSplit?: SplitKind;
  @state() private model?: string;
  @state() private setting?: string;
  @state() private progress?: Progress;
  @state() private problem?: string;

  private readonly known = new Task(this, {
    args: () =>
      [this.run.inspection!.implicit, this.run.offers!.hasHistory && !!this.run.evaluation!.split.period] as const,
    task: async ([implicit, hasHistory]) => ({
      models: (await session.jobs.ratings.describeModels()).filter(({ needsHistory, learns }) =>
        hasHistory ? learns !== 'ratings' : !needsHistory,
      ),
      usual: await session.jobs.ratings.usualModels(implicit, hasHistory),
    }),
  });

  /** What was tested on later rows is compared on them too. */
  private get split(): SplitKind {
    const { kind, period } = this.run.evaluation!.split;
    return this.chosenSplit ?? (period ? (kind as SplitKind) : 'folds');
  }

  private async start(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const { project } = this.run;
    const { model, setting } = this.swept(this.known.value!.models);
    const values = String(form.get('values'))
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(numberOrName);
    const options =
      this.mode === 'sweep'
        ? { model: model.id, sweep: { setting: setting.key, values } }
        : { models: form.getAll('model').map(String) };
    this.progress = { stage: 'fit', fraction: 0 };
    this.problem = undefined;
    try {
      const comparison = await results.ratings.compare(
        options,
        { split: this.split },
        proxy((progress) => (this.progress &&= progress)),
      );
      if (this.workspace.result?.project === project) this.workspace.choose({ comparison });
    } catch (error) {
      if ((error as Error).name !== 'AbortError') this.problem = describeError(error);
    }
    this.progress = undefined;
  }

  private swept(models: ModelDescription[]) {
    const tunable = models.filter(({ settings }) => settings.length > 0);
    const model = tunable.find(({ id }) => id === (this.model ?? (this.run.inspection!.implicit ? 'ials' : 'mf')))!;
    return { tunable, model, setting: model.settings.find(({ key }) => key === this.setting) ?? model.settings[0]! };
  }

  private renderSweep(models: ModelDescription[]) {
    const { tunable, model, setting } = this.swept(models);
    const around = [8, 4, 2, 1].map((part) => (setting.integer ? Math.ceil : Number)(Number(setting.default) / part));
    const usual = setting.choices ?? (setting.default === undefined ? [] : [...new Set(around)]);
    return html` ${menu(
        'Model to tune',
        tunable.map(({ id, label }) => [id, label]),
        model.id,
        (id) => (this.model = id),
      )}
      ${menu(
        'Setting',
        model.settings.map(({ key, title }) => [key, title]),
        setting.key,
        (key) => (this.setting = key),
      )}
      <label class="field"
        ><span>Values to try</span><input type="text" name="values" required .value=${usual.join(', ')} /><small
          >${setting.description}</small
        ></label
      >`;
  }

  override render() {
    const { mode, progress, problem, busy } = this;
    const { comparison } = this.run.project.choices;
    const { models = [], usual = [] } = this.known.value ?? {};
    const tick = ({ id, label, about }: ModelDescription) =>
      html`<label class="check"
        ><input type="checkbox" name="model" value=${id} ?checked=${usual.includes(id)} />
        <span>${label}<small>${about}</small></span></label
      >`;
    return html`<div class="stack">
      <form class="card stack" @submit=${this.start}>
        <div class="fields wide">
          ${menu('Compare', MODES, mode, (chosen) => (this.mode = chosen))}
          ${splitMenu('Test each on', this.split, (split) => (this.chosenSplit = split))}
        </div>
        ${
          mode === 'sweep' && models.length > 0
            ? html`<div class="fields wide">${this.renderSweep(models)}</div>`
            : html`<fieldset class="ticks">
                <legend class="unseen">Models</legend>
                ${models.map(tick)}
              </fieldset>`
        }
        ${
          progress
            ? nothing
            : html`<div class="row">
                <button class="button primary" ?disabled=${busy}>Run the comparison</button
                >${busy ? html`<small>Wait for the training above to end, or cancel it there.</small>` : nothing}
              </div>`
        }
      </form>
      ${progress && progressBar({ label: 'Comparing', value: progress.fraction }, () => results.ratings.cancelComparison(), progress.detail)}
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      ${comparison && comparisonView(comparison, this.run)}
    </div>`;
  }
}
