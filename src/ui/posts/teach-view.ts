import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { plural } from '../../core/text.ts';
import { fileButton } from '../parts/form.ts';
import { answer } from '../parts/lists.ts';
import { results, session } from '../session.ts';
import { classNamesView, ownClassesView } from './class-names.ts';
import { moodsIn, type Scene } from './scene.ts';
import { SceneElement } from './scene-element.ts';
import './labeller.ts';

export function trainButton({ workspace, run, overview: { unlearnt } }: Required<Scene>) {
  if (unlearnt === 0) return nothing;
  return html`<button class="button primary" @click=${() => workspace.change(run, {})}>
    Train again with ${plural(unlearnt, 'correction')}
  </button>`;
}

/** The user labels the posts that the model is least sure of. */
@customElement('f-teach')
export class TeachView extends SceneElement {
  /** The posts that were labelled or skipped here, in order. */
  @state() private passed: number[] = [];
  private inputs?: string;

  private readonly proposals = new Task(this, {
    args: () => [this.scene.overview] as const,
    task: () => results.posts.proposals(this.selection, this.passed),
  });

  override willUpdate(): void {
    if (this.inputs !== this.scene.run.inputs) this.passed = [];
    this.inputs = this.scene.run.inputs;
  }

  private get current() {
    return this.proposals.value?.find(({ post }) => !this.passed.includes(post));
  }

  private async label({ detail }: CustomEvent<number | null>): Promise<void> {
    const { current } = this;
    if (!current) return;
    this.passed = [...this.passed, current.post];
    if (detail !== null) await results.posts.teach(current.post, detail);
    this.changed();
  }

  private async goBack(): Promise<void> {
    await results.posts.takeBackLesson(this.passed.at(-1)!);
    this.passed = this.passed.slice(0, -1);
    this.changed();
  }

  private renderLabelling() {
    const { scene, current } = this;
    const { taught, shares } = scene.overview;
    const labeller = () =>
      current
        ? html`<f-labeller
            .text=${current.text}
            .moods=${moodsIn(scene)}
            .canGoBack=${this.passed.length > 0}
            @label=${this.label}
            @back=${this.goBack}
          ></f-labeller>`
        : html`<p class="empty">No post here is left to label.</p>`;
    const advice =
      shares.length > 0
        ? 'Most of these are the posts that the model is least sure of. Train it again after every 20 or so, and it proposes new ones.'
        : 'The model starts to judge once it has been trained on 30 labels, of two kinds or more.';
    return html`<section class="card stack">
      <header class="heading">
        <h2>Label the posts that teach it most</h2>
        <small role="status">${plural(taught, 'label')} so far</small>
      </header>
      ${answer(this.proposals, labeller)}
      <div class="row">
        <small class="grow">${advice} They are no random sample, so they say nothing of its accuracy.</small>
        ${trainButton(scene)}
      </div>
    </section>`;
  }

  private renderClassifier() {
    const { workspace, run, found } = this.scene;
    const { classifier } = run.request;
    const use = ([file]: File[]) => file && workspace.change(run, { classifier: file });
    const name = 'classifier.json.gz';
    return html`<section class="card stack">
      <h2>Use it on another file</h2>
      <p class="muted">
        ${classifier ? `The posts are judged by ${classifier.name}.` : nothing} A saved classifier holds the classes and
        the weights that were learnt, and no post.
      </p>
      <div class="row">
        ${found.hasClassifier ? html`<f-download name=${name} label="Save the classifier" .build=${() => session.file(name)}></f-download>` : nothing}
        ${fileButton('Use a saved classifier…', '', use)}
        ${classifier ? html`<button class="button" @click=${() => workspace.change(run, { classifier: undefined })}>Stop using it</button>` : nothing}
      </div>
    </section>`;
  }

  override render() {
    const { workspace, run } = this.scene;
    const classes =
      run.inspection!.columns.label === undefined
        ? ownClassesView(run, (ownClasses) => workspace.change(run, { ownClasses }))
        : classNamesView(run, (names) => workspace.change(run, { classes: names }));
    return html`${this.renderLabelling()}
      <div class="tiles level">${run.request.classifier ? nothing : classes} ${this.renderClassifier()}</div>`;
  }
}
