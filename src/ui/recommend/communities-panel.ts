import { Task } from '@lit/task';
import { html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { ref } from 'lit/directives/ref.js';
import { sum } from '../../core/columns.ts';
import { percent, plural } from '../../core/text.ts';
import { categoryColor } from '../../draw/palette.ts';
import type { CommunityPicture } from '../../recommend/cbmf/community-picture.ts';
import { itemName } from '../../recommend/lists/wording.ts';
import type { Request } from '../../session/request.ts';
import { PageElement } from '../parts/element.ts';
import { answer, listRow, swatch } from '../parts/lists.ts';
import { results } from '../session.ts';
import { type Run, wordsOf } from './run.ts';

/** Each cell is as dark as it is full. The blocks of the communities have their colours. */
function paint(
  canvas: HTMLCanvasElement,
  { grid, communities }: CommunityPicture,
  { users, items }: Record<'users' | 'items', number>,
): void {
  const context = canvas.getContext('2d')!;
  const { rows, columns, density } = grid;
  const full = density.toSorted()[Math.floor(0.995 * density.length)] || 1;
  const owner = (side: 'users' | 'items', share: number) => {
    let left = share * (side === 'users' ? users : items);
    return communities.findIndex((community) => (left -= community[side]) < 0);
  };
  context.clearRect(0, 0, columns, rows);
  density.forEach((share, at) => {
    const row = Math.floor(at / columns);
    const column = at % columns;
    const community = owner('users', (row + 0.5) / rows);
    const isInside = community >= 0 && community === owner('items', (column + 0.5) / columns);
    context.fillStyle = isInside ? categoryColor(community) : '#7b8398';
    context.globalAlpha = Math.min(1, 0.12 * +isInside + Math.sqrt(share / full));
    context.fillRect(column, row, 1, 1);
  });
}

/** The communities that CBMF found, and the rating matrix in their order. Emits `apply` to ask for that model. */
@customElement('f-communities-panel')
export class CommunitiesPanel extends PageElement {
  @property({ attribute: false }) run!: Run;
  private readonly picture = new Task(this, { args: () => [this.run], task: () => results.ratings.communities() });

  private renderPicture(picture: CommunityPicture) {
    const { count, inside, communities, grid } = picture;
    const inspection = this.run.inspection!;
    const { weight } = this.run.evaluation!.settings;
    const { user, item } = wordsOf(this.run);
    const rest =
      count > communities.length
        ? ` The ${communities.length} largest have ${percent(sum(communities.map(({ users }) => users)) / inspection.users)} of the ${user}s.`
        : '';
    return html`<div class="card stack">
      <p>
        ${count === 1 ? 'One community holds' : `${count} communities hold`} ${percent(inside)} of the rows. Inside one,
        its own model gives ${percent(weight as number)} of a prediction.${rest}
      </p>
      <div class="columns">
        <section>
          <header class="heading">
            <h3>The matrix, by community</h3>
            <small>A row for each ${user}, a column for each ${item}</small>
          </header>
          <canvas
            class="matrix"
            role="img"
            aria-label="The rating matrix, with each community as a block on its diagonal"
            width=${grid.columns}
            height=${grid.rows}
            ${ref((canvas) => canvas && paint(canvas as HTMLCanvasElement, picture, inspection))}
          ></canvas>
          <p class="footnote">Stronger colour means more rows of the file. Grey lies between communities.</p>
        </section>
        <section>
          <header class="heading">
            <h3>Communities</h3>
            <small>With their most popular ${item}s</small>
          </header>
          <ol class="list" aria-label="Communities">
            ${communities.map(({ users, items, leading }, at) => listRow(html`${swatch(categoryColor(at))} <b>${plural(users, user)}, ${plural(items, item)}</b>`, leading.map(itemName).join(' · '), ''))}
          </ol>
        </section>
      </div>
    </div>`;
  }

  override render() {
    const { evaluation, request } = this.run;
    if (evaluation!.model === 'cbmf') return answer(this.picture, (picture) => this.renderPicture(picture!));
    return html`<div class="card stack empty">
      <p>Community factorization finds groups of users and the items that they share, and fits a model to each.</p>
      <div>
        <button
          class="button"
          @click=${() => this.emit<Partial<Request>>('apply', { model: { model: 'cbmf', seed: request.model?.seed } })}
        >
          Switch to that model
        </button>
      </div>
    </div>`;
  }
}
