import type { ReadOptions } from '../io/options.ts';
import type { NetworkData, PostsData, Preview, RatingsData } from '../io/read.ts';
import type { Subject } from '../io/side-tables.ts';
import type { Analysis, AnalysisOptions } from '../network/analysis.ts';
import type { Corrected } from '../posts/corrections.ts';
import type { Hiding } from '../posts/privacy/pseudonymise.ts';
import type { HiddenWord } from '../posts/privacy/pseudonyms.ts';
import type { Study } from '../posts/study.ts';
import type { ModelOptions } from '../recommend/choice.ts';
import type { Evaluation, Predicted } from '../recommend/evaluation/evaluate.ts';
import type { Fitted } from '../recommend/model.ts';
import type { SplitOptions } from '../recommend/split.ts';

// Users keep everything below in their files. To change its shape, see "Changing the project format" in docs/architecture.md.

/** A file, and how to read it. */
export interface Input {
  file: File;
  read: ReadOptions;
}

/** A file about items, users or nodes, and what came of joining it. */
export interface Joined extends Input {
  preview?: Preview;
  subject?: Subject;
  /** How many of them it describes. */
  matched?: number;
  /** Why it could not be joined. */
  problem?: string;
}

/** The files and the settings from which all else follows. */
export interface Recipe extends Input, Hiding {
  model?: ModelOptions;
  analysis?: AnalysisOptions;
  split?: SplitOptions;
  /** Files about the items and users, or a node table. */
  sides?: Input[];
}

/** `own` is the main file as it was read, and `data` the same with the side files joined, or the names replaced. */
interface Rows<Data extends { kind: string }> {
  kind: Data['kind'];
  own: Data;
  data: Data;
  joined: Joined[];
}

export interface RatingsWork extends Rows<RatingsData> {
  /** The model that was trained on all rows, and what it was asked to be. */
  fitted: Fitted;
  model: ModelOptions;
  /** It is only the first model of `auto`. */
  isFirst: boolean;
  evaluation: Evaluation;
  predicted?: Predicted;
}

export interface NetworkWork extends Rows<NetworkData> {
  analysis: Analysis;
}

export interface PostsWork extends Rows<PostsData>, Corrected {
  study: Study;
  /** If the names were replaced: those that are also words, and the file's name without any. */
  pseudonyms?: { words: HiddenWord[]; fileName: string };
}

export type Work = RatingsWork | NetworkWork | PostsWork;

export interface Project {
  recipe: Recipe;
  /** Absent until the first run has finished. */
  work?: Work;
}

/** A project as it is stored, in the browser or in a file. */
export interface Packed {
  format: number;
  name: string;
  /** What the page remembers of the user's choices, as JSON. */
  notes: object;
  /** By path. */
  members: Map<string, Blob>;
}
