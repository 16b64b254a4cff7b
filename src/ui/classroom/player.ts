import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Trace } from '../../classroom/lessons/tracer.ts';
import { describeError } from '../run.ts';
import { session } from '../session.ts';
import { END, type Lesson, type Position, type Settings, type Setup } from './lesson.ts';

/** A faster pace takes several steps a picture. */
const MOST_PICTURES_PER_SECOND = 16;
/** A trace this young may finish, so that a dragged slider keeps getting pictures. An older one is stopped. */
const PATIENCE_MS = 250;

/** A lesson's state, its trace from the worker, and how far that has been played. */
export class Player implements ReactiveController {
  state: Settings;
  trace?: Trace;
  problem?: string;
  speed = 1;
  /** Past the end, it stands for the last step of whatever trace comes. */
  private wantedStep: number;
  private pending?: { since: number };
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly lesson: Lesson,
    { state, step }: Position,
  ) {
    this.state = state;
    this.wantedStep = step;
    host.addController(this);
    void this.retrace();
  }

  hostDisconnected(): void {
    this.pause();
  }

  get lastStep(): number {
    return (this.trace?.frames.length ?? 1) - 1;
  }

  get step(): number {
    return Math.min(this.wantedStep, this.lastStep);
  }

  get position(): Position {
    return { state: this.state, step: this.isBusy ? Math.min(this.wantedStep, Number.MAX_SAFE_INTEGER) : this.step };
  }

  get isBusy(): boolean {
    return !!this.pending;
  }

  get isPlaying(): boolean {
    return this.timer !== undefined;
  }

  /** A run that has been played to its end stays at its end. */
  change(changes: Settings): void {
    if (this.wantedStep > 0 && this.trace && this.wantedStep >= this.lastStep) this.wantedStep = END;
    this.state = { ...this.state, ...changes };
    void this.retrace();
  }

  setUp({ step = 0, ...changes }: Setup<Settings>): void {
    this.pause();
    this.state = this.lesson.schema.parse(changes);
    this.wantedStep = step;
    void this.retrace();
  }

  goTo(step: number): void {
    this.pause();
    this.wantedStep = Math.max(0, step);
  }

  play(): void {
    if (this.trace && this.step === this.lastStep) this.wantedStep = 0;
    this.schedule();
  }

  pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.host.requestUpdate();
  }

  async retrace(): Promise<void> {
    this.host.requestUpdate();
    if (this.pending && performance.now() - this.pending.since < PATIENCE_MS) return;
    const request = (this.pending = { since: performance.now() });
    const state = this.state;
    const outcome = await session.traceLesson(this.lesson.id, state).then(
      (trace) => ({ trace, problem: undefined }),
      (error) => ({ problem: describeError(error) }),
    );
    if (this.pending !== request) return;
    Object.assign(this, outcome, { pending: undefined });
    this.host.requestUpdate();
    if (state !== this.state) await this.retrace();
  }

  private schedule(): void {
    const pace = this.lesson.pace * this.speed;
    const stride = Math.ceil(pace / MOST_PICTURES_PER_SECOND);
    this.timer = setTimeout(
      () => {
        if (this.trace) this.wantedStep = this.step + stride;
        if (this.trace && this.step === this.lastStep) this.pause();
        else this.schedule();
      },
      (1000 * stride) / pace,
    );
    this.host.requestUpdate();
  }
}
