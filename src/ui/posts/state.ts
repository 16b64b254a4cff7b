import type { ReactiveControllerHost } from 'lit';
import type { PostFilter } from '../../posts/browser.ts';
import { type Mood, moodsOf } from '../../posts/moods.ts';
import type { PostsOverview } from '../../workers/posts-session.ts';
import type { Run } from '../run.ts';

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

  /** The choices made for a file's rows. They outlast the view, which a visit to the mention network replaces. */
  static of({ request }: Run): Browse {
    if (!BY_ROWS.has(request.read)) BY_ROWS.set(request.read, new Browse());
    return BY_ROWS.get(request.read)!;
  }

  get moods(): Mood[] {
    return moodsOf(this.posts.classes, 'var(--line)');
  }

  set(changes: Partial<Pick<Browse, 'posts' | 'filter' | 'tab' | 'author' | 'edits'>>): void {
    Object.assign(this, changes);
    this.host?.requestUpdate();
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
