import type { Count } from '../filter/crossfilter.ts';
import type { RowFilter, RowSelection } from '../filter/selection.ts';
import type { Subject } from '../io/content/side-tables.ts';
import type { ReadOptions } from '../io/options.ts';
import type { Preview } from '../io/read.ts';
import type { AnalysisOptions } from '../network/analysis.ts';
import type { NetworkChoices } from './workspaces/network.ts';
import type { PostsChoices, PostsRecipe } from './workspaces/posts.ts';
import type { RatingsChoices, RatingsRecipe } from './workspaces/ratings.ts';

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
export interface Recipe extends Input, RatingsRecipe, PostsRecipe {
  /** The id of its job. Until the file has been read, it may be left to the file's contents. */
  workspace?: string;
  /** Files about the items and users, or node tables. */
  sides?: Input[];
  /** The work is done on the rows that pass it alone. */
  filter?: RowFilter;
  analysis?: AnalysisOptions;
  /** For the network of a file of posts. */
  mentions?: Pick<Recipe, 'read' | 'sides' | 'filter' | 'analysis'>;
}

/** The rest of what the user chose. No work depends on it, so it is stored apart and changes at no cost. */
export interface Choices extends RatingsChoices, NetworkChoices, PostsChoices {
  selection?: RowSelection;
  /** That of the posts while their mention network is in view, and otherwise the network's. */
  hiddenSelection?: RowSelection;
}

/** `own` is the main file as it was read, and `data` the same with the side files joined, or the names replaced. */
export interface Rows<Data> {
  own: Data;
  data: Data;
  joined: Joined[];
  /** How many rows the recipe's filter kept, if it has one. */
  narrowed?: Count[];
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
