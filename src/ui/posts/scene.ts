import type { ColumnNames } from '../../jobs/posts/columns.ts';
import type { PostsFindings, PostsOverview } from '../../jobs/posts/results.ts';
import { withCondition } from '../../filter/condition.ts';
import { type Mood, moodsOf } from '../../posts/sentiment/moods.ts';
import { selectionOf } from '../filter/selecting.ts';
import type { Run } from '../run.ts';
import { results } from '../session.ts';
import type { Workspace } from '../workspace.ts';

export const VIEW = {
  topics: 'Topics',
  posts: 'Posts',
  authors: 'Authors',
  check: 'Check a sample',
  teach: 'Teach it',
};

/** Values for the columns with these roles. */
export type Wanted = Partial<Record<keyof ColumnNames, string>>;

/** What the views of posts are drawn from. A report has no workspace, and so nothing to click. */
export interface Scene {
  run: Run;
  found: PostsFindings;
  /** Of the selected posts. */
  overview: PostsOverview;
  workspace?: Workspace;
}

export const moodsIn = ({ found }: Pick<Scene, 'found'>): Mood[] => moodsOf(found.classes, 'var(--edge)');

/** The classes that some counts have, with their places. */
export const legendFor = (scene: Scene, counts: number[]) =>
  moodsIn(scene).flatMap(({ name, color }, mood) => (counts[mood] ? [{ label: name, color }] : []));

/** Narrows the filter to some values. */
export async function narrow({ workspace, run }: Pick<Scene, 'workspace' | 'run'>, wanted: Wanted): Promise<void> {
  const names = await results.posts.columnNames();
  const selection = selectionOf(run);
  const conditions = Object.entries(wanted).reduce(
    (earlier, [role, value]) =>
      withCondition(earlier, { column: names[role as keyof Wanted]!, operator: '=', values: [value] }),
    selection.conditions,
  );
  workspace?.choose({ selection: { ...selection, conditions }, likePost: undefined });
}

/** The same, and then lists the posts. */
export async function read(scene: Pick<Scene, 'workspace' | 'run'>, wanted: Wanted): Promise<void> {
  await narrow(scene, wanted);
  scene.workspace?.turnTo(VIEW.posts);
}
