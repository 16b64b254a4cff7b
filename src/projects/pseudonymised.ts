import { Ledger } from '../io/ledger.ts';
import type { ReadOptions } from '../io/options.ts';
import { rolesOf } from '../io/plan.ts';
import { cellOf } from '../io/posts.ts';
import { previewFile, type TablePreview } from '../io/read.ts';
import { tableFile } from '../io/tables.ts';
import { isoTime } from '../posts/rows.ts';
import type { PostsWork, Recipe } from './project.ts';

const COLUMNS = ['author', 'time', 'text', 'label', 'reply', 'language'] as const;

/**
 * A project to hand on. Its input is a new file of the pseudonymised posts, and its results are those made from them, so
 * nothing of the file as it was read is in it.
 */
export async function withoutNames(
  { analysis }: Recipe,
  { data: shown, study, corrections }: PostsWork,
): Promise<{ recipe: Recipe; work: PostsWork }> {
  const header = COLUMNS.filter((role) => shown[role]);
  function* rows() {
    for (let post = 0; post < shown.count; post++)
      yield header.map((role) => (role === 'time' ? isoTime(shown.time![post]) : cellOf(shown[role], post)) ?? '');
  }
  const table = await tableFile({ header, rows: rows() });
  const file = new File([table], 'pseudonymised-posts.csv', { lastModified: 0 });
  const columns = Object.fromEntries(
    rolesOf('posts').map((role) => [role, header.findIndex((own) => own === role) + 1 || 'none']),
  );
  const read: ReadOptions = { as: 'posts', encoding: 'utf-8', header: true, delimiter: 'comma', columns };
  const [preview, ledger] = [(await previewFile(file, read)) as TablePreview, new Ledger()];
  const data = { ...shown, preview, ledger, rows: ledger.count(shown.count, 0) };
  return {
    recipe: { file, read, analysis },
    work: { kind: 'posts', own: data, data, joined: [], study: { ...study, posts: data }, corrections },
  };
}
