import { NONE, orderDescending, sequence, shortest, sum } from '../data/columns.ts';
import { groupLinks, mergeRepeats, transpose } from '../data/graph.ts';
import type { Cell, ExportTable } from '../io/csv.ts';
import { cellOf } from '../io/posts.ts';
import { authorRows } from './authors.ts';
import type { Browser } from './browser.ts';
import type { Collection, Tools } from './context.ts';
import { NOT_SCORED } from './moods.ts';
import { isoTime, postRow, type PostRow } from './rows.ts';
import type { Study } from './study.ts';
import { listGroups } from './summary.ts';

export interface TableRequest {
  browser: Browser;
  tools: Pick<Tools, 'map' | 'job'>;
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

function postsTable({ browser }: TableRequest): ExportTable {
  const { study } = browser;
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

const moodColumns = ({ labels }: Study) =>
  [...labels.classes.map(({ label }) => label), NOT_SCORED].map((name) => `posts_${name}`);

function timelineTable({ browser }: TableRequest): ExportTable {
  const { bounds, counts } = browser.timeline(sequence(browser.study.posts.count))!;
  return {
    header: ['from', 'posts', ...moodColumns(browser.study)],
    rows: counts.map((own, period) => [isoTime(bounds[period]) ?? '', sum(own), ...own]),
  };
}

function groupsTable({ browser }: TableRequest): ExportTable {
  const groups = listGroups(browser);
  const moods = moodColumns(browser.study).map(
    (name, at) => [name, ({ moods }: (typeof groups)[number]) => moods[at]] as const,
  );
  return tabulate(groups, same, {
    group: ({ group }) => group,
    posts: ({ posts }) => posts,
    words: ({ words }) => words.join(', '),
    ...Object.fromEntries(moods),
  });
}

function digestTable({ browser }: TableRequest): ExportTable {
  const rows = browser.cards.flatMap(({ digest }) =>
    digest.map((post, at) => ({ ...postRow(browser.study, post), rank: at + 1 })),
  );
  return tabulate(rows, same, {
    group: ({ group }) => group,
    rank: ({ rank }) => rank,
    ...postColumns(browser.study),
  });
}

function wordsTable({ browser: { study } }: TableRequest): ExportTable {
  const { significant, z } = study.relevance!;
  return tabulate(significant.keys(), same, {
    word: (at) => study.corpus.vocabulary.ids[significant[at]!]!,
    z: (at) => shortest(z[at]!),
  });
}

function authorsTable({ browser: { study } }: TableRequest): ExportTable {
  return tabulate(orderDescending(study.influence!), authorRows(study), {
    author: ({ id }) => id,
    posts: ({ posts }) => posts,
    mentions: ({ mentions }) => mentions,
    influence: ({ influence }) => influence,
  });
}

async function similarAuthorsTable({ browser, tools }: TableRequest): Promise<ExportTable> {
  const { ids } = browser.study.posts.author!.dictionary;
  const listOf = await browser.likeness.ofAll(SIMILAR_AUTHORS, tools);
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
function mentionsTable({ browser: { study } }: TableRequest): ExportTable {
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

export const tablesOf = (study: Study) =>
  (Object.keys(POST_TABLES) as PostTable[]).filter((name) => POST_TABLES[name].has(study));
