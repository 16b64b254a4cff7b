import { NONE, orderDescending, sequence, shortest, sum } from '../../core/columns.ts';
import { groupLinks, mergeRepeats, transpose } from '../../core/graph.ts';
import { cellOf } from '../../io/content/posts.ts';
import type { Cell, ExportTable } from '../../io/export/csv.ts';
import { withColumns } from '../../io/export/own-columns.ts';
import type { Preview } from '../../io/preview.ts';
import { loadColumns, type Source, spareColumns } from '../../io/table/rows.ts';
import { authorRows } from '../authors/authors.ts';
import type { Collection, Tools } from '../context.ts';
import type { PostQuery } from '../query.ts';
import { isoTime, postRow, type PostRow } from '../rows.ts';
import { NOT_SCORED } from '../sentiment/moods.ts';
import type { Study } from '../study.ts';
import { listGroups } from '../summary.ts';

export interface TableRequest {
  query: PostQuery;
  tools: Pick<Tools, 'map' | 'job'>;
  /** Where the posts' other columns are, and how they were read. Pseudonymised posts have none. */
  file?: Source & { preview: Preview };
}

type Columns<Row> = Record<string, false | undefined | ((row: Row) => Cell | undefined)>;

const SIMILAR_AUTHORS = 10;

/** A table of the columns that apply. */
function tabulate<Item, Row>(items: Iterable<Item>, toRow: (item: Item) => Row, columns: Columns<Row>): ExportTable {
  const used = Object.entries(columns).flatMap(([name, cell]) => (cell ? [{ name, cell }] : []));
  function* rows() {
    for (const item of items) {
      const row = toRow(item);
      yield used.map(({ cell }) => cell(row) ?? '');
    }
  }
  return { header: used.map(({ name }) => name), rows: rows() };
}

const same = <T>(item: T) => item;

function postColumns({ posts }: Collection): Columns<PostRow> {
  return {
    id: ({ id }) => id,
    author: posts.author && (({ author }) => author),
    time: posts.time && (({ time }) => time),
    text: ({ text }) => text,
  };
}

function resultsTable(query: PostQuery): ExportTable {
  const { study } = query;
  const { posts, labels, sentiment, relevance, grades, groups } = study;
  const centralityOf = ({ post }: PostRow) => shortest(groups!.centrality[groups!.messageOf[post]!]!);
  return tabulate(sequence(posts.count), (post) => postRow(study, post), {
    ...postColumns(study),
    language: posts.language && (({ post }) => cellOf(posts.language, post)),
    label: labels.classOf.some((label) => label !== NONE) && (({ label }) => label),
    sentiment: sentiment && (({ mood }) => labels.classes[mood ?? NONE]?.label ?? NOT_SCORED),
    predicted: sentiment && (({ verdict }) => verdict),
    lexicon_score: sentiment && (({ lexicon }) => lexicon),
    relevant: relevance && (({ relevant }) => Number(relevant)),
    grade: grades && (({ grade }) => grade),
    group: groups && (({ group }) => group),
    centrality: groups && centralityOf,
  });
}

/** The results for each post, and then the columns of the file that have no role. */
async function postsTable({ query, file, tools }: TableRequest): Promise<ExportTable> {
  const { lines } = query.study.posts;
  const results = resultsTable(query);
  if (!file || !lines) return results;
  const { names, cellsAt } = await loadColumns(
    file,
    file.preview,
    { columns: spareColumns(file.preview), line: () => true },
    tools.job,
  );
  return withColumns(results, names, (_, post) => cellsAt(lines[post]!));
}

const moodColumns = ({ labels }: Study) =>
  [...labels.classes.map(({ label }) => label), NOT_SCORED].map((name) => `posts_${name}`);

function timelineTable({ query }: TableRequest): ExportTable {
  const { bounds, counts } = query.timeline(sequence(query.study.posts.count))!;
  return {
    header: ['from', 'posts', ...moodColumns(query.study)],
    rows: counts.map((own, period) => [isoTime(bounds[period]) ?? '', sum(own), ...own]),
  };
}

function groupsTable({ query }: TableRequest): ExportTable {
  const groups = listGroups(query);
  const moods = moodColumns(query.study).map(
    (name, at) => [name, ({ moods }: (typeof groups)[number]) => moods[at]] as const,
  );
  return tabulate(groups, same, {
    group: ({ group }) => group,
    posts: ({ posts }) => posts,
    words: ({ words }) => words.join(', '),
    ...Object.fromEntries(moods),
  });
}

function digestTable({ query }: TableRequest): ExportTable {
  const rows = query.cards.flatMap(({ digest }) =>
    digest.map((post, at) => ({ ...postRow(query.study, post), rank: at + 1 })),
  );
  return tabulate(rows, same, {
    group: ({ group }) => group,
    rank: ({ rank }) => rank,
    ...postColumns(query.study),
  });
}

function wordsTable({ query: { study } }: TableRequest): ExportTable {
  const { significant, z } = study.relevance!;
  return tabulate(significant.keys(), same, {
    word: (at) => study.corpus.vocabulary.ids[significant[at]!]!,
    z: (at) => shortest(z[at]!),
  });
}

function authorsTable({ query: { study } }: TableRequest): ExportTable {
  return tabulate(orderDescending(study.influence!), authorRows(study), {
    author: ({ id }) => id,
    posts: ({ posts }) => posts,
    mentions: ({ mentions }) => mentions,
    influence: ({ influence }) => influence,
  });
}

async function similarAuthorsTable({ query, tools }: TableRequest): Promise<ExportTable> {
  const { ids } = query.study.posts.author!.dictionary;
  const listOf = await query.likeness.ofAll(SIMILAR_AUTHORS, tools);
  function* rows() {
    for (const [author, id] of ids.entries()) {
      yield* listOf(author).map((other, at) => [
        id,
        at + 1,
        ids[other.author]!,
        shortest(other.similarity),
        other.words.join(', '),
      ]);
    }
  }
  return { header: ['author', 'rank', 'similar_author', 'similarity', 'shared_words'], rows: rows() };
}

/** Who mentions or answers whom, and how often, as an edge list that the Network workspace and Gephi open. */
function mentionsTable({ query: { study } }: TableRequest): ExportTable {
  const { names, source, target } = study.accounts;
  const { start, columns, weights } = mergeRepeats(
    transpose(groupLinks(names.length, target, source, new Float32Array(source.length).fill(1))),
  );
  function* rows() {
    for (const [account, name] of names.entries()) {
      for (let at = start[account]!; at < start[account + 1]!; at++)
        yield [name, names[columns[at]!]!, weights![at]!, 'Directed'];
    }
  }
  return { header: ['source', 'target', 'weight', 'type'], rows: rows() };
}

/** Each table that can be exported, and whether a study has it. */
export const POST_TABLES = {
  posts: { has: () => true, build: postsTable },
  timeline: { has: ({ posts, sentiment }) => !!posts.time && !!sentiment, build: timelineTable },
  groups: { has: ({ groups }) => !!groups, build: groupsTable },
  digest: { has: ({ groups }) => !!groups, build: digestTable },
  'significant-words': { has: ({ relevance }) => !!relevance, build: wordsTable },
  authors: { has: ({ influence }) => !!influence, build: authorsTable },
  'similar-authors': {
    has: ({ influence, posts }) => !!influence && posts.author!.dictionary.size > 1,
    build: similarAuthorsTable,
  },
  mentions: { has: ({ influence, accounts }) => !!influence && accounts.source.length > 0, build: mentionsTable },
} satisfies Record<
  string,
  { has(study: Study): boolean; build(request: TableRequest): ExportTable | Promise<ExportTable> }
>;

export type PostTable = keyof typeof POST_TABLES;

export const postTablesOf = (study: Study) =>
  (Object.keys(POST_TABLES) as PostTable[]).filter((name) => POST_TABLES[name].has(study));
