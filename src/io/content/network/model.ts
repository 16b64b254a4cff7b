import type { Dictionary } from '../../../core/dictionary.ts';
import type { Graph } from '../../../core/graph.ts';
import type { Note } from '../../options.ts';
import type { Stated } from '../../roles/plan.ts';
import type { Ledger, RowCounts } from '../../table/ledger.ts';
import type { Period } from '../../table/period.ts';

export type AttributeType = 'text' | 'integer' | 'real' | 'boolean';

/** Something that a file says about its nodes or links. Values are kept as written, and are absent where there is none. */
export interface Attribute {
  name: string;
  type: AttributeType;
  values: (string | undefined)[];
}

export interface Nodes {
  nodes: Dictionary;
  labels: (string | undefined)[];
  attributes: Attribute[];
  /** Where the file draws them, with y downward. NaN for a node that it does not place. */
  positions?: { x: Float32Array; y: Float32Array };
}

/** Links one to a row, with any repeats. */
export interface LinkRows {
  source: Uint32Array;
  target: Uint32Array;
  weight?: Float32Array;
  /** 1 for each link that goes both ways, in a file that also has links that do not. */
  mutual?: Uint8Array;
  /** Each edge is listed from both of its ends. */
  isMirrored?: boolean;
  /** The other columns of a table are loaded by these, less the `traits`, which describe the nodes. */
  lines?: Uint32Array;
  traits?: string[];
  /** A graph format's own times, in Unix seconds, and other fields. */
  time?: Float64Array;
  fields?: Attribute[];
}

/** A file's links as it lists them. */
export interface Links extends Nodes, LinkRows {
  lines: Uint32Array;
  /** The file says more about them than their ends and weights. */
  hasFields?: boolean;
  /** The number of lists whose names they join, if they were made so. */
  listCount?: number;
  stated?: Stated;
  period?: Period;
  ledger: Ledger;
  notes: Note[];
}

export interface NetworkContent extends Nodes {
  /** With the file's own weights, negative ones too. */
  graph: Graph;
  /** The file's rows, if they say more than the graph does. */
  listed?: LinkRows;
  /** Its links were made from what the nodes share. */
  isDerived?: boolean;
  /** No node is both a source and a target, so it can be projected. */
  isTwoMode?: boolean;
  /** When the links happened, if the file says. */
  period?: Period;
  rows: RowCounts;
}
