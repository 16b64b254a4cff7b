import type { PostsData } from '../../io/content/file-data.ts';
import { cellOf } from '../../io/content/posts.ts';
import { tableFile } from '../../io/export/tables.ts';
import type { ReadOptions } from '../../io/options.ts';
import { previewFile, type TablePreview } from '../../io/read.ts';
import { rolesOf } from '../../io/roles/plan.ts';
import { Ledger } from '../../io/table/ledger.ts';
import { isoTime } from '../../posts/rows.ts';
import type { PostsWork } from '../../projects/workspaces/posts.ts';
import { type Project, Results } from '../results.ts';

const COLUMNS = ['author', 'time', 'text', 'label', 'reply', 'language'] as const;

/**
 * A project to hand on. Its input is a new file of the pseudonymised posts, and its results are those made from them, so
 * nothing of the file as it was read is in it.
 */
export async function withoutNames({
  recipe,
  rows: { own, data: shown },
  work,
}: Results<PostsData, PostsWork>): Promise<Project> {
  const { workspace, analysis, ownClasses, labelledAtRandom, classifier } = recipe;
  const classes = recipe.classes && work.study.labels.classes.map(({ label, name }) => ({ label, name }));
  const { study, corrections, blind, checks, tickets = own.lines, edited } = work;
  const header = COLUMNS.filter((role) => shown[role]);
  function* rows() {
    for (let post = 0; post < shown.count; post++)
      yield header.map((role) => (role === 'time' ? isoTime(shown.time![post]) : cellOf(shown[role], post)) ?? '');
  }
  const table = await tableFile({ header, rows: rows() });
  const file = new File([table], 'pseudonymised-posts.csv', { lastModified: 0 });
  const columns = Object.fromEntries(
    rolesOf('posts').map((role) => [role, header.findIndex((kept) => kept === role) + 1 || 'none']),
  );
  const read: ReadOptions = { as: 'posts', encoding: 'utf-8', header: true, delimiter: 'comma', columns };
  const preview = (await previewFile(file, read)) as TablePreview;
  const ledger = new Ledger();
  const data = { ...shown, preview, ledger, rows: ledger.count(shown.count, 0) };
  return {
    recipe: {
      workspace,
      file,
      read,
      analysis,
      classes,
      ownClasses,
      labelledAtRandom,
      classifier,
      topicEdits: edited?.edits,
    },
    rows: { own: data, data, joined: [] },
    // A correction that fits no post quotes the file, so those stay behind.
    work: {
      study,
      corrections,
      blind: blind && { corrections: blind.corrections },
      checks: checks && { corrections: checks.corrections },
      tickets: checks && tickets,
      edited,
    },
    choices: {},
  };
}
