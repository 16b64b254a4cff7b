import type { Dictionary } from '../../core/dictionary.ts';
import type { Note } from '../options.ts';
import type { Role } from '../roles/plan.ts';
import type { Ledger } from './ledger.ts';
import type { ParsedBlock } from './parse-block.ts';
import type { Trait } from './traits.ts';

export interface TextColumn {
  /** `NONE` where an optional cell is blank. */
  indices: Uint32Array;
  dictionary: Dictionary;
}

/** The rows that could be read, as one typed column per role. */
export interface Table {
  lines: Uint32Array;
  texts: Partial<Record<Role, TextColumn>>;
  /** 32 bits for ratings and weights; 64 for prices, and for times, which are Unix seconds or NaN. A vector takes several places a row. */
  values: Partial<Record<Role, Float32Array | Float64Array>>;
  owners: ParsedBlock['owners'];
  traits: Trait[];
  /** Rows from all of the file, with every column, if the plan rests on only a part of it. */
  drawn?: string[][];
  ledger: Ledger;
  notes: Note[];
}
