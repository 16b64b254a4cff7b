import type { ReactiveControllerHost } from 'lit';
import { keyOf } from '../../core/key.ts';
import type { PostsOverview } from '../../jobs/posts/results.ts';
import type { PostFilter } from '../../posts/query.ts';
import { type Mood, moodsOf } from '../../posts/sentiment/moods.ts';
import { KeptProject } from '../projects/kept-project.ts';
import type { Run } from '../run.ts';
import { results } from '../session.ts';

export const TABS = ['Groups', 'Posts', 'Authors', 'Sentiment', 'Relevance', 'Export'] as const;

const BY_ROWS = new WeakMap<object, Browse>();

/** What the user has chosen to look at. The charts and the table all follow it. */
export class Browse {
  posts!: PostsOverview;
  filter: PostFilter = {};
  tab = 0;
  author?: string;
  /** Counts the changes to labels, so that what shows them is asked for again. */
  edits = 0;

  host?: ReactiveControllerHost;

  constructor(private readonly project: KeptProject) {}

  /** The choices made for a file's rows. They outlast the view, which a visit to the mention network replaces. */
  static of({ request, project }: Run): Browse {
    if (!BY_ROWS.has(request.read)) BY_ROWS.set(request.read, new Browse(project));
    return BY_ROWS.get(request.read)!;
  }

  get moods(): Mood[] {
    return moodsOf(this.posts.classes, 'var(--line)');
  }

  set(changes: Partial<Pick<Browse, 'filter' | 'tab' | 'author' | 'edits'>>): void {
    Object.assign(this, changes);
    if (changes.filter) this.project.choose({ filter: changes.filter });
    this.host?.requestUpdate();
  }

  /** Takes new results, with what still applies of the filter. */
  adopt(posts: PostsOverview): void {
    // An account's name changes with its pseudonym.
    if (keyOf(posts.pseudonyms) !== keyOf(this.posts?.pseudonyms)) this.author = undefined;
    this.posts = posts;
    this.filter = { ...this.project.choices.filter };
  }

  /** Corrects a post's label, and brings every count of the sentiments up to date. */
  async correct(post: number, label?: number): Promise<void> {
    const { groups, counts } = await results.posts.correct(post, label);
    const { sentiment } = this.posts;
    this.posts.groups = groups;
    sentiment?.classes.forEach((category, at) => (category.posts = counts[at]!));
    if (sentiment) sentiment.notScored = counts.at(-1)!;
    this.set({ edits: this.edits + 1 });
  }

  /** Shows the table of posts under a filter. */
  show(filter: PostFilter): void {
    this.set({ filter, tab: TABS.indexOf('Posts') });
  }

  /** Adds a condition to the filter, or takes it away if it is there. */
  toggle<Key extends keyof PostFilter>(key: Key, value: PostFilter[Key]): void {
    this.show({ ...this.filter, [key]: this.filter[key] === value ? undefined : value });
  }

  openAuthor(author: string): void {
    this.set({ author, tab: TABS.indexOf('Authors') });
  }
}
