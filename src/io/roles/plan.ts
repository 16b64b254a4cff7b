import type { Wording } from '../table/labels.ts';

/** The number of rows that columns are judged on, first from the start of a file and then from all of it. */
export const PROFILED_ROWS = 2000;

export const KINDS = ['ratings', 'posts', 'network', 'items', 'nodes'] as const;
export type Kind = (typeof KINDS)[number];

export const KIND_LABELS: Record<Kind, string> = {
  ratings: 'ratings',
  posts: 'posts',
  network: 'links in a network',
  items: 'descriptions of items or users',
  nodes: 'nodes of a network',
};

/**
 * `rows`: one record a row. `wide`: users down and items across, or an adjacency matrix.
 * `blocks`: each item's rows under a line `id:`. `lists`: a basket, or a node and then those it links to.
 */
export const LAYOUTS = ['rows', 'wide', 'blocks', 'lists'] as const;
export type Layout = (typeof LAYOUTS)[number];

/** In order of preference when several fit. */
export const DELIMITERS = { tab: '\t', colons: '::', semicolon: ';', pipe: '|', comma: ',', space: ' ' } as const;

/** For a file in which each line is one text. */
export const NO_DELIMITER = '\x1f';
/** For a table of one column, whose texts may be in quotes. */
export const ONE_COLUMN = '\x1d';

/** Between the cells of a sheet or a Parquet file, which then need no quotes. */
export const CELLS = '\x1e';

/** Stands between the values of a list, or those that several rows give one thing. */
export const VALUE_SEPARATOR = '|';

export const ROLE_TYPES = {
  user: 'id',
  item: 'id',
  rating: 'number',
  time: 'time',
  clock: 'clock',
  title: 'text',
  order: 'text',
  price: 'number',
  text: 'text',
  author: 'text',
  label: 'text',
  id: 'id',
  source: 'id',
  target: 'id',
  weight: 'number',
  reply: 'text',
  language: 'text',
  vector: 'vector',
  direction: 'text',
  node: 'id',
} as const;
export type Role = keyof typeof ROLE_TYPES;
export const ROLE_NAMES = Object.keys(ROLE_TYPES) as Role[];

export const ROLES_OF: Record<Kind, { required: Role[]; optional: Role[] }> = {
  ratings: { required: ['user', 'item'], optional: ['rating', 'time', 'clock', 'title', 'order', 'price'] },
  posts: { required: ['text'], optional: ['author', 'label', 'time', 'clock', 'id', 'reply', 'language', 'vector'] },
  network: { required: ['source', 'target'], optional: ['weight', 'direction', 'time', 'clock'] },
  items: { required: ['item'], optional: ['title'] },
  nodes: { required: ['node'], optional: ['label'] },
};

/** The roles whose values other columns can describe. */
export const OWNERS: Partial<Record<Kind, Role[]>> = { ratings: ['item', 'user'], network: ['source', 'target'] };

export function rolesOf(kind: Kind): Role[] {
  return [...ROLES_OF[kind].required, ...ROLES_OF[kind].optional];
}

/** The column of each role, from 0. */
export type Roles = Partial<Record<Role, number>>;

export type TimeUnit = 'seconds' | 'milliseconds' | 'microseconds' | 'nanoseconds' | 'serial' | 'compact';

export interface Dialect {
  delimiter: string;
  /** Fields in a row. */
  width: number;
  /** For JSON Lines, the paths of keys at which each column's value may be. */
  json?: string[][][];
  /** For a sheet, the number of columns that belong to the table. People put remarks and sums beside it. */
  tableWidth?: number;
}

/** What a file says about direction, and where it says it. */
export interface Stated {
  directed: boolean;
  by: 'format' | 'header' | 'matrix' | 'sides';
}

/** Everything that a worker needs to turn a block of text into columns. */
export interface Plan extends Dialect {
  kind: Kind;
  layout: Layout;
  roles: Roles;
  /** The first line after the titles and the header, from 1. */
  firstLine: number;
  header?: string[];
  /** What plain numbers in the time column count. */
  timeUnit: TimeUnit;
  /** How the ratings or weights are written, if not as numbers. */
  wording?: Wording;
  /** The columns that hold embeddings, and how many numbers the one with that role has in a cell. */
  vectors?: number[];
  vectorWidth?: number;
  /** The columns with no role that may describe the users, items or nodes. */
  watched?: number[];
  /** The columns that are blank in all the rows that this plan rests on. */
  unseen?: number[];
  /** The first column holds numbers, so a row that starts with # was commented out, and is no hashtag. */
  startsWithNumber: boolean;
  /** The last column is free text, so surplus fields are unquoted delimiters inside it. */
  endsWithText: boolean;
  /** In a wide sheet, the item of each column, or `undefined` for a column that holds no ratings. */
  wideItems?: (string | undefined)[];
  /** What an edge list says about its direction. */
  stated?: Stated;
  /** The names of the two kinds of node, if an edge list's columns hold different kinds. */
  sides?: [string, string];
  /** What stands between several targets in one cell. */
  separator?: string;
  /** The source's cell lists names that are all linked to one another, and there is no target. */
  isGrouped?: boolean;
  /** The names of the columns that could be read so. */
  listColumns?: string[];
}

/** A number that a format stores as such has no thousands marks. */
export const decimalOf = ({ delimiter }: Plan, { decimal }: { decimal?: 'point' | 'comma' }) =>
  decimal ?? (delimiter === CELLS ? 'point' : undefined);

/** The roles that a row's own cells must supply. */
export function missingRoles({ kind, layout, roles, isGrouped }: Plan): Role[] {
  if (layout === 'wide' || layout === 'lists' || isGrouped) return [];
  // With no user column, ratings are one person's and orders are guests'.
  const implied = layout === 'blocks' ? 'item' : (roles.rating ?? roles.order) !== undefined ? 'user' : '';
  return ROLES_OF[kind].required.filter((role) => roles[role] === undefined && role !== implied);
}

/** "user: Customer; item: column 2; rating". Columns count from 1. */
export function describeColumns(
  columns: Roles,
  header: string[] | null,
  called: Partial<Record<Role, string>> = {},
): string {
  called = { clock: 'time of day', ...called };
  const used = ROLE_NAMES.filter((role) => columns[role] !== undefined).sort(
    (a, b) => +(b === 'text') - +(a === 'text'),
  );
  const nameOf = (role: Role) => header?.[columns[role]! - 1] || `column ${columns[role]}`;
  const describe = (role: Role, word = called[role] ?? role) =>
    nameOf(role).toLowerCase() === word ? word : `${word}: ${nameOf(role)}`;
  return used.map((role) => describe(role)).join('; ');
}

export interface RecordVisitor {
  record(cells: string[], line: number): void;
  /** A record that cannot be split into cells. */
  broken(text: string, line: number): void;
}
