import type { PngPainter } from '../draw/scene.ts';
import type { Parts } from '../io/export/parts.ts';
import type { Platform } from '../runtime/platform.ts';

/** Where a job will write, as far as is known before its work. */
export interface Destination {
  /** The folder for results. */
  out?: string;
  /** The files that it is sure to get. */
  names: string[];
  project?: { folder: string; name: string };
  /** The paths that the job reads. They are never replaced or removed. */
  inputs: string[];
  overwrite?: boolean;
  signal?: AbortSignal;
}

export interface Disk {
  open(path: string): Promise<Blob>;
  /**
   * Runs a job, unless it is already plain that its files would be refused. What it writes appears all at once, and only
   * if it succeeds. `removed` are the paths of an earlier run's results that no new file took the place of.
   */
  transaction<T>(destination: Destination, job: () => Promise<T>): Promise<{ result: T; removed: string[] }>;
  /** Within a transaction: writes the folder's results, and returns the paths that they will have. */
  writeResults(folder: string, contents: Record<string, () => Parts>): Promise<string[]>;
  /** Likewise, for the project. */
  writeProject(parts: Parts): Promise<string[]>;
}

/** What the library needs from Node or from a browser. `#host` in package.json picks one for each build. */
export interface Host {
  platform(): Platform;
  /** Throws where there is none. */
  disk(): Disk;
  /** Undefined where nothing can paint. */
  pngPainter(): Promise<PngPainter | undefined>;
}
