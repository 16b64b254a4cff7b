/** A workspace's part of the report. */
export interface Chapter {
  findings: unknown;
  methods: string;
  settings: Record<string, unknown>;
  seed: number;
  /** What the command alone does not repeat. */
  caveat?: string;
}
