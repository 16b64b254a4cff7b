import type { BackendChoice } from '../compute/compute.ts';
import type { JobFindings as CommonFindings } from '../jobs/findings.ts';
import type { ResultsOf, WorkspaceId } from '../jobs/index.ts';
import type { Recipe } from '../projects/project.ts';

/** What the page asks for. */
export interface Request extends Recipe {
  backend: BackendChoice;
  /** It is more work on the open project, so what still holds of its results is kept. */
  continues?: boolean;
  /** Go on from a quick first result. */
  improve?: boolean;
  /** The file was made from the open posts, which stay for the user to go back to. */
  fromPosts?: boolean;
}

type OwnFindings = Awaited<ReturnType<ResultsOf<WorkspaceId>['findings']>>;
type All<Union> = (Union extends unknown ? (one: Union) => void : never) extends (all: infer Each) => void
  ? Each
  : never;

/** What a run has found so far, in whichever workspace. If a side file is refused and the rest is the same, it is only `joined`. */
export type Findings = CommonFindings &
  Partial<Omit<All<OwnFindings>, keyof CommonFindings>> & {
    /** Of a finished run. */
    number?: number;
    /** A sentence or two on each choice that no longer applied. */
    dropped?: string[];
  };

export type Report = (findings: Findings) => void;
