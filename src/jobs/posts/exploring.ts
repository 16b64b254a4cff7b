import type { RowSelection } from '../../filter/selection.ts';
import type { PostsData } from '../../io/content/file-data.ts';
import type { ExportTable } from '../../io/export/csv.ts';
import { tableFile, type TableFormat } from '../../io/export/tables.ts';
import { PostQuery } from '../../posts/query.ts';
import { groupOfPost, plainRow, type PostRow } from '../../posts/rows.ts';
import type { Mapper } from '../../posts/tasks.ts';
import { type ContextOrder, findContexts } from '../../posts/topics/contexts.ts';
import { digestOf } from '../../posts/topics/digest.ts';
import type { Groups } from '../../posts/topics/groups.ts';
import { countTopics } from '../../posts/topics/listing.ts';
import { layOutPosts } from '../../posts/topics/map.ts';
import { topicsOverTime } from '../../posts/topics/trends.ts';
import type { Choices } from '../../projects/project.ts';
import type { PostsWork } from '../../projects/workspaces/posts.ts';
import { buildTable, Results } from '../results.ts';

type Studied = Results<PostsData, PostsWork> & { query: PostQuery };

/** The map is of the topics as they were found, so that no edit moves it. */
const maps = new WeakMap<Groups, Promise<Float32Array>>();

/** The topics and words of the selected posts: digests, trends, the map and contexts. */
export class Exploring {
  constructor(
    private readonly results: Studied,
    private readonly map: Mapper,
  ) {}

  /** The most typical of a topic's selected posts. */
  async digest(group: number, selection?: RowSelection): Promise<PostRow[]> {
    const { query } = this.results;
    const topic = countTopics(query, await this.postsIn(selection)).find((own) => own.group === group);
    return topic ? digestOf(query)(topic.members) : [];
  }

  async overTime(selection?: RowSelection) {
    return topicsOverTime(this.results.query, await this.postsIn(selection), selection);
  }

  /** x and y for each post. */
  places(): Promise<Float32Array> {
    const { work, compute } = this.results;
    const tools = { compute, map: this.map, seed: work.study.plan.seed, job: {} };
    const groups = work.edited?.found ?? work.study.groups!;
    return (maps.has(groups) ? maps : maps.set(groups, layOutPosts(groups, tools))).get(groups)!;
  }

  /** What the map is coloured by, for each post, and which are selected. */
  async dots(selection?: RowSelection) {
    const { query } = this.results;
    const { study, all, cards } = query;
    return {
      cards,
      topicOf: all.map((post) => groupOfPost(study, post)),
      moodOf: all.map((post) => query.sentimentOf(post)),
      isSelected: (await this.results.select(selection))?.masks[0],
    };
  }

  /** A word in the selected posts, with some of its contexts. */
  async contexts(
    word: string,
    selection?: RowSelection,
    { order, first = 0, length = Infinity }: { order?: ContextOrder; first?: number; length?: number } = {},
  ) {
    const { contexts, ...found } = await findContexts(this.results.query, word, await this.postsIn(selection), order);
    const withId = (context: (typeof contexts)[number]) => ({
      ...context,
      id: plainRow(this.results.query.study, context.post).id,
    });
    return { word, ...found, uses: contexts.length, contexts: contexts.slice(first, first + length).map(withId) };
  }

  async contextsTable(word: string, selection?: RowSelection, order?: ContextOrder): Promise<ExportTable> {
    const { contexts } = await this.contexts(word, selection, { order });
    return {
      header: ['id', 'before', 'word', 'after'],
      rows: contexts.map(({ id, before, word: form, after }) => [id, before, form, after]),
    };
  }

  async contextsFile(word: string, choices: Choices, order: ContextOrder, format: TableFormat): Promise<Blob> {
    const build = () => this.contextsTable(word, choices.selection, order);
    return tableFile(await buildTable(build, this.results.recipe, choices), format);
  }

  private async postsIn(selection?: RowSelection): Promise<Uint32Array> {
    return (await this.results.select(selection))?.rows() ?? this.results.query.all;
  }
}
