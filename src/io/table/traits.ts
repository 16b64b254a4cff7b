import { NONE } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { namesAPrice } from '../roles/names.ts';
import type { Role } from '../roles/plan.ts';

/** A column that has one value for each user, item or node, such as a price. */
export interface Trait {
  name: string;
  owner: Role;
  /** By the owner's index. */
  values: (string | undefined)[];
}

/** The share of the disagreement that chance would give which a trait may have. Prices change, and are the usual one. */
const SLIPS = 0.05;
const PRICE_CHANGES = 0.6;
/** After so many repeats, a column that disagrees far too often is no longer followed. */
const TRIAL = 5000;

/** Each owner's commonest value, by Boyer and Moore's majority vote, which needs no row to be kept. */
class Vote {
  readonly leaders: number[] = [];
  private readonly leads: number[] = [];
  repeats = 0;
  misses = 0;

  add(owners: Uint32Array, values: Uint32Array): void {
    const { leaders, leads } = this;
    for (let row = 0; row < values.length; row++) {
      const owner = owners[row]!;
      const value = values[row]!;
      if (value === NONE || owner === NONE) continue;
      while (leaders.length <= owner) leads[leaders.push(-1) - 1] = 0;
      const leader = leaders[owner]!;
      if (leader >= 0) this.repeats++;
      if (leader >= 0 && leader !== value) this.misses++;
      if (leads[owner] === 0) leaders[owner] = value;
      leads[owner]! += leaders[owner] === value ? 1 : -1;
    }
  }
}

/** Follows one column through all the rows of a file, to see whether it describes some role's values. */
export class TraitFinder {
  readonly dictionary = new Dictionary();
  private readonly counts: number[] = [];
  private readonly votes: Map<Role, Vote>;
  private readonly tolerance: number;

  constructor(
    private readonly name: string,
    owners: Role[],
  ) {
    this.votes = new Map(owners.map((role) => [role, new Vote()]));
    this.tolerance = namesAPrice(name) ? PRICE_CHANGES : SLIPS;
  }

  /** Takes some rows, and says whether the column may still be a trait. */
  add(values: Uint32Array, ownersOf: (role: Role) => Uint32Array): boolean {
    const { counts, votes } = this;
    while (counts.length < this.dictionary.size) counts.push(0);
    for (const value of values) if (value !== NONE) counts[value]!++;
    for (const [role, vote] of votes) {
      vote.add(ownersOf(role), values);
      if (vote.repeats > TRIAL && vote.misses > Math.min(0.8, 4 * this.tolerance) * vote.repeats) votes.delete(role);
    }
    return votes.size > 0;
  }

  finish(): Trait | undefined {
    const { name, counts, dictionary, tolerance } = this;
    const rows = counts.reduce((total, count) => total + count, 0);
    const byChance = 1 - counts.reduce((total, count) => total + (count / rows) ** 2, 0);
    const missed = ({ misses, repeats }: Vote) => misses / repeats;
    const [owner, vote] =
      [...this.votes]
        .filter(([, own]) => own.repeats >= Math.min(20, Math.max(2, rows / 4)) && missed(own) < tolerance * byChance)
        .sort(([, a], [, b]) => missed(a) - missed(b))[0] ?? [];
    return owner && { name, owner, values: vote!.leaders.map((value) => dictionary.ids[value]) };
  }
}
