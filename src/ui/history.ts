import type { Choices } from '../projects/project.ts';
import type { Request } from '../session/request.ts';

/** What a change replaced. With a `request`, it was computed again, and going back computes again too. */
export interface Step {
  choices: Choices;
  request?: Request;
}

export type Direction = 'undo' | 'redo';

/** The changes to the open project, which can be taken back and made again. */
export class History {
  private readonly steps: Record<Direction, Step[]> = { undo: [], redo: [] };

  next(direction: Direction): Step | undefined {
    return this.steps[direction].at(-1);
  }

  record(replaced: Step): void {
    this.steps.undo.push(replaced);
    this.steps.redo = [];
  }

  /** The next step in a direction has been taken. What it `replaced` is the way back. */
  took(direction: Direction, replaced: Step): void {
    this.steps[direction].pop();
    this.steps[direction === 'undo' ? 'redo' : 'undo'].push(replaced);
  }
}

/** The present values of the choices that `changes` names. */
export function replacedBy(changes: Choices, choices: Choices): Choices {
  return Object.fromEntries(Object.keys(changes).map((key) => [key, choices[key as keyof Choices]]));
}

/** Whether the user asked for something else, and not just for more work on the same. */
export function differ(request: Request, earlier: Request): boolean {
  return Object.entries(request).some(([key, value]) => key !== 'improve' && value !== earlier[key as keyof Request]);
}
