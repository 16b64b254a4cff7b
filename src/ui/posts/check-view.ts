import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { formatCount, percent, plural } from '../../core/text.ts';
import type { PostsResults } from '../../jobs/posts/results.ts';
import { FEWEST_CHECKED, USUAL_SAMPLE } from '../../posts/sentiment/sample-sizes.ts';
import { describeSample, describeShares, formatInterval } from '../../posts/sentiment/verdicts.ts';
import { answer } from '../parts/lists.ts';
import { table } from '../parts/table.ts';
import { results } from '../session.ts';
import { SceneElement } from './scene-element.ts';
import { moodsIn, type Scene } from './scene.ts';
import './labeller.ts';

type Check = ReturnType<PostsResults['check']>;

/** What the random sample has shown. */
export function outcomeView(scene: Scene, outcome: NonNullable<Check['outcome']>) {
  const { run, found } = scene;
  const rows = outcome.shares.map((own, mood) => ({
    ...own,
    name: found.classes[mood]!.name,
    read: outcome.uncorrected[mood]?.share,
  }));
  const rounded = (share: number) => Number(share.toFixed(4));
  const share = (name: string, of: (row: (typeof rows)[number]) => number | undefined) => ({
    name,
    value: (row: (typeof rows)[number]) => (of(row) === undefined ? '' : rounded(of(row)!)),
    show: (row: (typeof rows)[number]) => (of(row) === undefined ? '' : percent(of(row)!)),
  });
  return html`<section class="card stack" aria-label="What the sample shows">
    ${table(run, {
      name: 'corrected-shares',
      title: `The shares, corrected by ${plural(outcome.checked, 'random label')}`,
      method: describeShares(found.sentiment!, 'sample'),
      ignoresSelection: true,
      columns: [
        { name: 'Class', value: ({ name }) => name },
        share("The model's reading", ({ read }) => read),
        share('Corrected', (row) => row.share),
        { name: '95% interval', value: ({ interval }) => formatInterval(interval) },
      ],
      rows,
    })}
    <p>${describeSample(outcome).join(' ')}</p>
  </section>`;
}

/** The user labels random posts without seeing their verdicts. */
@customElement('f-check-sample')
export class CheckView extends SceneElement {
  @state() private goal = USUAL_SAMPLE;
  /** The posts that have been answered since the engine was last asked. */
  @state() private answered: number[] = [];

  private readonly check = new Task(this, {
    args: () => [this.scene.overview] as const,
    task: () => results.posts.check(),
    onComplete: ({ drawn, next }) => {
      this.answered = this.answered.filter((post) => next.some((own) => own.post === post));
      if (drawn > this.goal) this.goal = USUAL_SAMPLE * Math.ceil(drawn / USUAL_SAMPLE);
    },
  });

  private get current() {
    const { next, drawn } = this.check.value!;
    return drawn + this.answered.length < this.goal
      ? next.find(({ post }) => !this.answered.includes(post))
      : undefined;
  }

  private async label({ detail }: CustomEvent<number | null>): Promise<void> {
    const { current } = this;
    if (!current) return;
    this.answered = [...this.answered, current.post];
    await results.posts.answer(current.post, detail ?? undefined);
    this.changed();
  }

  private async goBack(): Promise<void> {
    await results.posts.takeBackAnswer();
    this.answered = [];
    this.changed();
  }

  private renderFileLabels() {
    const { workspace, run } = this.scene;
    const { labelledAtRandom = false } = run.request;
    const toggle = () => workspace.change(run, { labelledAtRandom: !labelledAtRandom || undefined });
    return html`<label class="check card">
      <input type="checkbox" .checked=${live(labelledAtRandom)} @change=${toggle} />
      <span
        ><b>The file's labels are a random sample.</b> Tick this only if chance alone chose the posts that were
        labelled. They then correct the shares, and you need label no more.</span
      >
    </label>`;
  }

  private renderLabelling({ drawn, skipped, next }: Check) {
    const { current } = this;
    const goal = Math.min(this.goal, this.scene.found.posts);
    const done = drawn + this.answered.length;
    const more = html`<button class="button" @click=${() => (this.goal += USUAL_SAMPLE)}>
      Label ${USUAL_SAMPLE} more
    </button>`;
    return html`<section class="card stack">
      <header class="heading">
        <h2>Label ${plural(goal, 'random post')}</h2>
        <small role="status"
          >${formatCount(done)} of ${formatCount(goal)}
          done${skipped > 0 ? `, ${formatCount(skipped)} skipped` : ''}</small
        >
      </header>
      <progress aria-label="Posts labelled" max=${goal} value=${done}></progress>
      ${
        current
          ? html`<f-labeller
              .text=${current.text}
              .moods=${moodsIn(this.scene)}
              .canGoBack=${done > 0}
              @label=${this.label}
              @back=${this.goBack}
            ></f-labeller>`
          : html`<div class="row">
              ${next.length > 0 ? more : nothing}<button class="button quiet" @click=${this.goBack}>Go back</button>
            </div>`
      }
      <small>
        The posts are drawn from all that were analysed, whatever is selected. The model's verdict is hidden, so that it
        cannot sway you, and the model does not learn from these labels. From ${FEWEST_CHECKED} on, they correct the
        shares in every view. Skip a post only if you cannot tell: it is left out, which can tilt the result.
      </small>
    </section>`;
  }

  override render() {
    const { scene } = this;
    const { run } = scene;
    const hasLabels = run.inspection!.columns.label !== undefined && !run.request.ownClasses;
    return html`${hasLabels ? this.renderFileLabels() : nothing}
    ${answer(this.check, (check) => html`${run.request.labelledAtRandom ? nothing : this.renderLabelling(check)} ${check.outcome && outcomeView(scene, check.outcome)}`)}`;
  }
}
