// The columns that posts can be filtered and compared by.
import { isMention } from '../../algorithms/text/tokens.ts';
import { NONE, sequence } from '../../core/columns.ts';
import { rowOf } from '../../core/csr.ts';
import { type CodedField, type Field, gatherField } from '../../core/fields.ts';
import { memoized } from '../../core/memoized.ts';
import type { Crossfilter } from '../../filter/crossfilter.ts';
import type { PostsData } from '../../io/content/file-data.ts';
import type { Collection } from '../../posts/context.ts';
import type { PostQuery } from '../../posts/query.ts';
import { groupOfPost } from '../../posts/rows.ts';
import { NOT_SCORED } from '../../posts/sentiment/moods.ts';
import type { Recipe } from '../../projects/project.ts';
import type { ColumnContext } from '../context.ts';

const ROLES = ['time', 'author', 'text', 'label', 'reply', 'language'] as const;
const RESULTS = ['sentiment', 'group', 'word', 'mention', 'predicted', 'relevant'] as const;

/** What the columns with these roles are called. */
export type ColumnNames = Partial<Record<(typeof ROLES)[number] | (typeof RESULTS)[number], string>>;

export const namesOf = ({ columns }: Crossfilter): ColumnNames =>
  Object.fromEntries(columns.flatMap(({ field: { role, name } }) => (role ? [[role, name]] : [])));

/** Only the columns that the posts were read from. With pseudonyms these are all, as any other could name someone. */
export function roleFields(data: PostsData): Field[] {
  const { header, roles } = data.preview.plan;
  return ROLES.flatMap((role): Field[] => {
    const name = header?.[roles[role]!] || role;
    if (role === 'time') return data.time ? [{ type: 'time', name, role, values: data.time }] : [];
    const column = data[role];
    const type = role === 'text' ? 'text' : 'category';
    return column ? [{ type, name, role, codes: column.indices, values: column.dictionary.ids }] : [];
  });
}

/** Every column of the file. Posts from an older project do not know their lines, and have only their roles. */
export async function fileFields(recipe: Recipe, data: PostsData, { engine, job }: ColumnContext): Promise<Field[]> {
  if (!data.lines) return roleFields(data);
  const { lines, fields } = await engine.readFields(recipe, data.preview, job);
  let row = 0;
  const rows = data.lines.map((line) => {
    while (lines[row]! < line) row++;
    return lines[row] === line ? row : NONE;
  });
  return fields.map((field) => gatherField(field, rows));
}

const NO_PARTS: string[] = [];

function tokenField(
  { posts: { text }, corpus }: Collection,
  role: string,
  isWanted: (token: number) => unknown,
): CodedField & Field {
  const { ids } = corpus.vocabulary;
  const parts = text.dictionary.ids.map((_, at) => {
    const own: string[] = [];
    for (const token of rowOf(corpus.tokens, at)) if (isWanted(token)) own.push(ids[token]!);
    return own.length > 0 ? own : NO_PARTS;
  });
  const codes = text.indices.map((at) => (parts[at] === NO_PARTS ? NONE : at));
  return { type: 'category', name: role, role, codes, parts, values: parts.map((own) => own.join(' ')) };
}

const tokenFields = memoized(({ study }: PostQuery) => {
  const { isContent, vocabulary } = study.corpus;
  return [
    tokenField(study, 'word', (token) => isContent[token]),
    tokenField(study, 'mention', (token) => isMention(vocabulary.ids[token]!)),
  ].filter(({ codes }) => codes.some((code) => code !== NONE));
});

export const moodNames = ({ study }: PostQuery) => [...study.labels.classes.map(({ name }) => name), NOT_SCORED];

export function resultFields(query: PostQuery): Field[] {
  const { study, topicNames } = query;
  const { posts, labels, sentiment, groups, relevance } = study;
  const coded = (
    role: string,
    values: string[],
    codeOf: (post: number) => number,
    more?: Partial<CodedField>,
  ): Field => ({
    type: 'category',
    name: role,
    role,
    values,
    codes: sequence(posts.count).map(codeOf),
    ...more,
  });
  const moods = moodNames(query);
  const aliases = labels.classes.map(({ label }) => label);
  const numbers = topicNames.map((_, at) => String(at + 1));
  const verdictOnLabel = (post: number) => (labels.classOf[post] === NONE ? NONE : sentiment!.verdicts[post]!);
  const fields = [
    sentiment && coded('sentiment', moods, (post) => query.sentimentOf(post), { aliases }),
    groups && coded('group', topicNames, (post) => groupOfPost(study, post), { name: 'topic', aliases: numbers }),
    ...tokenFields(query),
    sentiment?.score && coded('predicted', moods, verdictOnLabel, { name: 'verdict in the test', aliases }),
    relevance && coded('relevant', ['no', 'yes'], (post) => relevance.isRelevant[post]!),
  ];
  return fields.flatMap((field) =>
    field ? [{ ...field, isResult: true, isMinor: field.role !== 'sentiment' && field.role !== 'group' }] : [],
  );
}
