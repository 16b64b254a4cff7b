import type { VIEW_ICONS } from './view-icons.ts';

/** One entry of the list at the left, and what it shows in the middle. */
export interface View {
  label: string;
  icon: keyof typeof VIEW_ICONS;
  /** The heading that it is listed under. Results come first, and have none. */
  group?: 'Tools' | 'Method';
  /** It takes the whole middle of the window, with no padding and no scrolling. */
  fills?: boolean;
  /** Called once the view has been opened. It then keeps its state. */
  content: () => unknown;
}

/** A remark on how the answer came about. One that is `unsure` counts as a thing to check. */
export interface Remark {
  text: unknown;
  unsure?: boolean;
}

/** What a workspace puts in the frame. */
export interface FrameParts {
  views: View[];
  /** The answer in a sentence. */
  verdict?: unknown;
  /** What follows the file's sizes in the line of notes. */
  facts?: string[];
  /** They fold into that line, with the reader's own. */
  notes?: Remark[];
  /** Shown above every view: a question that changes the answer, or work that is still under way. */
  banner?: unknown;
  /** Buttons for the foot of the list of views. */
  actions?: unknown;
  /** The label of a button there that adds a side file. */
  addSide?: string;
  /** The columns stay behind their button until they are asked for, to leave the window to a picture. */
  startsWithoutColumns?: boolean;
  /** The form of the view "Advanced". */
  settings: () => unknown;
}
