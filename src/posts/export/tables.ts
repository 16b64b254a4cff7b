import type { Estimate } from '../../algorithms/stats/prediction-powered.ts';
import { gather, NONE, orderDescending, shortest, sum } from '../../core/columns.ts';
import { groupLinks, mergeRepeats, transpose } from '../../core/graph.ts';
import type { RowSelection } from '../../filter/selection.ts';
import { cellOf } from '../../io/content/posts.ts';
import type { Cell, ExportTable } from '../../io/export/csv.ts';
import { withColumns } from '../../io/export/own-columns.ts';
import type { Preview } from '../../io/preview.ts';
import { loadColumns, type Source, spareColumns } from '../../io/table/rows.ts';
import { accountsIn, authorsIn } from '../authors/authors.ts';
import type { Collection, Tools } from '../context.ts';
import type { PostQuery } from '../query.ts';
import { isBuiltIn, isoTime, postRow, type PostRow } from '../rows.ts';
import type { Corrections } from '../sentiment/corrections.ts';
import { NOT_SCORED } from '../sentiment/moods.ts';
import { basisOf, sharesOf } from '../sentiment/shares.ts';
import type { Study } from '../study.ts';
import type { Scope } from '../summary.ts';
import { timelineOf } from '../timeline.ts';
import { countTopics, listGroups } from '../topics/listing.ts';

export interface TableRequest extends Scope {
  query: PostQuery;
  selection?: RowSelection;
  /** The user's answers on the random sample. */
  checks?: Corrections;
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

export const estimateCells = ({ share, interval }: Estimate) =>
  [share, ...interval].map((own) => Number(own.toFixed(4)));

const same = <T>(item: T) => item;

function postColumns({ posts }: Collection): Columns<PostRow> {
  return {
    id: ({ id }) => id,
    author: posts.author && (({ author }) => author),
    time: posts.time && (({ time }) => time),
    text: ({ text }) => text,
  };
}

function resultsTable({ query, posts: shown, checks }: TableRequest): ExportTable {
  const { study } = query;
  const { posts, labels, sentiment, relevance, grades, groups } = study;
  const centralityOf = ({ post }: PostRow) => shortest(groups!.centrality[groups!.messageOf[post]!]!);
  return tabulate(shown, (post) => postRow(study, post), {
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
    topic: groups && (({ group = 0 }) => query.topicNames[group - 1]),
    theme: !!groups?.themeOf && (({ group = 0 }) => query.cards[group - 1]?.theme),
    ...Object.fromEntries(
      ['negative', 'neutral', 'positive'].map((name, at) => [
        `p_${name}`,
        isBuiltIn(sentiment) && (({ probabilities }: PostRow) => probabilities?.[at]),
      ]),
    ),
    sample_label: !!checks?.size && (({ post }) => labels.classes[checks.get(post) ?? NONE]?.label),
  });
}

/** The results for each post, and then the columns of the file that have no role. */
async function postsTable(request: TableRequest): Promise<ExportTable> {
  const { query, posts, file, tools } = request;
  const { lines } = query.study.posts;
  const results = resultsTable(request);
  if (!file || !lines) return results;
  const { names, cellsAt } = await loadColumns(
    file,
    file.preview,
    { columns: spareColumns(file.preview), line: () => true },
    tools.job,
  );
  return withColumns(results, names, (_, at) => cellsAt(lines[posts[at]!]!));
}

export const moodColumns = ({ labels }: Study) =>
  [...labels.classes.map(({ label }) => label), NOT_SCORED].map((name) => `posts_${name}`);

function timelineTable({ query, posts, selection }: TableRequest): ExportTable {
  const periods = timelineOf(query, posts, selection)?.periods ?? [];
  return {
    header: ['from', 'posts', ...moodColumns(query.study)],
    rows: periods.map(({ start, counts }) => [isoTime(start) ?? '', sum(counts), ...counts]),
  };
}

function groupsTable({ query, posts: shown }: TableRequest): ExportTable {
  const groups = countTopics(query, shown);
  const moods = moodColumns(query.study).map(
    (name, at) => [name, ({ moods }: (typeof groups)[number]) => moods[at]] as const,
  );
  return tabulate(groups, same, {
    group: ({ group }) => group,
    posts: ({ posts }) => posts,
    words: ({ words }) => words.join(', '),
    ...Object.fromEntries(moods),
    topic: ({ name }) => name,
    theme: !!query.study.groups!.themeOf && (({ theme }) => theme),
  });
}

function digestTable({ query, posts }: TableRequest): ExportTable {
  const rows = listGroups(query, posts).flatMap(({ digest }) =>
    digest.map(({ post }, at) => ({ ...postRow(query.study, post), rank: at + 1 })),
  );
  return tabulate(rows, same, {
    group: ({ group }) => group,
    rank: ({ rank }) => rank,
    ...postColumns(query.study),
    topic: ({ group }) => query.topicNames[group! - 1],
  });
}

function wordsTable({ query, posts }: TableRequest): ExportTable {
  const { study } = query;
  const held = query.countHolders(posts);
  const { significant, z } = study.relevance!;
  return tabulate(
    [...significant.keys()].filter((at) => held.has(significant[at]!)),
    same,
    {
      word: (at) => study.corpus.vocabulary.ids[significant[at]!]!,
      z: (at) => shortest(z[at]!),
    },
  );
}

function authorsTable({ query: { study }, posts: shown }: TableRequest): ExportTable {
  const { present, rowOf } = authorsIn(study, shown);
  return tabulate(gather(present, orderDescending(gather(study.influence!, present))), rowOf, {
    author: ({ id }) => id,
    posts: ({ posts }) => posts,
    mentions: ({ mentions }) => mentions,
    influence: ({ influence }) => influence,
  });
}

async function similarAuthorsTable({ query, posts, tools }: TableRequest): Promise<ExportTable> {
  const {
    dictionary: { ids },
    indices,
  } = query.study.posts.author!;
  const writers = new Set(gather(indices, posts));
  const listOf = await query.likeness.ofAll(SIMILAR_AUTHORS, tools);
  function* rows() {
    for (const [author, id] of ids.entries()) {
      if (!writers.has(author)) continue;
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
function mentionsTable({ query: { study }, posts }: TableRequest): ExportTable {
  const { names, source, target } = accountsIn(study, posts);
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

function sharesTable({ query, posts, sample }: TableRequest): ExportTable {
  const counts = query.countMoods(posts);
  const basis = basisOf(query, sample);
  const { shares } = sharesOf(query, posts, sample);
  return {
    header: ['label', 'posts', 'share', 'share_low', 'share_high', 'share_from'],
    rows: shares.map((own, at) => [own.label, counts[at]!, ...estimateCells(own), basis]),
  };
}

/** Each table that can be exported, and whether a study has it. */
export const POST_TABLES = {
  posts: { has: () => true, build: postsTable },
  shares: { has: ({ sentiment }) => !!sentiment, build: sharesTable },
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
