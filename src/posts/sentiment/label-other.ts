import { NONE } from '../../core/columns.ts';
import { checkpoint } from '../../core/job.ts';
import { cellOf } from '../../io/content/posts.ts';
import type { Cell, ExportTable } from '../../io/export/csv.ts';
import { typed } from '../../io/export/own-columns.ts';
import type { PostsData } from '../../io/read.ts';
import { ROLE_NAMES } from '../../io/roles/plan.ts';
import type { Collection, Tools } from '../context.ts';
import { collect } from '../f-fmcr/collector.ts';
import { plainRow, strongest } from '../rows.ts';
import { explain, verdictOf } from './model.ts';
import { addReading } from './ready-made.ts';
import { NOT_SCORED } from './moods.ts';
import type { PostQuery } from '../query.ts';
import { sortIntoTopics } from '../topics/sorting.ts';
import { requireSameVectors } from '../topics/vector-space.ts';

/** A file to label: all of its rows, the posts among them, and those posts as the model is to see them. */
export interface OtherFile {
  rows: string[][];
  own: PostsData;
  data: PostsData;
}

/** The post of each row, or `NONE`. Posts are in the rows' order, and a row that was merged has the post that it repeats. */
function postsOfRows({ rows, own }: OtherFile): number[] {
  const { text, id } = own.preview.plan.roles;
  const keyOf = (ownId = '', ownText = '') => `${ownId.length} ${ownId}${ownText}`;
  const waiting = new Map<string, number[]>();
  for (let post = own.count - 1; post >= 0; post--) {
    const key = keyOf(cellOf(own.id, post), cellOf(own.text, post));
    (waiting.get(key) ?? waiting.set(key, []).get(key)!).push(post);
  }
  return rows.map((cells) => {
    const posts = waiting.get(keyOf(cells[id ?? -1], cells[text!])) ?? [NONE];
    return posts.length > 1 ? posts.pop()! : posts[0]!;
  });
}

function ownColumns({ rows, own }: OtherFile) {
  const { header, roles, width } = own.preview.plan;
  const nameOf = (column: number) =>
    header?.[column] ?? ROLE_NAMES.find((role) => roles[role] === column) ?? `column ${column + 1}`;
  const length = rows.reduce((most, cells) => Math.max(most, cells.length), width);
  const names = Array.from({ length }, (_, column) => nameOf(column));
  return { names, cellsOf: (row: number) => names.map((_, column) => typed(rows[row]![column])) };
}

/** Any other column may name people who are no accounts, so only those that were pseudonymised are kept. */
function pseudonymisedColumns(other: Collection, postOf: number[]) {
  const roles = (['author', 'time', 'text', 'label'] as const).filter((role) => other.posts[role]);
  function cellsOf(row: number): Cell[] {
    const post = postOf[row]!;
    const shown = post === NONE ? undefined : { ...plainRow(other, post), label: cellOf(other.posts.label, post) };
    return [row + 1, ...roles.map((role) => shown?.[role] ?? '')];
  }
  return { names: ['id', ...roles], cellsOf };
}

function unusedName(name: string, taken: string[], number = 1): string {
  const tried = number > 1 ? `${name}_${number}` : name;
  return taken.some((other) => other.toLowerCase() === tried) ? unusedName(name, taken, number + 1) : tried;
}

/** Another file, row for row, with a study's verdicts, the words that drove them, and its topics. */
export async function labelOther(query: PostQuery, file: OtherFile, tools: Omit<Tools, 'seed'>): Promise<ExportTable> {
  const { study } = query;
  const { sentiment: model, groups } = study;
  requireSameVectors(study.posts, file.data);
  const other = await collect(file.data, tools);
  if (model && model.method !== 'lexicon') await addReading(other, tools.job);
  const postOf = postsOfRows(file);
  const { names, cellsOf } = file.data === file.own ? ownColumns(file) : pseudonymisedColumns(other, postOf);
  const judged: Cell[][] = [];
  for (let post = 0; model && post < other.posts.count; post++) {
    const verdict = verdictOf(model, other, post);
    const because = strongest(await explain(model, other, post, verdict)).join(', ');
    judged.push([model.classes[verdict]?.label ?? NOT_SCORED, because]);
    await checkpoint(tools.job);
  }
  const topicOf = groups && (await sortIntoTopics(study, groups, other, tools));
  const topicCells = (topic = NONE) => (topic === NONE ? ['', ''] : [topic + 1, query.topicNames[topic]!]);
  function* rows() {
    for (const [row, post] of postOf.entries())
      yield [
        ...cellsOf(row),
        ...(model ? (judged[post] ?? [NOT_SCORED, '']) : []),
        ...(topicOf ? topicCells(topicOf[post]) : []),
      ];
  }
  const added = [...(model ? ['sentiment', 'because'] : []), ...(groups ? ['group', 'topic'] : [])];
  return { header: [...names, ...added.map((name) => unusedName(name, names))], rows: rows() };
}
