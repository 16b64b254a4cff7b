import type { Subject } from '../io/content/side-tables.ts';
import type { ReadOptions } from '../io/options.ts';
import type { Preview } from '../io/read.ts';
import type { Analysis, AnalysisOptions } from '../network/analysis.ts';
import type { View } from '../network/explorer.ts';
import type { Hiding } from '../posts/privacy/pseudonymise.ts';
import type { HiddenWord } from '../posts/privacy/pseudonyms.ts';
import type { PostFilter } from '../posts/query.ts';
import type { Corrected } from '../posts/sentiment/corrections.ts';
import type { ClassName } from '../posts/sentiment/labels.ts';
import type { Study } from '../posts/study.ts';
import type { Item } from '../recommend/catalogue.ts';
import type { ModelOptions } from '../recommend/choice.ts';
import type { Comparison } from '../recommend/evaluation/compare.ts';
import type { Evaluation, Predicted } from '../recommend/evaluation/evaluate.ts';
import type { SplitOptions } from '../recommend/evaluation/split.ts';
import type { Fitted } from '../recommend/model.ts';
import type { ListOptions } from '../recommend/recommender.ts';

// A project in memory. `schemas` says how each part is stored.

/** A file, and how to read it. */
export interface Input {
  file: File;
  read: ReadOptions;
  /** Whom a side file describes. Without it, that is guessed. */
  subject?: Subject;
  /** What is put before a complaint about it. */
  label?: string;
}

/** A file about items, users or nodes, and what came of joining it. */
export interface Joined extends Input {
  preview?: Preview;
  /** How many of them it describes. */
  matched?: number;
  /** Why it could not be joined. */
  problem?: string;
}

/** The files and the settings from which all work follows. */
export interface Recipe extends Input, Hiding {
  /** The id of its job. Until the file has been read, it may be left to the file's contents. */
  workspace?: string;
  /** Files about the items and users, or node tables. */
  sides?: Input[];
  model?: ModelOptions;
  split?: SplitOptions;
  analysis?: AnalysisOptions;
  classes?: ClassName[];
  /** For the network of a file of posts. */
  mentions?: Pick<Recipe, 'read' | 'sides' | 'analysis'>;
}

/** The rest of what the user chose. No work depends on it, so it is stored apart and changes at no cost. */
export interface Choices {
  lists?: ListOptions;
  /** The visitor's stars by item id, and the items that they looked up. */
  stars?: [id: string, stars: number, title?: string][];
  added?: Item[];
  /** `inputs` names the files and readings that it was made from. */
  comparison?: Comparison & { inputs?: string };
  /** Of the network. */
  view?: View;
  hidesLabels?: boolean;
  /** Of the posts. */
  filter?: PostFilter;
  showsMentions?: boolean;
  /** Format 1 masked each export by this choice. It stays until the posts have been pseudonymised. */
  pseudonymise?: boolean;
}

/** `own` is the main file as it was read, and `data` the same with the side files joined, or the names replaced. */
export interface Rows<Data> {
  own: Data;
  data: Data;
  joined: Joined[];
}

export interface RatingsWork {
  /** The model that was trained on all rows, and what it was asked to be. */
  fitted: Fitted;
  model: ModelOptions;
  /** It is only the first model of `auto`. */
  isFirst: boolean;
  evaluation?: Evaluation;
  predicted?: Predicted;
}

export type NetworkWork = Omit<Analysis, 'content'>;

export interface PostsWork extends Corrected {
  study: Omit<Study, 'posts'>;
  /** If the names were replaced: those that are also words, and the file's name without any. */
  pseudonyms?: { words: HiddenWord[]; fileName: string };
}

/** A project as it is stored, in the browser or in a file. */
export interface Packed {
  format: number;
  name: string;
  /** Its `Choices`, as JSON. */
  notes: object;
  /** By path. */
  members: Map<string, Blob>;
}
