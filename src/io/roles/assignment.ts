import { rankName, suits } from './names.ts';
import type { Role, Roles } from './plan.ts';
import type { Profile } from './profile.ts';

/** Hands out columns to roles, first come first served. A role that the user chose, even as none, stays as chosen. */
export class Assignment {
  private readonly taken: Roles;

  constructor(
    readonly profiles: Profile[],
    chosen: Roles,
  ) {
    this.taken = { ...chosen };
  }

  get roles(): Roles {
    return Object.fromEntries(Object.entries(this.taken).filter(([, column]) => column !== undefined));
  }

  /** The columns that have no role yet. */
  get free(): Profile[] {
    return this.profiles.filter(({ column }) => !Object.values(this.taken).includes(column));
  }

  isOpen(role: Role): boolean {
    return !(role in this.taken);
  }

  of(role: Role): Profile | undefined {
    return this.profiles[this.taken[role] ?? -1];
  }

  /** The free columns whose names suit a role, best first. */
  named(role: Role): Profile[] {
    return this.free
      .filter(({ name }) => suits(name, role))
      .sort((a, b) => rankName(a.name, role) - rankName(b.name, role));
  }

  give(role: Role, profile: Profile | undefined): void {
    if (profile && this.isOpen(role)) this.taken[role] = profile.column;
  }
}
