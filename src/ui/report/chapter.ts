/** A flag of the command line, without its dashes. */
export type Flag = [name: string, value?: unknown];

/** A workspace's part of the report. */
export interface Chapter {
  /** The answer in a sentence. */
  verdict?: string;
  findings: unknown;
  methods: string;
  settings: Record<string, unknown>;
  seed: number;
  /** The command that repeats it, if not the workspace's usual one, and any flags that the recipe does not give. */
  command?: string;
  flags?: Flag[];
  /** What the command alone does not repeat. */
  caveat?: string;
}
