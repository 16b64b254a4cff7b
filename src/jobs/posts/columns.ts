// The columns that posts can be filtered and compared by.
import { NONE, sequence } from '../../core/columns.ts';
import { rowOf } from '../../core/csr.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { type CodedField, type Field, gatherField } from '../../core/fields.ts';
import { memoized } from '../../core/memoized.ts';
import type { Crossfilter } from '../../filter/crossfilter.ts';
import type { PostsData } from '../../io/content/file-data.ts';
import { forEachAddress, handleOf } from '../../posts/authors/accounts.ts';
import type { Collection } from '../../posts/context.ts';
import type { PostQuery } from '../../posts/query.ts';
import { groupOfPost } from '../../posts/rows.ts';
import { NOT_SCORED } from '../../posts/sentiment/moods.ts';
import { NO_TOPIC } from '../../posts/topics/edit.ts';
import type { Recipe } from '../../projects/project.ts';
import type { ColumnContext } from '../context.ts';

const ROLES = ['time', 'author', 'text', 'label', 'reply', 'language'] as const;
const RESULTS = ['sentiment', 'group', 'theme', 'area', 'word', 'mention', 'predicted', 'relevant'] as const;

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

/** A column whose cells are lists, one for each post. */
function listField(role: string, name: string, lists: (string[] | undefined)[]): CodedField & Field {
  const values = new Dictionary();
  const parts: string[][] = [];
  const codes = Uint32Array.from(lists, (own) => {
    if (!own) return NONE;
    const code = values.add(own.join(', '));
    parts[code] = own;
    return code;
  });
  return { type: 'category', name, role, codes, parts, values: values.ids };
}

function areaLists(count: number, areas: Uint32Array[]) {
  const lists = Array<string[] | undefined>(count).fill(undefined);
  areas.forEach((posts, area) => posts.forEach((post) => (lists[post] ??= []).push(String(area + 1))));
  return lists;
}

/** The accounts that each post addresses, exactly as their mentions are counted. */
function mentionLists(study: PostQuery['study']) {
  const lists = Array<string[] | undefined>(study.posts.count).fill(undefined);
  forEachAddress(study, sequence(study.posts.count), (post, _, name) =>
    (lists[post] ??= []).push(`@${handleOf(name)}`),
  );
  return lists;
}

function wordField({ posts: { text }, corpus }: Collection): CodedField & Field {
  const { ids } = corpus.vocabulary;
  const parts = text.dictionary.ids.map((_, at) => {
    const own: string[] = [];
    for (const token of rowOf(corpus.tokens, at)) if (corpus.isContent[token]) own.push(ids[token]!);
    return own;
  });
  const codes = text.indices.map((at) => (parts[at]!.length > 0 ? at : NONE));
  return { type: 'category', name: 'word', role: 'word', codes, parts, values: parts.map((own) => own.join(' ')) };
}

const tokenFields = memoized(({ study }: PostQuery) =>
  [wordField(study), listField('mention', 'mention', mentionLists(study))].filter(({ codes }) =>
    codes.some((code) => code !== NONE),
  ),
);

export const moodNames = ({ study }: PostQuery) => [...study.labels.classes.map(({ name }) => name), NOT_SCORED];

export function resultFields(query: PostQuery, areas: Uint32Array[] = []): Field[] {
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
  const themes: string[] = [];
  groups?.themeOf?.forEach((theme, topic) => (themes[theme] = query.cards[topic]!.theme!));
  const numbers = [...topicNames.map((_, at) => String(at + 1)), 'none'];
  const verdictOnLabel = (post: number) => (labels.classOf[post] === NONE ? NONE : sentiment!.verdicts[post]!);
  const fields = [
    sentiment && coded('sentiment', moods, (post) => query.sentimentOf(post), { aliases }),
    groups &&
      coded('group', [...topicNames, NO_TOPIC], (post) => Math.min(groups.count, groupOfPost(study, post)), {
        name: 'topic',
        aliases: numbers,
      }),
    groups?.themeOf &&
      coded('theme', [...themes, NO_TOPIC], (post) => groups.themeOf![groupOfPost(study, post)] ?? themes.length),
    ...tokenFields(query),
    areas.length > 0 && listField('area', 'map area', areaLists(posts.count, areas)),
    sentiment?.score && coded('predicted', moods, verdictOnLabel, { name: 'verdict in the test', aliases }),
    relevance && coded('relevant', ['no', 'yes'], (post) => relevance.isRelevant[post]!),
  ];
  return fields.flatMap((field) =>
    field ? [{ ...field, isResult: true, isMinor: field.role !== 'sentiment' && field.role !== 'group' }] : [],
  );
}
