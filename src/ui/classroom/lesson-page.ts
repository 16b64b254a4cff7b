import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { PageElement } from '../parts/element.ts';
import { CLASSROOM } from './address.ts';
import type { Lesson, Position, Settings, Setup } from './lesson.ts';
import { hashOf } from './link.ts';
import { Player } from './player.ts';
import { transportView } from './transport.ts';
import './parts/copy-link.ts';

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 350;

/** The frame round every lesson. The address follows its state, so a reload or a bookmark keeps the place. */
@customElement('f-lesson')
export class LessonPage extends PageElement {
  @property({ attribute: false }) lesson!: Lesson;
  @property({ attribute: false }) next?: Lesson;
  @property({ attribute: false }) opening!: Position;
  private player!: Player;
  private addressTimer?: ReturnType<typeof setTimeout>;

  private get address(): string {
    return new URL(hashOf(this.lesson, this.player.position), location.href).href;
  }

  override willUpdate(): void {
    this.player ??= new Player(this, this.lesson, this.opening);
  }

  override updated(): void {
    const { hash } = location;
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => {
      if (this.isConnected && location.hash === hash) history.replaceState(null, '', this.address);
    }, ADDRESS_DELAY_MS);
  }

  private setupButton(label: string, setup?: Setup<Settings>) {
    const press = () => {
      this.player.setUp(setup!);
      const experiment = this.querySelector('.experiment')!;
      const { top } = experiment.getBoundingClientRect();
      if (top < -innerHeight / 4 || top > innerHeight / 2) experiment.scrollIntoView();
    };
    return setup && html`<button class="link underlined" @click=${press}>${label}</button>`;
  }

  private renderScene() {
    const { lesson, player } = this;
    const { state, trace, step, problem } = player;
    const panel = { schema: lesson.schema, state, change: (changes: Settings) => player.change(changes) };
    const scene = trace && { ...panel, trace, step, frame: trace.frames[step], repeat: () => void player.retrace() };
    return html`<div class="stack dashboard">
        ${transportView(player, lesson.unit)}
        <div class="controls">${lesson.controls(panel)}</div>
      </div>
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      ${
        scene
          ? html`<p class="note caption" role="status" aria-live=${player.isPlaying ? 'off' : 'polite'}>
                ${lesson.caption(scene)}
              </p>
              <div class="scene">${lesson.picture(scene)}</div>
              <div class="scene divided">
                <section class="formula" aria-label="Formula">${lesson.formula(scene)}</section>
                ${lesson.chart(scene)}
              </div>`
          : problem
            ? nothing
            : html`<p class="empty tall">Computing…</p>`
      }`;
  }

  override render() {
    const { lesson, next, player } = this;
    return html`<div class="row lesson-title">
        <h1 class="grow" tabindex="-1">${lesson.title}</h1>
        <a class="button" href=${CLASSROOM}>All lessons</a>
        <button class="button" @click=${() => player.setUp({})}>Start over</button>
        <f-copy-link .address=${this.address}></f-copy-link>
      </div>
      <section class="card stack guide">
        <h2>Try this</h2>
        <ol>
          ${lesson.guide.map(({ text, setup }) => html`<li>${text} ${this.setupButton('Set it up', setup)}</li>`)}
        </ol>
      </section>
      <section class="card stack experiment" aria-label="Experiment" aria-busy=${player.isBusy}>
        ${this.renderScene()}
      </section>
      <section class="card stack questions">
        <h2>Questions</h2>
        ${lesson.questions.map(
          ({ ask, answer, setup }) =>
            html`<div>
              <p>${ask}</p>
              <details>
                <summary>Answer</summary>
                <p>${answer} ${this.setupButton('Show me', setup)}</p>
              </details>
            </div>`,
        )}
        ${next && html`<p class="divided">Next: <a class="link underlined" href=${hashOf(next)}>${next.title}</a></p>`}
      </section>`;
  }
}
