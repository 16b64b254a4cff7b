import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { formatTime, percent, plural } from '../../core/text.ts';
import { Calendar } from '../../filter/calendar.ts';
import { parseCondition } from '../../filter/condition.ts';
import type { PostsResults } from '../../jobs/posts/results.ts';
import { setCondition } from '../filter/selecting.ts';
import { exhibit, type Export } from '../parts/exhibit.ts';
import { icon } from '../parts/icons.ts';
import { answer, pager, swatch } from '../parts/lists.ts';
import { results } from '../session.ts';
import { countsMethod } from './figures.ts';
import { SceneElement } from './scene-element.ts';
import { moodsIn, narrow, VIEW } from './scene.ts';
import type { Choices } from '../../projects/project.ts';
import { edit, type Menu, topicMenu } from './topics/editing.ts';
import { trainButton } from './teach-view.ts';

type Page = Awaited<ReturnType<PostsResults['page']>>;
type Row = Page['rows'][number];

const PAGE_LENGTH = 20;
const LONGEST_SHOWN = 2000;

/** The posts that pass the filter, a page at a time. A label can be corrected in place. */
@customElement('f-post-table')
export class PostTable extends SceneElement {
  @state() private page = 0;
  /** What the list was last of. Another list starts at its first page. */
  private listed?: string;

  private readonly names = new Task(this, {
    args: () => [this.scene.run] as const,
    task: () => results.posts.columnNames(),
  });

  private readonly rows = new Task(this, {
    args: () => [this.scene.overview, this.choices.likePost, this.page] as const,
    task: async ([, , page]) => ({
      page,
      ...(await results.posts.page(this.choices, page * PAGE_LENGTH, PAGE_LENGTH)),
    }),
  });

  private get choices() {
    return this.scene.run.project.choices;
  }

  override willUpdate(): void {
    const listed = JSON.stringify([this.scene.run.inputs, this.selection.conditions, this.choices.likePost]);
    const last = Math.max(0, Math.ceil(this.scene.overview.posts / PAGE_LENGTH) - 1);
    this.page = listed === this.listed ? Math.min(this.page, last) : 0;
    this.listed = listed;
  }

  private async correct(post: number, { target }: Event): Promise<void> {
    const { value } = target as HTMLSelectElement;
    await results.posts.correct(post, value === '' ? undefined : Number(value));
    this.changed();
  }

  private openAuthor(author: string): void {
    this.scene.workspace.choose({ author }, { amends: true });
    this.scene.workspace.turnTo(VIEW.authors);
  }

  private renderSentiment({ post, mood, label, verdict, because, probabilities }: Row) {
    const { classes } = this.scene.found;
    const moods = moodsIn(this.scene);
    const judged = classes.find((category) => category.label === verdict)?.name;
    const sure =
      probabilities && classes.length === probabilities.length ? `${percent(Math.max(...probabilities))} sure` : '';
    const basis = label === undefined ? sure : judged ? `Labelled. Judged ${judged}` : 'Labelled';
    const option = ({ name }: { name: string }, at: number) =>
      html`<option value=${at} .selected=${live(label !== undefined && mood === at)}>${name}</option>`;
    return html`<div class="verdict-cell">
        ${swatch(moods[mood ?? moods.length - 1]!.color)}
        <select aria-label="Label of post ${post + 1}" @change=${(event: Event) => this.correct(post, event)}>
          <option value="" .selected=${live(label === undefined)}>
            ${label === undefined ? (judged ? `${judged}?` : 'not scored') : 'no label'}
          </option>
          ${classes.map(option)}
        </select>
      </div>
      <small>${basis}${because.length > 0 ? `${basis ? ', from' : 'From'}: ${because.join(', ')}` : ''}</small>`;
  }

  /** A menu that moves some posts, or all the listed ones, to another topic. */
  private renderMove(posts: number[] | Choices, menu: Menu) {
    const { scene } = this;
    const move = async (to?: string) => edit(scene, { kind: 'move', texts: await results.posts.textsOf(posts), to });
    return scene.found.topics > 0 ? topicMenu(scene, { ...menu, offersNone: true }, move) : nothing;
  }

  private renderRow(row: Row, calendar: Calendar) {
    const { scene } = this;
    const { post, text, author, time, topic } = row;
    return html`<tr>
      <td>
        <p dir="auto">${text.slice(0, LONGEST_SHOWN)}</p>
        <small class="about">
          ${author && html`<button class="link" @click=${() => this.openAuthor(author)}>${author}</button>`}
          ${time && html`<span>${formatTime(calendar.toWall(Date.parse(time) / 1000), true)}</span>`}
          ${topic && html`<button class="link" @click=${() => narrow(scene, { group: topic })}>Topic: ${topic}</button>`}
          <button class="link" @click=${() => scene.workspace.choose({ likePost: post })}>More like this</button>
          ${this.renderMove([post], { prompt: 'Move to', label: `Move post ${post + 1} to a topic`, except: topic })}
        </small>
      </td>
      <td>${this.renderSentiment(row)}</td>
    </tr>`;
  }

  private renderPage({ page, total, rows }: Page & { page: number }) {
    if (total === 0) return html`<p class="empty">No post passes the filter.</p>`;
    const { scene, choices } = this;
    const calendar = new Calendar(this.selection.timeZone);
    const content = html`<table class="posts">
        <thead>
          <tr>
            <th scope="col">Post</th>
            <th scope="col">Sentiment</th>
          </tr>
        </thead>
        <tbody>
          ${rows.map((row) => this.renderRow(row, calendar))}
        </tbody>
      </table>
      ${pager({ page, total, length: PAGE_LENGTH }, (next) => (this.page = next))}`;
    const isAlike = choices.likePost !== undefined;
    const exports: Export[] = [
      ['CSV', 'csv', () => results.posts.listedFile(choices, 'csv')],
      ['Excel', 'xlsx', () => results.posts.listedFile(choices, 'xlsx')],
    ];
    const caption = {
      name: 'listed-posts',
      title: isAlike ? `${plural(total, 'post')}, the most like the first on top` : plural(total, 'post'),
      subtitle: 'A question mark shows a verdict on a post that has no label. Its menu confirms or corrects it.',
      method: `${countsMethod(scene)}${scene.found.span ? ` Times are in ${calendar.timeZone}.` : ''}`,
    };
    return exhibit(scene.run, caption, content, exports);
  }

  private renderSearch(column: string) {
    const own = this.selection.conditions
      ?.map(parseCondition)
      .find((one) => one.column === column && one.operator === '~');
    const search = ({ target }: Event) => {
      const value = (target as HTMLInputElement).value.trim();
      setCondition(this.scene.workspace, { column, operator: '~', values: value ? [value] : [] }, !!own && !!value);
    };
    const box = this.querySelector<HTMLInputElement>('input');
    const searched = own?.values[0] ?? '';
    // A condition has no space at its end, but the box must keep the one that was just typed.
    const shown = box?.value.trim() === searched ? box.value : searched;
    return html`<input
      class="grow"
      type="text"
      aria-label="Search the posts"
      placeholder="Search the posts"
      .value=${live(shown)}
      @input=${search}
    />`;
  }

  override render() {
    const { scene } = this;
    const isNarrowed = this.choices.likePost !== undefined || scene.overview.posts < scene.found.posts;
    const column = this.names.value?.text;
    const all = html`<button class="button" @click=${() => scene.workspace.choose({ likePost: undefined })}>
      Posts like one ${icon('close')}
    </button>`;
    return html`<section class="card stack">
      <div class="row">
        ${column && this.renderSearch(column)} ${this.choices.likePost === undefined ? nothing : all}
        ${isNarrowed ? this.renderMove(this.choices, { prompt: 'Move these to' }) : nothing} ${trainButton(scene)}
      </div>
      ${answer(this.rows, (page) => this.renderPage(page))}
    </section>`;
  }
}
