import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { formatCount, percent, plural } from '../../core/text.ts';
import { formatCondition, parseCondition } from '../../filter/condition.ts';
import type { PostsOverview } from '../../jobs/posts/results.ts';
import { select } from '../filter/selecting.ts';
import { exhibit, type Export } from '../parts/exhibit.ts';
import { answer, swatch } from '../parts/lists.ts';
import { results, session } from '../session.ts';
import { countsMethod, TOPIC_METHOD } from './figures.ts';
import { moodBar } from './mood-bar.ts';
import { NO_POSTS } from './overview.ts';
import { legendFor, moodsIn, read } from './scene.ts';
import { SceneElement } from './scene-element.ts';

type Topic = PostsOverview['topics'][number];

const AT_ONCE = 14;
const LONGEST_QUOTE = 400;

/** Every topic as one line, beside the typical posts of the one that is chosen. */
@customElement('f-topics')
export class TopicsView extends SceneElement {
  @state() private chosen?: number;
  @state() private shown = AT_ONCE;

  private readonly digest = new Task(this, {
    args: () => [this.topic?.group, this.scene.overview] as const,
    task: async ([group]) => (group ? results.posts.digest(group, this.selection) : []),
  });

  private get topic(): Topic | undefined {
    const { topics } = this.scene.overview;
    return topics.find(({ group }) => group === this.chosen) ?? topics[0];
  }

  /** A filter on the topic follows it to its new name. */
  private async rename({ group, name }: Topic, { target }: Event): Promise<void> {
    const { group: column } = await results.posts.columnNames();
    const renamed = await results.posts.renameTopic(group, (target as HTMLInputElement).value.trim());
    const conditions = this.selection.conditions?.map((text) => {
      const own = parseCondition(text);
      if (own.column !== column) return text;
      return formatCondition({ ...own, values: own.values.map((value) => (value === name ? renamed : value)) });
    });
    select(this.scene.workspace, { conditions }, true);
    this.changed();
  }

  private renderList() {
    const { scene, topic: open } = this;
    const { topics, moods: counts } = scene.overview;
    const moods = moodsIn(scene);
    const line = (topic: Topic) =>
      html`<li>
        <button aria-pressed=${topic === open} @click=${() => (this.chosen = topic.group)}>
          <span dir="auto">${topic.name}</span>
          <small>${formatCount(topic.posts)}</small>
          ${moodBar(moods, topic.moods, topic.posts / topics[0]!.posts)}
        </button>
      </li>`;
    const more = html`<div>
      <button class="button" @click=${() => (this.shown += 3 * AT_ONCE)}>Show more topics</button>
    </div>`;
    const content = html`<p class="legend">
        ${legendFor(scene, counts).map(({ label, color }) => html`<span>${swatch(color)}${label}</span>`)}
      </p>
      <ol class="topic-list" aria-label="Topics">
        ${topics.slice(0, this.shown).map(line)}
      </ol>
      ${this.shown < topics.length ? more : nothing}`;
    const exports: Export[] = [
      ['CSV', 'csv', () => session.table('groups', 'csv', scene.run.project.choices)],
      ['Excel', 'xlsx', () => session.table('groups', 'xlsx', scene.run.project.choices)],
    ];
    const title = `${plural(topics.length, 'topic')}, by their posts`;
    return exhibit(
      scene.run,
      { name: 'topics', title, method: `${TOPIC_METHOD} ${countsMethod(scene)}` },
      content,
      exports,
    );
  }

  private renderTopic(topic: Topic) {
    const { scene } = this;
    const { name, words, posts } = topic;
    const quote = ({ text }: { text: string }) =>
      html`<blockquote dir="auto">${text.slice(0, LONGEST_QUOTE)}</blockquote>`;
    return html`<section class="card stack topic" aria-label="The chosen topic">
      <label class="field">
        <span>Name of the topic</span>
        <input type="text" .value=${live(name)} @change=${(event: Event) => this.rename(topic, event)} />
      </label>
      <p>
        <b>${plural(posts, 'post')}</b>, or ${percent(posts / scene.overview.posts)}. Its words: ${words.join(', ')}.
      </p>
      ${moodBar(moodsIn(scene), topic.moods)}
      <h3>Typical posts</h3>
      ${answer(this.digest, (rows) => html`${rows.map(quote)}`)}
      <div><button class="button" @click=${() => read(scene, { group: name })}>Read these posts</button></div>
    </section>`;
  }

  override render() {
    const { topic } = this;
    if (this.scene.overview.posts === 0) return NO_POSTS;
    if (!topic) return html`<p class="empty card">These posts share no word with others, so they have no topic.</p>`;
    return html`<div class="tiles level">${this.renderList()} ${this.renderTopic(topic)}</div>`;
  }
}
