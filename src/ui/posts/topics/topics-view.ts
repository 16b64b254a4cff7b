import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { sum } from '../../../core/columns.ts';
import { formatCount, percent, plural } from '../../../core/text.ts';
import type { PostsOverview } from '../../../jobs/posts/results.ts';
import { describeEdit, NO_TOPIC, type TopicEdit } from '../../../posts/topics/edit.ts';
import { exhibit, type Export } from '../../parts/exhibit.ts';
import { icon } from '../../parts/icons.ts';
import { answer, swatch } from '../../parts/lists.ts';
import { results, session } from '../../session.ts';
import { countsMethod, TOPIC_METHOD } from '../figures.ts';
import { moodBar } from '../mood-bar.ts';
import { NO_POSTS } from '../overview.ts';
import { SceneElement } from '../scene-element.ts';
import { legendFor, moodsIn, read } from '../scene.ts';
import { edit, topicMenu } from './editing.ts';
import { moodFigure } from './figures.ts';
import { showWord } from './words-view.ts';
import '../../styles/topics.css';

type Topic = PostsOverview['topics'][number];

const AT_ONCE = 14;
const LONGEST_QUOTE = 400;
const MOST_TOPICS = 500;

const postsOf = (topics: Topic[]) => sum(topics.map(({ posts }) => posts));

/** Every topic as one line, beside the typical posts of the one that is chosen and the means to change it. */
@customElement('f-topics')
export class TopicsView extends SceneElement {
  @state() private chosen?: number;
  @state() private shown = AT_ONCE;
  @state() private byTheme = false;

  private readonly digest = new Task(this, {
    args: () => [this.topic?.group, this.scene.overview] as const,
    task: async ([group]) => (group ? results.posts.exploring.digest(group, this.selection) : []),
  });

  private get topic(): Topic | undefined {
    const { topics } = this.scene.overview;
    return topics.find(({ group }) => group === this.chosen) ?? topics[0];
  }

  private setCount({ target }: Event): void {
    const { workspace, run } = this.scene;
    const input = target as HTMLInputElement;
    if (!input.reportValidity()) return;
    const settings = { ...run.request.analysis?.settings, topics: input.valueAsNumber || undefined };
    void workspace.change(run, { analysis: { ...run.request.analysis, settings } });
  }

  /** The merged topic stays in view. Those after the one that ends move up a number. */
  private async merge({ group, name }: Topic, into: string): Promise<void> {
    const number = this.scene.found.topicNames.indexOf(into) + 1;
    await edit(this.scene, { kind: 'merge', topic: name, into });
    this.chosen = number - +(number > group);
  }

  private renderLines() {
    const { scene, topic: open } = this;
    const { topics } = scene.overview;
    const line = (topic: Topic) =>
      html`<li>
        <button aria-pressed=${topic === open} @click=${() => (this.chosen = topic.group)}>
          <span dir="auto">${topic.name}</span>
          <small>${formatCount(topic.posts)}</small>
          ${moodBar(moodsIn(scene), topic.moods, topic.posts / topics[0]!.posts)}
        </button>
      </li>`;
    const list = (label: string, own: Topic[]) =>
      html`<ol class="topic-list" aria-label=${label}>
        ${own.map(line)}
      </ol>`;
    if (this.byTheme && open!.theme) {
      const themes = [...Map.groupBy(topics, ({ theme }) => theme!)].sort(([, a], [, b]) => postsOf(b) - postsOf(a));
      return themes.map(
        ([theme, own]) =>
          html`<div class="theme">
            <p>
              <button class="link plain" dir="auto" @click=${() => read(scene, { theme })}>${theme}</button>
              <small>${formatCount(postsOf(own))}</small>
            </p>
            ${list(theme, own)}
          </div>`,
      );
    }
    const more = html`<div>
      <button class="button small" @click=${() => (this.shown += 3 * AT_ONCE)}>Show more topics</button>
    </div>`;
    return html`${list('Topics', topics.slice(0, this.shown))} ${this.shown < topics.length ? more : nothing}`;
  }

  private renderList() {
    const { scene } = this;
    const { topics, moods, posts } = scene.overview;
    const left = posts - postsOf(topics);
    const unclear = html`<p class="unclear">
      <button class="link" @click=${() => read(scene, { group: NO_TOPIC })}>No clear topic</button>
      <small>${plural(left, 'post')}, or ${percent(left / posts)}</small>
    </p>`;
    const content = html`<p class="legend">
        ${legendFor(scene, moods).map(({ label, color }) => html`<span>${swatch(color)}${label}</span>`)}
      </p>
      ${this.renderLines()} ${left > 0 ? unclear : nothing}`;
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
    const { group, name, words, posts, theme } = topic;
    const quote = ({ text }: { text: string }) =>
      html`<blockquote dir="auto">${text.slice(0, LONGEST_QUOTE)}</blockquote>`;
    const chip = (word: string) =>
      html`<li>
        <button dir="auto" @click=${() => showWord(scene, word)}>${word}</button>
        <button
          aria-label="Ignore ${word}"
          title="Ignore this word"
          @click=${() => change({ kind: 'ignore', words: [word] })}
        >
          ${icon('close')}
        </button>
      </li>`;
    const change = (made: TopicEdit) => {
      this.chosen = group;
      return edit(scene, made);
    };
    const rename = ({ target }: Event) =>
      change({ kind: 'rename', topic: name, name: (target as HTMLInputElement).value });
    return html`<section class="card stack topic" aria-label="The chosen topic">
      <label class="field">
        <span>Name of the topic</span>
        <input type="text" dir="auto" .value=${live(name)} @change=${rename} />
      </label>
      <p>
        <b>${plural(posts, 'post')}</b>, or ${percent(posts / scene.overview.posts)}.
        ${theme && html`Its theme is <span dir="auto">${theme}</span>.`}
      </p>
      ${moodBar(moodsIn(scene), topic.moods)}
      <ul class="word-chips" aria-label="Its words">
        ${words.map(chip)}
      </ul>
      <div class="row">
        <button class="button" @click=${() => read(scene, { group: name })}>Read these posts</button>
        <button class="button" @click=${() => change({ kind: 'split', topic: name })}>Split in two</button>
        ${scene.found.topics > 1 ? topicMenu(scene, { prompt: 'Merge into', except: name }, (into) => this.merge(topic, into!)) : nothing}
      </div>
      <h3>Typical posts</h3>
      ${answer(this.digest, (rows) => html`${rows.map(quote)}`)}
    </section>`;
  }

  private renderEdits() {
    const { workspace, run, found } = this.scene;
    const { topicEdits } = found;
    if (!topicEdits) return nothing;
    const keep = (count: number) => workspace.change(run, { topicEdits: topicEdits.slice(0, count) });
    return html`<section class="card stack">
      <h3>Your edits</h3>
      <ol class="topic-edits" aria-label="Your edits">
        ${topicEdits.map((made) => html`<li dir="auto">${describeEdit(made)}</li>`)}
      </ol>
      <div class="row">
        <button class="button small" @click=${() => keep(-1)}>Take back the last</button>
        <button class="button small" @click=${() => keep(0)}>Take back all</button>
      </div>
    </section>`;
  }

  private renderControls() {
    const { found } = this.scene;
    const order = (label: string, byTheme: boolean) =>
      html`<button aria-pressed=${this.byTheme === byTheme} @click=${() => (this.byTheme = byTheme)}>${label}</button>`;
    const orders = html`<div class="switch">${order('By size', false)}${order('By theme', true)}</div>`;
    return html`<div class="row">
      <div class="grow">${this.topic?.theme ? orders : nothing}</div>
      <label class="topic-count">
        Number of topics
        <input
          type="number"
          min="1"
          max=${MOST_TOPICS}
          placeholder="auto"
          .value=${String(found.settings.topics ?? '')}
          @change=${this.setCount}
        />
      </label>
    </div>`;
  }

  override render() {
    const { topic, scene } = this;
    if (scene.overview.posts === 0) return NO_POSTS;
    const none = html`<p class="empty card">None of these posts has a clear topic.</p>`;
    return html`${this.renderControls()}
    ${topic ? html`<div class="tiles level">${this.renderList()} ${this.renderTopic(topic)}</div>` : none}
    ${this.renderEdits()} ${moodFigure(scene, (group) => (this.chosen = group))}`;
  }
}
