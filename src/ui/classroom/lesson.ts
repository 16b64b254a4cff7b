import type { TemplateResult } from 'lit';
import type { z } from 'zod';
import type { Trace } from '../../classroom/lessons/tracer.ts';

export type Settings = Record<string, unknown>;

/** All that a link holds. */
export interface Position {
  state: Settings;
  step: number;
}

/** A prepared position: the lesson's defaults with these changes. A step of `END` is the last. */
export type Setup<State> = Partial<State> & { step?: number };
export const END = Infinity;

export interface Panel<State> {
  schema: z.ZodObject;
  state: State;
  change(changes: Partial<State>): void;
}

/** What a lesson draws from. For a moment after a change, `state` is newer than `trace` and `frame`. */
export interface Scene<State, Run extends Trace> extends Panel<State> {
  trace: Run;
  step: number;
  frame: Run['frames'][number];
  /** Traces the same state again. */
  repeat(): void;
}

export type SceneOf<State, Tracer extends (...input: never[]) => Promise<Trace>> = Scene<
  State,
  Awaited<ReturnType<Tracer>>
>;

export interface Lesson<State = Settings, Run extends Trace = Trace> {
  /** The folder in `src/lessons` that holds its schema and its tracer. */
  id: string;
  title: string;
  summary: string;
  /** It goes on from the lesson before it in the list. */
  isSecondPart?: boolean;
  /** A path in a box of 24 by 24. */
  emblem: string;
  schema: z.ZodObject & z.ZodType<State>;
  /** What one step is called, and how many are played in a second. */
  unit: string;
  pace: number;
  guide: { text: string; setup?: Setup<State> }[];
  questions: { ask: string; answer: string; setup?: Setup<State> }[];
  controls(panel: Panel<State>): TemplateResult[];
  /** What the step did, in a sentence. */
  caption(scene: Scene<State, Run>): string;
  picture(scene: Scene<State, Run>): TemplateResult;
  formula(scene: Scene<State, Run>): TemplateResult;
  chart(scene: Scene<State, Run>): TemplateResult;
}

/** Checks a descriptor against its own state and trace, which the frame then need not know. */
export function defineLesson<State, Run extends Trace>(lesson: Lesson<State, Run>): Lesson {
  return lesson as unknown as Lesson;
}
